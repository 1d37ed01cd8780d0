import inspect
import json
import re
from pathlib import Path

import pytest

import k8scdk
from k8scdk import k8s
from k8scdk.kube.schema import stored
from k8scdk.kube.schema.by_version import TABLE_FILE, builtin_kinds
from k8scdk.kube.schema.versions import KNOWN_VERSIONS
from k8scdk_codegen import bundle, bundle_input
from k8scdk_codegen.plan import bundle_plan
from k8scdk_codegen.version_table import table_text, version_table
from support import DATA

FOLDER = Path(k8s.__file__).parent


def stale(files):
    return [name for name, text in files.items() if (FOLDER / name).read_text("utf-8") != text]


def test_the_files_are_what_the_generator_writes():
    table = json.loads((FOLDER / TABLE_FILE).read_bytes())
    assert stale(bundle.module_files(stored.bundled(), table)) == [], "run `python -m k8scdk_codegen.bundle`"


def test_the_schemas_and_the_table_are_those_of_the_openapi_documents(shared):
    folder = shared / "openapi"
    by_minor = bundle_input.read_documents(folder.rglob("kubernetes-*.json"))
    kinds = by_minor[max(by_minor)]
    table = version_table(by_minor, json.loads((folder / "by-version/feature-gates.json").read_bytes()))
    assert stale({stored.FILE_NAME: stored.dumps(kinds), TABLE_FILE: table_text(table)}) == []
    for version in KNOWN_VERSIONS:
        ours, theirs = builtin_kinds(version), by_minor[version.minor]
        assert ours.facts.keys() == theirs.facts.keys()
        for name, keywords in theirs.definitions.raw.items():
            assert ours.definitions[name].properties.keys() == keywords.get("properties", {}).keys(), (version, name)


META = "io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"
BOX = "io.k8s.api.apps.v1.Box"
TEXT = {"type": "string"}


def document(fields):
    def kind(version):
        properties = {"metadata": {"$ref": f"#/definitions/{META}"}, **fields}
        gvk = [{"group": "apps", "version": version, "kind": "Box"}]
        return {"description": "Prose", "properties": properties, "x-kubernetes-group-version-kind": gvk}

    definitions = {f"io.k8s.api.apps.{version}.Box": kind(version) for version in ("v1", "v1beta1")}
    return {"definitions": definitions | {META: {"properties": {"name": TEXT}}}}


def test_only_facts_of_stable_apis_are_kept():
    kinds = bundle_input.read_facts(document({"description": TEXT | {"description": "Prose"}}), 36)
    assert list(kinds.facts) == [("apps/v1", "Box")]
    assert kinds.definitions.raw[BOX]["properties"]["description"] == TEXT
    assert "Prose" not in stored.dumps(kinds)


def test_an_alpha_type_that_a_stable_kind_uses_is_kept():
    part = "io.k8s.api.apps.v1alpha1.Part"
    given = document({"part": {"$ref": f"#/definitions/{part}"}})
    given["definitions"][part] = {"properties": {"name": TEXT}}
    assert set(bundle_input.read_facts(given, 37).definitions.raw) == {BOX, META, part}


def test_json_schema_is_completed_from_the_version_before():
    gvk = {"group": "apps", "version": "v1", "kind": "Box"}
    previous = document({"color": TEXT | {"enum": ["Red"]}})
    previous["paths"] = {"/apis/apps/v1/boxes": {"post": {"x-kubernetes-group-version-kind": gvk}}}
    text = {"type": ["string", "null"]}
    fields = {"kind": text | {"enum": ["Box"]}, "metadata": {"$ref": f"#/$defs/{META}"}, "color": text, "size": text}
    box = {"properties": fields, "required": ["color", "size"], "x-kubernetes-group-version-kind": [gvk]}
    kinds = bundle_input.read_facts(bundle_input.as_openapi({BOX: box, META: {}}, previous), 37)
    facts, keywords = kinds.facts["apps/v1", "Box"], kinds.definitions.raw[BOX]
    assert (facts.plural, facts.namespaced, keywords["required"]) == ("boxes", False, ["size"])
    assert [keywords["properties"][name] for name in ("kind", "color", "size")] == [
        TEXT,
        TEXT | {"enum": ["Red"]},
        TEXT,
    ]


def test_the_command_names_a_missing_document(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["bundle", "--gates", "gates.json", "kubernetes-1.30.json"])
    with pytest.raises(SystemExit):
        bundle.main()
    assert "add kubernetes-1.31.json, kubernetes-1.32.json" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("cls", "anchor"),
    [
        (k8s.KubeClusterRole, "clusterrole-v1-rbac-authorization-k8s-io"),
        (k8s.JsonSchemaProps, "jsonschemaprops-v1-apiextensions-k8s-io"),
        (k8s.KubeDeployment, "deployment-v1-apps"),
        (k8s.Container, "container-v1-core"),
        (k8s.ObjectMeta, "objectmeta-v1-meta"),
    ],
)
def test_a_link_has_the_whole_group_in_its_anchor(cls, anchor):
    assert cls.__doc__.endswith(f"/kubernetes-api/v1.37/#{anchor}")


@pytest.mark.parametrize(
    ("cls", "keyword", "text"),
    [
        (k8s.Probe, "period_seconds", "The server's default is `10`."),
        (k8s.SecretVolumeSource, "default_mode", "The server's default is `0o644`."),
        (k8s.Toleration, "operator", "`Gt` needs Kubernetes 1.35."),
        (
            k8s.Volume,
            "image",
            "Since Kubernetes 1.31. Up to 1.34, the server may drop it unless",
        ),
    ],
)
def test_a_field_gives_its_default_and_its_version(cls, keyword, text):
    assert re.search(rf'\n    {keyword}: .*\n    """{re.escape(text)}', inspect.getsource(cls))


def test_a_new_kind_gives_its_version():
    assert "Since Kubernetes 1.36." in k8s.KubeMutatingAdmissionPolicy.__doc__


def test_a_star_import_hides_no_name_of_k8scdk():
    assert [name for name in k8s.__all__ if getattr(k8scdk, name, getattr(k8s, name)) is not getattr(k8s, name)] == [
        "OwnerReference"
    ]


def test_every_name_of_cdk8s_has_the_same_meaning():
    classes = bundle_plan().classes_by_definition()
    missing = []
    for line in (DATA / "codegen" / "cdk8s-k8s-names.txt").read_text().splitlines()[1:]:
        name, definition, *keywords = line.split()
        struct = getattr(getattr(k8s, name), "_props", getattr(k8s, name))
        if keywords:
            assert struct is getattr(k8s, classes[definition]), name
            missing += [(name, keyword) for keyword in keywords if keyword not in inspect.signature(struct).parameters]
    assert missing == []


def test_types_that_share_a_name_also_have_one_with_their_group():
    assert k8s.RbacSubject is k8s.Subject is not k8s.FlowcontrolSubject
    assert (k8s.KubeCoreEvent.GVK.api_version, k8s.KubeEventsEvent.GVK.api_version) == ("v1", "events.k8s.io/v1")
    assert (k8s.IntOrString, k8s.Quantity) == (k8scdk.IntOrString, k8scdk.Quantity)


def test_the_table_holds_what_differs_between_versions(monkeypatch):
    monkeypatch.setattr("k8scdk_codegen.version_table._GATED_FIELDS", {"Sizes": "apps.v1.Box.size"})
    monkeypatch.setattr("k8scdk_codegen.version_table._GATES_OF_RULES", ())
    fields = {
        35: {"color": TEXT | {"enum": ["Red"]}, "shape": TEXT},
        36: {"color": TEXT | {"enum": ["Red", "Blue"]}, "size": TEXT},
        37: {"color": TEXT | {"enum": ["Red", "Blue"]}, "size": TEXT},
    }
    by_minor = {minor: bundle_input.read_facts(document(some), minor) for minor, some in fields.items()}
    table = version_table(by_minor, {"Sizes": {"1.36": {"on": False}, "1.37": {"on": True}}})
    assert json.loads(table_text(table)) == {
        "kinds": {},
        "fields": {BOX: {"shape": [35], "size": [36, 37]}},
        "values": {BOX: {"color": {"Blue": [36, 37]}}},
        "former": {BOX: {"properties": {"shape": TEXT}}},
        "gates": {"Sizes": [37]},
        "dropped": {BOX: {"size": ["Sizes", [36]]}},
    }
