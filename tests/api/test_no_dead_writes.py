"""Python that would otherwise be ignored without a word."""

import copy
import dataclasses
import itertools
import re
import sys
import warnings
from contextlib import nullcontext
from pathlib import Path, PurePosixPath

import attrs
import pytest

from k8scdk import ApiObject, App, Chart, K8sCdkError, K8sCdkWarning, Lazy, Names, Size, Testing, YamlOutputType, k8s
from support import run_faults

ENV = [{"name": "A"}, {"name": "B"}]


@pytest.fixture
def chart():
    return Testing.chart()


def variables():
    return map(lambda name: k8s.EnvVar(name=name), "AB")  # noqa: C417


def pod(chart, container):
    obj = k8s.KubePod(chart, f"p{len(chart.node.children)}", spec=k8s.PodSpec(containers=[container]))
    return obj.to_json()["spec"]["containers"][0]


def assigned():
    container = k8s.Container(name="a")
    container.env = variables()
    return container


SHARED = {
    "in a struct": lambda: k8s.Container(name="a", env=variables()),
    "assigned": assigned,
    "in a dict": lambda: {"name": "a", "env": variables()},
    "from a Lazy": lambda: k8s.Container(name="a", env=Lazy(lambda once=variables(): once)),  # noqa: B008
    "in a dict from a Lazy": lambda: Lazy(lambda once={"name": "a", "env": variables()}: once),  # noqa: B008
}


@pytest.mark.parametrize("case", SHARED)
def test_an_iterator_keeps_its_items(chart, case):
    container = SHARED[case]()
    assert [pod(chart, container)["env"] for _ in range(2)] == [ENV, ENV]


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, attrs.evolve])
def test_an_iterator_survives_a_copy_and_reads_back(chart, clone):
    container = k8s.Container(name="a", env=variables())
    assert (pod(chart, clone(container))["env"], pod(chart, container)["env"], len(container.env)) == (ENV, ENV, 2)


ITERATORS = {
    "generator": lambda items: (item for item in items),
    "map": lambda items: map(str, items),
    "filter": lambda items: filter(None, (item for item in items)),
    "list_iterator": iter,
    "chain": itertools.chain,
    "dict_keyiterator": lambda items: iter(dict.fromkeys(items)),
    "list_reverseiterator": reversed,
}


@pytest.mark.parametrize("kind", ITERATORS)
def test_a_used_up_iterator_is_refused_and_an_empty_one_is_not(kind):
    assert k8s.Container(args=ITERATORS[kind]([])).args == []
    names = ITERATORS[kind](["a", "b"])
    k8s.Container(args=names)
    with pytest.raises(K8sCdkError, match=rf"writes.py:\d+: this {kind} has already been used up"):
        k8s.Container(args=names)


class NonRoot:
    run_as_non_root = True


class Hardened(NonRoot, k8s.SecurityContext):
    run_as_user: int = 1000
    privileged = False

    @property
    def run_as_group(self):
        return self.run_as_user


def test_defaults_and_properties_of_a_struct_are_written(chart):
    def written(context):
        return pod(chart, k8s.Container(name="a", security_context=context))["securityContext"]

    assert written(Hardened()) == {"privileged": False, "runAsGroup": 1000, "runAsNonRoot": True, "runAsUser": 1000}
    assert written(Hardened(run_as_user=1, privileged=None)) == {"runAsGroup": 1, "runAsNonRoot": True, "runAsUser": 1}


def test_a_misspelt_default_is_pointed_out():
    class Typo(k8s.SecurityContext):
        run_as_nonroot = True

    with pytest.warns(K8sCdkWarning, match="Typo.run_as_nonroot is no field.*did you mean 'run_as_non_root'"):
        Typo()


def test_defaults_and_properties_of_a_kind_are_written(chart):
    class Settings(k8s.KubeConfigMap):
        immutable = True

        def __init__(self, scope, id, **fields):
            super().__init__(scope, id, **fields)
            self.stage = "prod"

        @property
        def data(self):
            return {"stage": self.stage}

    assert Settings(chart, "a").to_json().items() >= {"immutable": True, "data": {"stage": "prod"}}.items()
    assert Settings(chart, "b", immutable=False).to_json()["immutable"] is False


@dataclasses.dataclass
class Amount:
    value: int
    unit: str


@dataclasses.dataclass(slots=True)
class SlottedAmount:
    value: int
    unit: str


@pytest.mark.parametrize("cls", [Amount, SlottedAmount])
def test_an_object_is_not_cut_down_to_its_value(chart, cls):
    with pytest.raises(K8sCdkError, match=f"memory: cannot write a value of type {cls.__name__}"):
        pod(chart, k8s.Container(name="a", resources={"limits": {"memory": cls(512, "Mi")}}))


def test_an_object_with_only_a_value_is_refused(chart):
    wrapper = dataclasses.make_dataclass("Mebibytes", ["value"])(512)
    with pytest.raises(K8sCdkError, match="memory: cannot write a value of type Mebibytes"):
        pod(chart, k8s.Container(name="a", resources={"limits": {"memory": wrapper}}))


def test_wrappers_format_as_their_value():
    assert f"{k8s.Quantity.from_string('1Gi')} {k8s.IntOrString.from_number(80):04} " == "1Gi 0080 "
    assert str(k8s.IntOrString.from_number(80)) == "80"


@pytest.mark.parametrize(
    "condition", [lambda it: not it, lambda it: it == "prod", lambda it: it in (1, 2), lambda it: it == []]
)
def test_a_lazy_as_a_condition_is_refused(condition):
    with pytest.raises(K8sCdkError, match=r"writes.py:\d+: a Lazy has no value until synth"):
        condition(Lazy(lambda: False))


def test_a_resolver_may_test_a_lazy():
    class Resolver:
        def resolve(self, context):
            if context.value and context.value == "$a":
                context.replace_value("b")

    chart = Chart(Testing.app(resolvers=[Resolver()]), "c")
    assert k8s.KubeConfigMap(chart, "m", data={"a": Lazy(lambda: "$a")}).to_json()["data"] == {"a": "b"}


def test_a_repr_in_a_manifest_is_refused(chart):
    service = k8s.KubeService(chart, "web")
    printed_only = k8s.KubeConfigMap(chart, "quiet", data={"a": "<b>"})
    assert str(printed_only) == "<KubeConfigMap test/quiet>"
    printed_only.to_json()
    for text in (f"http://{service}", str([Lazy(str)])):
        with pytest.raises(K8sCdkError, match=r"data.a: holds the Python repr <.*>, taken at .*writes.py:\d+"):
            k8s.KubeConfigMap(chart, text, metadata={"name": "a"}, data={"a": text}).to_json()


def test_the_repr_of_a_struct_is_refused_without_its_values(chart):
    variable = k8s.EnvVar(name="PASSWORD", value="hunter2")
    with pytest.raises(K8sCdkError, match=r"data.a: holds the Python repr EnvVar\(...\), taken at") as refusal:
        k8s.KubeConfigMap(chart, "a", data={"a": f"export {variable}"}).to_json()
    assert "hunter2" not in str(refusal.value)
    assert k8s.KubeConfigMap(chart, "b", data={"a": "EnvVar(name='other')"}).to_json()["data"]


def render_banner():
    return "Welcome"


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (render_banner, "function render_banner"),
        ("a".upper, "built-in method upper of str object"),
        (Size.mebibytes(1).to_mebibytes, "bound method Size.to_mebibytes"),
        (map(str, []), "map object"),
        (object(), "object object"),
    ],
    ids=range(5),
)
def test_a_repr_that_python_makes_up_is_refused(chart, value, shown):
    k8s.KubeConfigMap(chart, "a", data={"a": f"--banner={value}"})
    with pytest.raises(K8sCdkError, match=rf"(?s)writes.py:\d+: .*data.a: holds the Python repr <{shown} \.\.\.>"):
        App.of(chart).synth_yaml()


def test_a_quoted_repr_is_told_from_one_of_this_app(chart):
    quoted = "<function plot at 0x00001234abcd0>"
    k8s.KubeConfigMap(chart, "notebook", data={"a": f">>> plot\n{quoted}"})
    ApiObject.from_manifest(chart, "whole", {"apiVersion": "v1", "kind": "ConfigMap", "data": {"a": quoted}})
    assert App.of(chart).synth_yaml().count(quoted) == 2
    k8s.KubeConfigMap(chart, "settings", data={"a": f"[site]\nbanner = {render_banner}"})
    with pytest.raises(K8sCdkError, match="holds the Python repr <function render_banner"):
        App.of(chart).synth_yaml()


def test_metadata_says_how_its_fields_are_changed(chart):
    metadata = k8s.KubeConfigMap(chart, "a").metadata
    with pytest.raises(K8sCdkError, match=r"writes.py:\d+: test/a: .* 'name' cannot be set; call metadata.add\("):
        metadata.name = "b"
    with pytest.raises(K8sCdkError, match=r"no attribute 'labels'; .* call metadata.add_label"):
        metadata.labels["team"] = "retail"
    assert not (hasattr(metadata, "labels") or hasattr(metadata, "colour"))


def test_the_path_of_a_file_as_a_value_is_refused(chart, tmp_path):
    names = {"folder": tmp_path, "name": __file__, "in-pod": Path("/nowhere/a.conf"), "pure": PurePosixPath("a.conf")}
    assert k8s.KubeConfigMap(chart, "a", data=names).to_json()["data"] == {key: str(names[key]) for key in names}
    for path in (Path(__file__), Path("misspelt.conf")):
        with pytest.raises(K8sCdkError, match=r"stringData.key: is a Path.*read_text\(\) .* str\(path\)"):
            k8s.KubeSecret(chart, path.stem, string_data={"key": path}).to_json()


def test_assigning_to_a_field_is_refused(chart):
    raw = ApiObject(chart, "raw", api_version="a.io/v1", kind="Robot", maxArms=1)
    secret = ApiObject.from_manifest(chart, "secret", {"apiVersion": "v1", "kind": "Secret"})
    for obj, name in ((raw, "spec"), (raw, "max_arms"), (secret, "string_data"), (k8s.KubePod(chart, "p"), "spec")):
        with pytest.raises(K8sCdkError, match=f"'{name}' is an argument of .*, not an attribute"):
            setattr(obj, name, {})


def test_other_assignments_that_change_nothing_are_refused(chart):
    class Settings(k8s.KubeConfigMap):
        def __init__(self, scope, id, data):
            super().__init__(scope, id, data=data)
            self.data, self.stage = data, "prod"

    settings = Settings(chart, "s", {"a": "b"})
    assert settings.data == {"a": "b"}
    for obj, name in (
        (settings, "data"),
        (settings, "namespace"),
        (k8s.KubeDeployment(chart, "d"), "replicas"),
        (chart, "strict"),
    ):
        with pytest.raises(K8sCdkError, match=f"setting '{name}' would (not change the manifest|have no effect)"):
            setattr(obj, name, 3)
    settings.stage, settings.owner = "dev", "retail"


def test_editing_the_labels_of_a_chart_is_refused(chart):
    assert {**chart.labels, "a": "b"} == {"a": "b"}
    App.of(chart).synth_yaml()
    chart.labels["team"] = "retail"
    with pytest.raises(K8sCdkError, match=r"writes.py:\d+: chart.labels is a copy"):
        App.of(chart).synth_yaml()


SWITCHES = {
    "strict": lambda chart, text: Chart(chart, "a", strict=text),
    "disable_resource_name_hashes": lambda chart, text: Chart(chart, "a", disable_resource_name_hashes=text),
    "record_construct_metadata": lambda chart, text: Testing.app(record_construct_metadata=text),
    "include_hash": lambda chart, text: Names.to_dns_label(chart, include_hash=text),
    "allow_off_schema": lambda chart, text: k8s.KubePod(chart, text).add_merge_patch({}, allow_off_schema=text),
}


@pytest.mark.parametrize("name", SWITCHES)
def test_text_is_a_switch_only_if_it_reads_as_it_counts(chart, name):
    for text in ("False", "0", "disabled"):
        with pytest.raises(K8sCdkError, match=rf"writes.py:\d+: {name}='{text}' is a string"):
            SWITCHES[name](chart, text)
    SWITCHES[name](chart, "true")


@pytest.mark.parametrize(
    ("layout", "second_chart", "value", "is_refused"),
    [
        ("FILE_PER_CHART", False, "2", True),
        ("FILE_PER_CHART", True, "2", False),
        ("FILE_PER_APP", True, "2", True),
    ],
)
def test_one_object_twice(tmp_path, layout, second_chart, value, is_refused):
    app = Testing.app(outdir=tmp_path / "dist", yaml_output_type=YamlOutputType[layout])
    chart = Chart(app, "a")
    k8s.KubeConfigMap(chart, "one", metadata={"name": "m"}, data={"a": "1"})
    k8s.KubeConfigMap(Chart(app, "b") if second_chart else chart, "two", metadata={"name": "m"}, data={"a": value})
    for synth in (app.synth, app.synth_yaml):
        with pytest.raises(K8sCdkError, match="are both the ConfigMap 'm'") if is_refused else nullcontext():
            synth()
    assert (tmp_path / "dist").exists() != is_refused


def test_one_object_twice_and_alike_loses_nothing(chart):
    for id in "ab":
        k8s.KubeNamespace(chart, id, metadata={"name": "shop"})
    with pytest.warns(K8sCdkWarning, match="are both the Namespace 'shop', which kustomize and Flux refuse"):
        assert App.of(chart).synth_yaml().count("kind: Namespace") == 2


@pytest.mark.parametrize("base", [k8s.KubeConfigMap, Chart])
def test_an_override_must_return_something(chart, base):
    type("Forgetful", (base,), {"to_json": lambda self: None})(chart, "a")
    with pytest.raises(K8sCdkError, match=r"Forgetful.to_json\(\) returned nothing"):
        App.of(chart).synth_yaml()


HEAD = "from k8scdk import *\napp = App()\nchart = Chart(app, 'c')\nobj = k8s.KubeConfigMap(chart, 'm')\n"
LATE = [
    "obj.metadata.add_label('a', 'b')",
    "obj.metadata.add('name', 'b'); obj.to_json(); app.synth_yaml()",
    "Overlay(chart).add_merge_patch({})",
    "obj.add_dependency(app)",
    "chart.node.try_remove_child('m')",
    "Chart(app, 'late')",
]


@pytest.mark.parametrize("change", LATE)
def test_a_change_after_the_last_synth_is_pointed_out(project, change):
    project.write("app.py", f"{HEAD}app.synth()\n{change}")
    (warning,) = project.python("app.py").stderr.splitlines()
    assert warning.startswith("warning: app.py:6: ") and "after the last synth()" in warning


WORKER = """
import multiprocessing
from k8scdk import App, Chart
def work():
    app = App(); app.synth(); Chart(app, "late")
worker = multiprocessing.get_context("fork").Process(target=work)
worker.start(); worker.join()
"""
TOO_LATE = {
    "synth": (f"{HEAD}app.synth()\n{LATE[0]}", ["synth"]),
    "validate": (f"{HEAD}app.synth()\n{LATE[0]}", ["validate"]),
    "in another process": (f"{HEAD}app.synth()\n{LATE[0]}", ["ls", "--app", f"{sys.executable} app.py"]),
    "in a worker": (WORKER, ["synth"]),
    "an edited copy": (f"{HEAD}app.synth()\nchart.labels['a'] = 'b'", ["synth"]),
}


@pytest.mark.parametrize("case", TOO_LATE)
def test_a_change_after_the_last_synth_fails_a_command(project, case):
    app, arguments = TOO_LATE[case]
    project.write("app.py", app)
    assert re.fullmatch(
        r"error: app.py:[46]: .*(after the last synth|is a copy).*\n", project.cli(*arguments, status=1).stderr
    )


def test_a_second_synth_makes_up_for_a_change(project):
    project.write("app.py", f"{HEAD}app.synth()\n{LATE[0]}\napp.synth()")
    assert project.cli("synth").stderr == "wrote 1 object to dist\n"


def test_the_recorded_faults():
    run_faults("python/")


def test_to_json_is_no_synth(project):
    project.write("app.py", HEAD + "chart.to_json()\nobj.metadata.add_label('a', 'b')")
    (warning,) = project.python("app.py").stderr.splitlines()
    assert "never called synth()" in warning


def test_an_override_may_change_its_object(project):
    body = "  self.metadata.add_label('a', 'b')\n  return super().to_json()\n"
    own = f"class Own(k8s.KubePod):\n def to_json(self):\n{body}"
    project.write("app.py", f"{HEAD}{own}Own(chart, 'own')\napp.synth()")
    assert project.python("app.py").stderr == ""


FAILURES = {
    "an exception": ("1 / 0", "error: lib.py:3: ZeroDivisionError: .*\n  called from app.py:6\n"),
    "our error": ("k8s.Container(nme=1)", "error: lib.py:3: Container has no field .*\n  called from app.py:6\n"),
    "a repeated id": (
        "Construct(scope, 'a')",
        "error: lib.py:3: .* already has a child 'a', .*\n"
        "  the first was called from app.py:6\n  this one was called from app.py:7\n",
    ),
}


@pytest.mark.parametrize("case", FAILURES)
def test_a_failure_in_a_helper_shows_its_callers(project, case):
    line, expected = FAILURES[case]
    project.write("lib.py", f"from k8scdk import *\ndef make(scope):\n    {line}")
    project.write("app.py", HEAD + "from lib import make\nmake(chart)\nmake(chart)")
    assert re.fullmatch(expected, project.cli("synth", status=1).stderr)


TARGET = {"scale_target_ref": {"kind": "Deployment", "name": "a"}, "max_replicas": 2}
SUGGESTIONS = {
    r"use KubeHorizontalPodAutoscalerV2, with spec=HorizontalPodAutoscalerSpecV2\(metrics=...\)": (
        lambda chart: k8s.KubeHorizontalPodAutoscaler(chart, "a", metrics=[])
    ),
    "HorizontalPodAutoscalerSpecV2 has it": lambda chart: k8s.HorizontalPodAutoscalerSpec(metrics=[]),
    "autoscaling/v2 has it, so use KubeHorizontalPodAutoscalerV2": (
        lambda chart: k8s.KubeHorizontalPodAutoscaler(chart, "a", spec=TARGET | {"metrics": []}).to_json()
    ),
    r"write spec=DeploymentSpec\(replicas=...\)": lambda chart: k8s.KubeDeployment(chart, "a", replicas=1),
    r"write \[EnvVar\(name='A', value=...\)\]": lambda chart: pod(chart, k8s.Container(name="a", env={"A": "b"})),
    "put it in a list": lambda chart: pod(chart, k8s.Container(name="a", env={"name": "A"})),
}


@pytest.mark.parametrize("message", SUGGESTIONS)
def test_a_suggestion_fits_the_mistake(chart, message):
    with pytest.raises(K8sCdkError, match=message):
        SUGGESTIONS[message](chart)


def test_many_edits_of_lazy_metadata(chart):
    obj = k8s.KubeConfigMap(chart, "m", metadata={"annotations": Lazy(lambda: {"a": "b"})})
    for number in range(2000):
        obj.metadata.add_annotation(f"k{number}", "v")
    with warnings.catch_warnings(action="error"):
        assert len(obj.to_json()["metadata"]["annotations"]) == 2001
