import ast
import json
import subprocess
import sys
import warnings
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from yaml import safe_load_all

from k8scdk import App, Schemas
from k8scdk.base.data import identity
from k8scdk.base.yaml.reader import read_documents
from k8scdk_codegen.convert import syntax
from k8scdk_codegen.convert.app import convert_app
from k8scdk_codegen.convert.library import Library

POD = "apiVersion: v1\nkind: Pod\n"
MAP = "apiVersion: v1\nkind: ConfigMap\n"
RAW = "apiVersion: example.com/v1\nkind: Thing\n"
AWKWARD = {
    "nulls": f"{POD}metadata: {{name: a, creationTimestamp: null, labels: {{a: null}}}}\nspec: {{containers: [null]}}",
    "empty things": f"{POD}metadata: {{name: a, labels: {{}}, finalizers: []}}\nspec: {{containers: [], os: {{}}}}",
    "status": f"{POD}metadata: {{name: a}}\nstatus: {{phase: Running, podIP: null}}",
    "a status off the schema": f"{POD}metadata: {{name: a}}\nstatus: {{mood: good}}",
    "generateName": f"{MAP}metadata: {{generateName: a-}}",
    "no name": f"{MAP}metadata: {{labels: {{a: b}}}}",
    "no metadata": MAP,
    "empty metadata": f"{MAP}metadata: {{}}",
    "null metadata": f"{MAP}metadata: null",
    "text as metadata": f"{MAP}metadata: a",
    "a null name": f"{MAP}metadata: {{name: null}}",
    "a number as name": f"{MAP}metadata: {{name: 5}}",
    "a number as generateName": f"{MAP}metadata: {{generateName: 5}}",
    "only wrong labels": f"{MAP}metadata: {{name: a, labels: {{version: 1}}}}",
    "Python names": f"{MAP}metadata: {{name: a, generate_name: b}}\nbinary_data: {{}}",
    "repeated objects": f"{MAP}metadata: {{name: a}}\n---\n{MAP}metadata: {{name: a}}",
    "a namespace on a cluster-scoped kind": "apiVersion: v1\nkind: Namespace\nmetadata: {name: a, namespace: b}",
    "a common namespace": f"{MAP}metadata: {{namespace: b}}\n---\n{RAW}metadata: {{name: a, namespace: b}}\n---\n"
    "apiVersion: v1\nkind: Node\nmetadata: {name: a}",
    "misfits in lists": f"{POD}spec: {{containers: [1, {{name: a, args: [1, a, true], ~/: b}}, 2, {{'-': 1}}]}}",
    "a value outside an enum": f"{POD}spec: {{containers: [{{name: a, imagePullPolicy: ''}}]}}",
    "a missing required field": f"{POD}spec: {{containers: [{{image: a}}]}}",
    "a nested kind": "apiVersion: apps/v1\nkind: StatefulSet\n"
    "spec: {volumeClaimTemplates: [{apiVersion: v1, kind: PersistentVolumeClaim, status: {phase: Pending}}]}",
    "texts": MAP + "data: " + json.dumps({"a": 'x \n"""\\\n""', "b": "\r\n\t\x00é\u202e\nz", "c": '\'""', "d": "a\n"}),
    "numbers": f"{RAW}spec: [1.5e+300, 1.0e-9, -1, 9223372036854775807, true]",
    "a raw object's keys": f"{RAW}metadata: {{self_link: a, labels: {{}}}}\nid: 1\nclass: 2\na-b: 3\nspec: {{a: null}}",
    "code in names": 'apiVersion: "a\\nimport os/v1"\nkind: "\\"); 1/0 #\\n"\nmetadata: {name: "../3\\n名"}\nfrom: 1',
    "names that Python has": "apiVersion: a/v1\nkind: App\n---\napiVersion: a/v1\nkind: Class\n---\n"
    f"apiVersion: a/v1\nkind: K8s\n---\n{MAP}",
    "repeats whose type cannot be inferred": "\n---\n".join(
        f"{POD}metadata: {{name: {name}}}\nspec: {{overhead: {{a: 1, b: 1m, c: null}}, containers: [{{name: {name},"
        f" env: [{{name: a}}, {{value: b}}]}}, {{image: a, args: [], command: []}}]}}"
        for name in "abc"
    ),
    "workloads named as Python's and k8scdk's names": "\n---\n".join(
        f"{kind}metadata: {{name: '{name}'}}\nspec: {{containers: []}}"
        for kind in (POD, RAW)
        for name in ("app", "none", "self", "node", "order", "k8s", "3", "名", "list", "shop-chart")
    ),
    "deep nesting": f"{RAW}spec: {'[' * 148}{']' * 148}",
}


def converted(text):
    with warnings.catch_warnings(action="ignore"):
        return convert_app(read_documents(text.encode(), "shop.yaml"), Library(Path("absent"), Path())).as_script()


def output_of(source):
    """Run an app in strict mode, where a patch that is off the schema without saying so is an error."""
    names = {"__name__": "converted"}
    exec(source, names)
    with warnings.catch_warnings(action="ignore"):
        return names["ShopChart"](App(strict=True), "shop").to_json()


@pytest.mark.parametrize("case", AWKWARD)
def test_the_output_is_the_input(case):
    assert identity(output_of(converted(AWKWARD[case]))) == identity(list(safe_load_all(AWKWARD[case])))


def test_awkward_apps_pass_ruff_and_mypy(project):
    for number, text in enumerate(AWKWARD.values()):
        project.write(f"app{number}.py", "").write_text(converted(text), "utf-8")
    for command in (["ruff", "check", "--isolated"], ["ruff", "format", "--isolated", "--diff"], ["mypy", "--strict"]):
        done = subprocess.run([sys.executable, "-m", *command, "."], cwd=project.path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


TEXTS = st.text(st.sampled_from("a \n\r\t\"'\\{}é名\x00\x85\u2028\U0001f600"), max_size=12)
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers(-9, 9) | st.just(0.5) | TEXTS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(TEXTS | st.just("name"), inner, max_size=2),
    max_leaves=4,
)


@given(TEXTS)
def test_literals_keep_their_text(text):
    assert [ast.literal_eval(write(text)) for write in (syntax.string, syntax.long_string)] == [text, text]


def near(draw, schema):
    """Draw a value that mostly follows a schema."""
    if draw(st.integers(0, 7)) == 7:
        return draw(ANYTHING)
    if schema.properties:
        names = draw(st.lists(st.sampled_from(list(schema.properties)), max_size=3, unique=True))
        return {name: near(draw, schema.properties[name]) for name in names}
    if schema.items:
        return [near(draw, schema.items) for _ in range(draw(st.integers(0, 2)))]
    if schema.additional:
        return {key: near(draw, schema.additional) for key in draw(st.lists(TEXTS, max_size=2))}
    return draw({"string": TEXTS, "integer": st.integers(0, 9), "boolean": st.booleans()}.get(schema.type, ANYTHING))


@settings(max_examples=200)
@given(st.sampled_from(list(Schemas())), st.booleans(), st.data())
def test_any_manifest_of_any_kind(facts, is_known, data):
    fields = Schemas().find(facts.api_version, facts.kind).schema.properties
    manifest = {name: near(data.draw, schema) for name, schema in fields.items() if data.draw(st.integers(0, 4)) < 4}
    manifest |= {"apiVersion": facts.api_version if is_known else "example.com/v1", "kind": facts.kind}
    assert identity(output_of(converted(json.dumps(manifest)))) == identity([manifest])
