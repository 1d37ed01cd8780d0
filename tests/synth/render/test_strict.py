import re
import sys

import pytest

from k8scdk import ApiObject, App, Chart, JsonPatch, K8sCdkWarning, OffSchemaPatchError, k8s


def pod(chart=None, id="pod", **spec):
    spec = {"containers": [{"name": "web"}], "hostname": "a", "priority": 1} | spec
    return ApiObject(chart or Chart(App(strict=True), "shop"), id, api_version="v1", kind="Pod", spec=spec)


def next_line():
    return sys._getframe(1).f_lineno + 1


def blamed(obj):
    """Return the line and the field of each fault."""
    with pytest.raises(OffSchemaPatchError) as error:
        obj.chart.to_json()
    blocks = re.findall(r"test_strict.py:(\d+): .*((?:\n  .*)+)", str(error.value))
    return [(int(line), field) for line, block in blocks for field in re.findall(r"\n  (\S+): ", block)]


CAUSES = {
    "add": (JsonPatch.add("/spec/hostnames", "a"), "spec.hostnames: unknown field; did you mean 'hostname'"),
    "replace": (JsonPatch.replace("/spec/priority", "1"), "spec.priority: must be an integer"),
    "enum": (JsonPatch.add("/spec/restartPolicy", "never"), "spec.restartPolicy: must be one of .*'Never'"),
    "remove": (JsonPatch.remove("/spec/containers/0/name"), r"spec.containers\[0\].name: is required"),
    "move": (JsonPatch.move("/spec/hostname", "/spec/hostPID"), "spec.hostPID: must be a boolean"),
    "copy": (JsonPatch.copy("/spec/priority", "/metadata/name"), "metadata.name: must be a string"),
    "no kind": (JsonPatch.remove("/kind"), "kind: is required"),
    "an empty object": (JsonPatch.replace("", {}), "kind: is required"),
    "an empty name": (JsonPatch.replace("/spec/containers/0/name", ""), r"spec.containers\[0\].name: is required"),
    "a null name": (JsonPatch.replace("/spec/containers/0/name", None), r"spec.containers\[0\].name: is required"),
    "another kind": (JsonPatch.replace("/kind", "Secret"), "spec: unknown field"),
}


@pytest.mark.parametrize("case", CAUSES)
def test_each_operation_can_cause_a_fault(case):
    op, message = CAUSES[case]
    obj = pod()
    obj.add_json_patch(op)
    with pytest.raises(OffSchemaPatchError, match=message):
        obj.to_json()


def test_all_faults_are_reported_each_with_its_patch():
    first = pod()
    second = pod(first.chart, "other")
    line = next_line()
    first.add_json_patch(JsonPatch.add("/spec/containers/-", {"imagee": "a"}))
    first.add_json_patch(JsonPatch.add("/spec/containers/0", {"name": "shifts"}))
    second.add_merge_patch({"spec": {"priority": True}})
    faults = [(line, "spec.containers[2].imagee"), (line, "spec.containers[2].name"), (line + 2, "spec.priority")]
    assert blamed(first) == faults


def test_only_the_final_object_counts():
    obj = pod()
    obj.add_json_patch(JsonPatch.add("/spec/spare", "b"), JsonPatch.move("/spec/spare", "/spec/hostname"))
    assert obj.to_json()["spec"]["hostname"] == "b"


def test_a_fault_that_was_there_before_is_no_patchs():
    obj = pod(containers=[{"name": "a", "newer": 1}], priority="high")
    obj.add_json_patch(JsonPatch.add("/spec/containers/0", {"name": "shifts"}))
    obj.add_merge_patch({"spec": {"containers": [{"name": "a", "image": "a:1"}]}})
    assert obj.to_json()["spec"]["containers"][1] == {"name": "a", "newer": 1, "image": "a:1"}
    line = next_line()
    obj.add_json_patch(JsonPatch.add("/spec/containers/0/newer", 1))
    assert blamed(obj) == [(line, "spec.containers[0].newer")]


def test_a_fault_belongs_to_the_patch_that_last_brought_it():
    obj = pod()
    obj.add_json_patch(JsonPatch.replace("/spec/priority", "a"))
    line = next_line()
    obj.add_json_patch(JsonPatch.replace("/spec/priority", "b"))
    assert blamed(obj) == [(line, "spec.priority")]


def test_a_patch_may_supply_a_required_field():
    obj = k8s.KubePod(Chart(App(strict=True), "shop"), "pod", spec=k8s.PodSpec())
    obj.add_json_patch(JsonPatch.add("/spec/containers", [{"name": "a"}]))
    assert obj.to_json()["spec"] == {"containers": [{"name": "a"}]}


def test_outside_strict_mode_the_patch_is_kept_with_one_warning():
    obj = pod(Chart(App(), "shop"))
    obj.add_json_patch(JsonPatch.add("/spec/os", {"name": "linux", "a": 1, "b": 2}))
    with pytest.warns(K8sCdkWarning, match=r"(?s)test_strict.py:\d+: shop/pod.*spec.os.a.*spec.os.b") as caught:
        assert obj.to_json()["spec"]["os"] == {"name": "linux", "a": 1, "b": 2}
    assert len(caught) == 1


@pytest.mark.parametrize("strict", [False, True])
def test_a_patch_can_be_exempt(strict):
    obj = pod(Chart(App(strict=strict), "shop"))
    obj.add_json_patch(JsonPatch.add("/spec/newer", 1), allow_off_schema=True)
    obj.add_merge_patch({"spec": {"newest": 2}}, allow_off_schema=True)
    assert obj.to_json()["spec"].items() >= {"newer": 1, "newest": 2}.items()


def test_a_chart_overrides_the_app_for_the_charts_in_it_too():
    lenient = pod(Chart(Chart(App(strict=True), "outer", strict=False), "inner"))
    strict = pod(Chart(App(), "shop", strict=True))
    for obj in (lenient, strict):
        obj.add_json_patch(JsonPatch.add("/spec/newer", 1))
    with pytest.warns(K8sCdkWarning, match="applied all the same"):
        lenient.to_json()
    assert [field for _, field in blamed(strict)] == ["spec.newer"]


def test_an_unknown_kind_is_said_to_be_unchecked():
    obj = ApiObject(Chart(App(strict=True), "shop"), "raw", api_version="a.b/v1", kind="Thing")
    obj.add_json_patch(JsonPatch.add("/spec", 1))
    with pytest.warns(K8sCdkWarning, match="could not check .* no schema is known for a.b/v1 Thing"):
        assert obj.to_json()["spec"] == 1
