"""Indexing overlays changes nothing: each still meets an object as the patches before it left it."""

import random
import re

from k8scdk import ApiObject, JsonPatch, Overlay, Testing

NAMES = ["a", "ab", "b", "c"]


def test_random_renames_and_overlays():
    for seed in range(150):
        rng, chart = random.Random(seed), Testing.chart()
        obj = ApiObject(chart, "it", api_version="example.com/v1", kind="Thing", metadata={"name": "a"}, spec=[])
        steps = []
        for number in range(10):
            pattern, name = rng.choice([None, *NAMES, "a.*", "a|b", "[bc]"]), rng.choice(NAMES)
            final = pattern is not None and rng.random() < 0.3
            owner = Overlay(chart, name=pattern, final=final, optional=True) if pattern else obj
            owner.add_json_patch(JsonPatch.replace("/metadata/name", name), JsonPatch.add("/spec/-", number))
            steps.append((final, number, pattern or ".*", name))
        current, expected = "a", []
        for _, number, pattern, name in sorted(steps):
            if re.fullmatch(pattern, current):
                current = name
                expected.append(number)
        assert Testing.synth(chart)[0]["spec"] == expected, seed
