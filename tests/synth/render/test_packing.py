"""Packing must never be noticed: a packed field gives what capture and coercion give."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from k8scdk import IntOrString, K8sCdkError, Lazy, Quantity, Size, Testing, k8s
from k8scdk.base.data import same
from k8scdk.base.values.capture import capture
from k8scdk.kube.schema.stored import bundled
from k8scdk.synth.render.coerce import Coercion
from k8scdk.synth.render.coercion_rules import rules_for
from k8scdk.synth.render.packing import json_of, pack, unpacked

POD_SPEC = bundled().find("v1", "Pod").schema.properties["spec"]
ODD = st.sampled_from([None, True, 1, 1.5, "text", (), [], {}, [None], {1: "a"}, Size.gibibytes(1), Lazy(lambda: "a")])


def usually(fitting):
    return st.integers(0, 24).flatmap(lambda roll: ODD if roll == 24 else fitting)


def struct_or_dict(cls, required, **optional):
    fields = st.fixed_dictionaries(required, optional=optional)
    return usually(fields | fields.map(lambda given: cls(**given)))


TEXT = usually(st.text(max_size=3))
PORT = usually(st.sampled_from([80, "http", IntOrString.from_number(80), IntOrString.from_string("80")]))
AMOUNT = usually(st.sampled_from([2, "2Gi", Quantity.from_string("1"), Quantity.from_number(0.5)]))
CONTAINER = struct_or_dict(
    k8s.Container,
    {"name": TEXT},
    args=usually(st.lists(TEXT, max_size=2)),
    tty=usually(st.booleans()),
    env=st.lists(struct_or_dict(k8s.EnvVar, {}, name=TEXT, value=TEXT), max_size=2),
    resources=struct_or_dict(k8s.ResourceRequirements, {}, limits=st.dictionaries(st.text(max_size=2), AMOUNT)),
    startup_probe=struct_or_dict(k8s.Probe, {}, tcp_socket=struct_or_dict(k8s.TcpSocketAction, {"port": PORT})),
)
SPEC = struct_or_dict(k8s.PodSpec, {"containers": st.lists(CONTAINER, max_size=2)}, priority=usually(st.integers()))


def described(value):
    """Return a captured value with its types, its order and the places of its structs."""
    if isinstance(value, dict):
        return type(value), getattr(value, "site", None), [(key, described(item)) for key, item in value.items()]
    return [described(item) for item in value] if isinstance(value, list) else (type(value), value)


def test_a_packed_field_is_what_capture_and_coercion_give():
    outcomes = set()

    @settings(max_examples=300)
    @given(SPEC)
    def compare(spec):
        packed = pack(spec, rules_for(POD_SPEC))
        outcomes.add(packed is None)
        if packed:
            coercion = Coercion(typed=True)
            assert same(json_of(packed), coercion.run(capture(spec), POD_SPEC))
            assert not coercion.incomplete
            assert described(unpacked({"spec": packed})["spec"]) == described(capture(spec))

    compare()
    assert outcomes == {True, False}


def test_a_value_that_is_used_twice_is_patched_once():
    args = ["a"]
    containers = [k8s.Container(name=name, args=args) for name in "xy"]
    pod = k8s.KubePod(Testing.chart(), "pod", spec=k8s.PodSpec(containers=containers))
    pod.add_merge_patch({"spec": {"containers": [{"name": "x", "args": ["b"]}]}})
    args.append("late")
    for _ in range(2):
        assert [one["args"] for one in pod.to_json()["spec"]["containers"]] == [["b"], ["a"]]


def test_a_value_that_contains_itself_is_still_reported():
    loop = {}
    loop["not"] = loop
    spec = {"versions": [{"schema": {"openAPIV3Schema": loop}}]}
    with pytest.raises(K8sCdkError, match="contains itself"):
        k8s.KubeCustomResourceDefinition(Testing.chart(), "crd", spec=spec)
