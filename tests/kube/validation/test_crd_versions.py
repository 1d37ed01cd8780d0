"""CRDs with several versions: deprecated ones, unserved ones, and what the storage version does to the others."""

import pytest

from k8scdk import ApiObject, App, Chart, K8sCdkWarning, Testing, as_stored, validate
from k8scdk.base.data import copied
from k8scdk.kube.schema import stored
from k8scdk.kube.schema.read.crd import read_crd
from k8scdk_codegen.generate import render_module
from kube.validation.oracle import Oracle, crd, load, resource, schemas_of

GROUP = "verdicts.example.com"
PART = "{type: array, items: {type: object, properties: {name: {type: string}, %s}}}"
OLD = load(
    "{type: object, properties: {size: {type: integer}, lid: {type: string, default: shut},"
    f" hinge: {{type: string, default: left}}, parts: {PART % ''}}}}}"
)
NEW = load(
    "{type: object, properties: {size: {type: integer, default: 1}, lid: {type: string}, paint: {type: string},"
    f" finish: {{type: string, default: matt}}, parts: {PART % 'weight: {type: integer}'}}}}}"
)
SENT = resource("Crate", spec={"paint": "red", "parts": [{"name": "a", "weight": 1}]}) | {"apiVersion": f"{GROUP}/v2"}
KEPT = {"size": 1, "lid": "shut", "parts": [{"name": "a"}]}


def with_version(version, name="Crate", **facts):
    """Return a CRD that stores v1 and has one more version."""
    definition = crd(OLD, name=name)
    definition["spec"]["versions"] += [crd(NEW, storage=False, **facts)["spec"]["versions"][0] | {"name": version}]
    return definition


def findings(manifest, definition):
    return [(issue.severity, issue.code, str(issue)) for issue in validate(manifest, schemas_of(definition))]


def test_the_storage_version_prunes_and_defaults():
    assert as_stored(SENT, schemas_of(with_version("v2")))["spec"] == KEPT


def test_each_written_field_that_the_storage_version_lacks_is_named():
    lost = (
        "is lost, since the CRD stores v1, which has no such field;"
        " add it to that version's schema, or give the CRD a conversion webhook"
    )
    assert findings(SENT, with_version("v2")) == [
        ("defect", "pruned", f"spec.paint: {lost}"),
        ("defect", "pruned", f"spec.parts[0].weight: {lost}"),
    ]


def test_a_webhook_may_keep_every_field():
    definition = with_version("v2")
    definition["spec"]["conversion"] = {"strategy": "Webhook"}
    assert findings(SENT, definition) == []
    assert as_stored(SENT, schemas_of(definition))["spec"] == SENT["spec"] | {"size": 1, "finish": "matt"}


DEPRECATIONS = [
    ("v1beta1", {"deprecationWarning": "move to v1"}, "move to v1"),
    ("v1beta1", {}, f"{GROUP}/v1beta1 Gauge is deprecated; use {GROUP}/v1 Gauge"),
    ("v2", {}, f"{GROUP}/v2 Gauge is deprecated"),
]


@pytest.mark.parametrize(("version", "facts", "text"), DEPRECATIONS)
def test_a_deprecated_version_gives_the_servers_text(version, facts, text):
    definition = with_version(version, "Gauge", deprecated=True, **facts)
    manifest = resource("Gauge") | {"apiVersion": f"{GROUP}/{version}"}
    assert findings(manifest, definition) == [("warning", "deprecated", f"apiVersion: {text}")]
    assert findings(resource("Gauge"), definition) == []
    assert f"This version is deprecated: {text}" in render_module(read_crd(definition))


def test_the_class_of_an_unserved_version_says_so():
    assert f"The CRD does not serve {GROUP}/v2" in render_module(read_crd(with_version("v2", served=False)))


def test_synth_warns_of_an_unserved_version():
    chart = Chart(App(schemas=schemas_of(with_version("v2", served=False))), "shop")
    ApiObject(chart, "served", api_version=f"{GROUP}/v1", kind="Crate")
    ApiObject(chart, "unserved", api_version=f"{GROUP}/v2", kind="Crate")
    with pytest.warns(K8sCdkWarning) as caught:
        Testing.synth(chart)
    assert ["v2 is not served by the CRD" in str(one.message) for one in caught] == [True]


def test_validate_refuses_an_unserved_version():
    assert findings(SENT, with_version("v2", served=False)) == [
        ("error", "api-version", f"apiVersion: the CRD of Crate does not serve {GROUP}/v2; use {GROUP}/v1")
    ]


def test_bindings_keep_the_facts_of_a_version(tmp_path):
    kinds = read_crd(with_version("v2", deprecated=True))
    (tmp_path / stored.FILE_NAME).write_text(stored.dumps(kinds))
    assert stored.load(tmp_path / stored.FILE_NAME).facts == kinds.facts
    assert "stored_as" not in stored.dumps(read_crd(crd(OLD)))


@pytest.mark.parametrize(("field", "warnings"), [("gzip", 0), ("metadata", 1), ("labels", 1)])
def test_an_object_without_properties_is_a_switch_unless_its_name_says_otherwise(field, warnings):
    assert len(validate(crd({"type": "object", "properties": {field: {"type": "object"}}}))) == warnings


def test_server_stores_and_warns_alike(apiserver):
    oracle, definition = Oracle(apiserver.kubeconfig), with_version("v2", deprecated=True)
    kind = schemas_of(definition).kind_of(SENT)
    oracle.install(definition)
    try:
        _, reply = oracle.create(copied(SENT), kind.facts)
        assert (reply["spec"], oracle.warnings) == (KEPT, [f'299 - "{kind.facts.deprecation}"'])
    finally:
        oracle.remove(definition)
