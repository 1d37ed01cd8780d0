"""Keeping `restart_on_config_change` true for configuration that values set."""

from __future__ import annotations

import json
from collections.abc import Sequence

import attrs

from k8scdk.base.data import FieldPath, Json, dig, format_path
from k8scdk.base.identity import ObjectId, is_secret
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.schema.pods import find_pods
from k8scdk.synth.helm.objects import ChartObject, overlap
from k8scdk.synth.helm.template import Slot, literal, lookup
from k8scdk.synth.render.config_digest import ANNOTATION, AnnotateWithDigest, config_id


def follow_config(
    obj: ChartObject, rule: AnnotateWithDigest, configs: dict[ObjectId, ChartObject], schemas: Schemas
) -> None:
    """Make the digest in each of an object's pod templates depend on the values that reach its configuration."""
    for pod in find_pods(obj.manifest, obj.kind, schemas):
        path = (*(pod.metadata_path or ()), "annotations", ANNOTATION)
        if not isinstance(digest := dig(obj.manifest, *path), str):
            continue
        used = [
            configs[identity]
            for identity in rule.configs_of(pod, config_id(obj.manifest).namespace)
            if identity in configs
        ]
        inputs = _inputs(used, obj)
        expression = literal(digest)
        if inputs:
            given = f'(toJson (dict "of" (list {" ".join(map(lookup, inputs))})))'
            defaults = f"(toJson (fromJson {literal(json.dumps({'of': list(inputs.values())}))}))"
            expression = f"(ternary {expression} (sha256sum (print {expression} {given})) (eq {given} {defaults}))"
        _put(obj, path, expression, is_constant=not inputs)


def _inputs(configs: Sequence[ChartObject], user: ChartObject) -> dict[str, Json]:
    """Return the default of each value on which the data of some ConfigMaps and Secrets depends."""
    inputs: dict[str, Json] = {}
    for config in configs:
        inputs |= {name: True for name in config.switches if name not in user.switches}
        for path, value in config.fields.items():
            if path[0] not in ("data", "binaryData", "stringData"):
                continue
            if is_secret(config.manifest) or value.is_withheld:
                raise user.error(
                    f"the chart cannot restart these pods when the secret value {value.name!r} changes: it cannot hold"
                    " the digest's key, and a digest without one lets its readers test guesses; pass secrets=False to"
                    " restart_on_config_change, and keep secret values in Secrets",
                    value.place,
                )
            inputs[value.name] = value.default
    return inputs


def _put(obj: ChartObject, path: FieldPath, expression: str, *, is_constant: bool) -> None:
    holder = next((field for field in obj.fields if overlap(field, path)), None)
    if holder == path[:-1]:
        given = lookup(obj.fields[holder].name)
        obj.slots[holder] = Slot(f"(set (deepCopy (default (dict) {given})) {literal(ANNOTATION)} {expression})")
    elif holder and not is_constant:
        problem = f"{format_path(holder)} holds the config digest, which could not follow the values"
        raise obj.error(f"{problem}; make values of its single fields", obj.fields[holder].place)
    elif not is_constant:
        obj.slots[path] = Slot(expression)


def without_digest(obj: ChartObject) -> None:
    """Take the digest out of the default of a value for all of a pod's annotations. `follow_config` puts it back."""
    for path, value in obj.fields.items():
        if path[-1] == "annotations":
            value.uses = [
                attrs.evolve(use, written={key: text for key, text in use.written.items() if key != ANNOTATION} or None)
                if dig(use.written, ANNOTATION)
                else use
                for use in value.uses
            ]
