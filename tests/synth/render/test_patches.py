import copy
import warnings

import jsonpatch
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from k8scdk import NULL, ApiObject, App, Chart, IntOrString, JsonPatch, K8sCdkWarning, PatchError, Testing, k8s
from k8scdk.base.data import same

STRATEGY = {"rollingUpdate": {"maxSurge": 1, "maxUnavailable": 0}}
CONTAINERS = "/spec/template/spec/containers"


def deployment(chart=None):
    pod = k8s.PodSpec(containers=[k8s.Container(name="web", image="web:1", args=["serve"])])
    spec = k8s.DeploymentSpec(replicas=1, selector={}, template=k8s.PodTemplateSpec(spec=pod))
    return k8s.KubeDeployment(chart or Testing.chart(), "web", spec=spec)


@pytest.mark.parametrize(
    "value",
    [
        STRATEGY,
        {"rollingUpdate": {"maxSurge": IntOrString.from_number(1), "maxUnavailable": IntOrString.from_number(0)}},
        k8s.DeploymentStrategy(rolling_update={"max_surge": 1, "max_unavailable": 0}, type=None),
    ],
)
def test_a_rolling_update_reaches_the_output(value):
    web = deployment()
    web.add_json_patch(JsonPatch.add("/spec/strategy", value))
    assert same(web.to_json()["spec"]["strategy"], STRATEGY)


def test_a_rolling_update_reaches_an_imported_rollout(project, shared):
    project.cli("import", shared / "crds/argo-rollouts/rollout-crd.yaml")
    project.write(
        "app.py",
        """
        from imports.io.argoproj import Rollout, RolloutSpec
        from k8scdk import App, Chart, IntOrString, JsonPatch

        app = App()
        chart = Chart(app, "shop")
        for id, wrap in (("plain", int), ("wrapped", IntOrString.from_number)):
            limits = {"maxSurge": wrap(1), "maxUnavailable": wrap(0)}
            rollout = Rollout(chart, id, spec=RolloutSpec(replicas=1))
            rollout.add_json_patch(JsonPatch.add("/spec/strategy", {"rollingUpdate": limits, "canary": limits}))
        app.synth()
        """,
    )
    done = project.cli("synth", "--stdout")
    expected = STRATEGY | {"canary": STRATEGY["rollingUpdate"]}
    assert [one["spec"]["strategy"] for one in yaml.safe_load_all(done.stdout)] == [expected, expected]
    assert "spec.strategy.rollingUpdate: unknown field" in done.stderr


def test_all_six_operations_and_merge_patches_apply_in_order():
    web = deployment()
    web.add_json_patch(JsonPatch.test("/spec/replicas", 1), JsonPatch.replace("/spec/replicas", 4))
    web.add_merge_patch({"spec": {"replicas": 5, "template": {"spec": {"containers": [{"name": "b", "image": "b"}]}}}})
    web.add_json_patch(
        JsonPatch.copy("/spec/replicas", "/spec/minReadySeconds"),
        JsonPatch.move(f"{CONTAINERS}/0/args", f"{CONTAINERS}/1/command"),
        JsonPatch.remove(f"{CONTAINERS}/0"),
        JsonPatch.add("/spec/paused", None),
        JsonPatch.add("/spec/strategy", {"type": NULL}),
    )
    first = web.to_json()
    assert first == web.to_json()
    assert first["spec"] == {
        "replicas": 5,
        "minReadySeconds": 5,
        "paused": None,
        "strategy": {"type": None},
        "selector": {},
        "template": {"spec": {"containers": [{"name": "b", "image": "b", "command": ["serve"]}]}},
    }


def test_bytes_in_a_patch_follow_the_schema():
    secret = k8s.KubeSecret(Testing.chart(), "login")
    secret.add_json_patch(JsonPatch.add("/data", {"a": b"hi"}), JsonPatch.add("/data/b", b"hi"))
    secret.add_merge_patch({"data": {"c": b"hi"}})
    assert secret.to_json()["data"] == dict.fromkeys("abc", "aGk=")


FAILURES = {
    "misspelt": (JsonPatch.replace("/spec/replica", 1), "nearest that exists is /spec, .*did you mean 'replicas'"),
    "absent": (JsonPatch.remove("/spec/paused"), "remove /spec/paused: .*use add to set"),
    "no parent": (JsonPatch.add("/spec/strategy/type", "a"), "add /spec/strategy first"),
    "past the end": (JsonPatch.add(f"{CONTAINERS}/2", {}), "a list of 1; use an index from 0 to 0 or '-' to append"),
    "a name as index": (JsonPatch.remove(f"{CONTAINERS}/web"), f"nearest that exists is {CONTAINERS}, a list"),
    "inside a string": (JsonPatch.copy("/kind/0", "/a"), "/kind, which is of type string"),
    "moved into a string": (JsonPatch.move("/spec/replicas", "/kind/0"), "/kind, which is of type string"),
    "moved into itself": (JsonPatch.move("/spec", "/spec/a"), "cannot move into itself"),
    "an unescaped slash": (JsonPatch.add("/metadata/example.com/a", 1), "did you mean '/metadata/example.com~1a'"),
    "True is not 1": (JsonPatch.test("/spec/replicas", True), "test /spec/replicas: the value there is not"),
    "no object left": (JsonPatch.replace("", []), "must be an object"),
    "an unwritable value": (JsonPatch.add("/a", {"b": {1}}), "add /a: in the value: b: cannot write"),
}


@pytest.mark.parametrize("case", FAILURES)
def test_a_patch_that_cannot_apply(case):
    op, message = FAILURES[case]
    web = deployment()
    web.add_json_patch(op)
    line = test_a_patch_that_cannot_apply.__code__.co_firstlineno + 4
    with pytest.raises(PatchError, match=rf"test_patches.py:{line}: test/web \(apps/v1 Deployment\)\n  .*{message}"):
        web.to_json()


def test_a_failed_test_shows_no_value():
    secret = k8s.KubeSecret(Testing.chart(), "login", string_data={"pin": "hunter2"})
    secret.add_json_patch(JsonPatch.test("/stringData/pin", "hunter3"))
    with pytest.raises(PatchError) as error:
        secret.to_json()
    assert "hunter" not in f"{error.value} {error.value.__cause__} {error.value.__cause__.__cause__}"


def test_a_dotted_path_gets_a_suggestion():
    with pytest.raises(PatchError, match=r"test_patches.py:\d+: .*did you mean '/spec/replicas'"):
        JsonPatch.add("spec.replicas", 1)


def test_apply_leaves_its_arguments_alone():
    document, value = {"list": [1]}, {"a": []}
    assert JsonPatch.apply(document, JsonPatch.add("/list/-", value), JsonPatch.add("/list/1/a/0", 2)) == {
        "list": [1, {"a": [2]}]
    }
    assert (document, value) == ({"list": [1]}, {"a": []})


KEYS = st.sampled_from(["a", "0", "a/b", "~", "on", "", "replicas", "strategy", "snake_case", "value"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-9, 9) | st.floats(-9, 9) | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


def pointers(value, prefix=""):
    parts = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, item in parts:
        pointer = f"{prefix}/{str(key).replace('~', '~0').replace('/', '~1')}"
        yield pointer
        if isinstance(item, dict | list):
            yield from (f"{pointer}/-", f"{pointer}/a", f"{pointer}/1", *pointers(item, pointer))


@settings(max_examples=300)
@given(st.data())
def test_the_output_is_the_patches_applied_to_the_unpatched_output(data):
    app = App()
    chart = Chart(app, "shop")
    if data.draw(st.booleans()):
        obj = deployment(chart)
    else:
        obj = ApiObject(chart, "raw", api_version="a.b/v1", kind="Thing", spec=data.draw(VALUES))
    expected, applies = yaml.safe_load(app.synth_yaml()), True
    for _ in range(data.draw(st.integers(1, 4))):
        where = st.sampled_from([*pointers(expected), "/spec"])
        op = {"op": data.draw(st.sampled_from(["add", "remove", "replace", "move", "copy", "test"]))}
        op |= {"from": data.draw(where)} if op["op"] in ("move", "copy") else {}
        op |= {"path": data.draw(where)}
        op |= {"value": data.draw(VALUES)} if op["op"] in ("add", "replace", "test") else {}
        obj.add_json_patch(getattr(JsonPatch, op["op"])(*copy.deepcopy(list(op.values())[1:])))
        try:
            expected = jsonpatch.apply_patch(expected, [op])
        except (jsonpatch.JsonPatchException, jsonpatch.JsonPointerException, TypeError):
            applies = False
            break
    with warnings.catch_warnings(action="ignore", category=K8sCdkWarning):
        if applies:
            assert same(yaml.safe_load(app.synth_yaml()), expected)
        else:
            with pytest.raises(PatchError):
                app.synth_yaml()
