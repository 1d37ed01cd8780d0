import io

import pytest

from k8scdk.base.yaml.manifests import load_documents, manifest_documents, read_manifests
from k8scdk.errors import K8sCdkError

POD = {"apiVersion": "v1", "kind": "Pod"}
POD_TEXT = "{apiVersion: v1, kind: Pod}"


@pytest.fixture(autouse=True)
def in_project(project, monkeypatch):
    monkeypatch.chdir(project.path)


READ = {
    "a List": (f"{{apiVersion: v1, kind: List, items: [{POD_TEXT}, {POD_TEXT}]}}", [POD, POD]),
    "a List in a List": (f"{{kind: List, items: [{{kind: List, items: [{POD_TEXT}]}}]}}", [POD]),
    "items inherit the kind": ("{apiVersion: v1, kind: PodList, items: [{spec: {}}]}", [POD | {"spec": {}}]),
    "null items": ("{apiVersion: v1, kind: List, items: null}", []),
    "a kind that ends in List": ("{apiVersion: a/v1, kind: AllowList}", [{"apiVersion": "a/v1", "kind": "AllowList"}]),
    "an empty map": (f"{{}}\n---\n{POD_TEXT}", [POD]),
}


@pytest.mark.parametrize("case", READ)
def test_reads(project, case):
    text, expected = READ[case]
    assert read_manifests(project.write("in.yaml", text)) == expected


REFUSED = {
    "a scalar": (f"{POD_TEXT}\n---\nhello", "in.yaml:3: document 2: expected a Kubernetes object, got string"),
    "a list": (f"- {POD_TEXT}", "in.yaml:1: document 1: expected a Kubernetes object, got array; separate"),
    "no kind": ("apiVersion: v1", "in.yaml:1: document 1: 'kind' is missing; every"),
    "a misspelt key": ("apiversion: v1\nkind: Pod", "in.yaml:1: document 1: 'apiVersion' is missing; check the spell"),
    "a number": ("kind: Pod\napiVersion: 1", "in.yaml:2: document 1: 'apiVersion' must be a string, not integer"),
    "a bad item": (f"kind: List\nitems:\n- {POD_TEXT}\n- {{a: 1}}", "in.yaml:4: document 1: 'kind' is missing"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refuses(project, case):
    text, message = REFUSED[case]
    with pytest.raises(K8sCdkError) as caught:
        read_manifests(project.write("in.yaml", text))
    assert str(caught.value).startswith(message)


def test_refuses_an_object_that_would_be_taken_for_a_list(project):
    project.write("in.yaml", f"apiVersion: a/v1\nkind: Basket\nitems: [{POD_TEXT}]")
    with pytest.raises(K8sCdkError, match=r"in\.yaml:3: .* this Basket would be lost"):
        read_manifests("in.yaml")


def test_items_have_their_own_lines(project):
    project.write("in.yaml", f"kind: List\nitems:\n- {POD_TEXT}\n- apiVersion: v1\n  kind: Pod")
    found = manifest_documents(load_documents("in.yaml"))
    assert [(item.place.line, item.place_of(("kind",)).line) for item in found] == [(3, 3), (4, 5)]


def test_a_folder_is_read_in_order_without_hidden_files(project):
    for name in ("b.yml", "a/z.json", "a.yaml", "C.YAML", ".hidden.yaml", ".git/x.yaml", "notes.txt"):
        project.write(f"all/{name}", POD_TEXT)
    places = [str(document.place) for document in load_documents("all")]
    assert places == ["all/C.YAML:1", "all/a/z.json:1", "all/a.yaml:1", "all/b.yml:1"]


def test_a_dash_is_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(POD_TEXT.encode())))
    assert [(document.value, str(document.place)) for document in load_documents("-")] == [(POD, "<stdin>:1")]
