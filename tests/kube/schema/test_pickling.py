import pickle

import pytest

from k8scdk import MergeHint, Schemas, strategic_merge, validate
from k8scdk.kube.schema.kinds import KindSet
from k8scdk.kube.schema.read.crd import read_crd
from support import needs_validate_extra

ROUTE = {"type": "object", "properties": {"id": {"type": "string"}, "weight": {"type": "integer"}}}
SPEC = {
    "type": "object",
    "properties": {"routes": {"type": "array", "items": ROUTE}},
    "x-kubernetes-validations": [{"rule": "size(self.routes) < 2"}],
}
SCHEMA = {"type": "object", "properties": {"spec": SPEC}}
CRD = {
    "apiVersion": "apiextensions.k8s.io/v1",
    "kind": "CustomResourceDefinition",
    "spec": {
        "group": "example.com",
        "names": {"kind": "Widget"},
        "versions": [{"name": "v1", "schema": {"openAPIV3Schema": SCHEMA}}],
    },
}
WIDGET = {"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": "a"}}
HINT = MergeHint(kind="Widget", path="spec.routes", key="id")
SOURCES = {
    "a CRD": lambda: read_crd(CRD),
    "kinds of other sources": lambda: KindSet.of(
        [read_crd(CRD).find("example.com/v1", "Widget"), Schemas().find("apps/v1", "Deployment")]
    ),
}


def use(schemas):
    base = WIDGET | {"spec": {"routes": [{"id": "a"}, {"id": "b"}]}}
    merged = strategic_merge(base, {"spec": {"routes": [{"id": "b", "weight": 1}]}}, schemas)
    return merged["spec"], [issue.steps for issue in validate(merged, schemas)]


@pytest.mark.parametrize("source", SOURCES)
@needs_validate_extra
def test_schemas_work_the_same_after_pickling_whether_used_or_not(source):
    schemas = Schemas([SOURCES[source]()], [HINT])
    unused = pickle.loads(pickle.dumps(schemas))
    expected = ({"routes": [{"id": "a"}, {"id": "b", "weight": 1}]}, [("spec",)])
    assert use(schemas) == expected
    used = pickle.loads(pickle.dumps(schemas))
    assert use(unused) == use(used) == expected
    assert used.hints == (HINT,)


def test_caches_stay_out_of_the_pickle_and_in_the_original():
    schemas = Schemas([KindSet.of([Schemas().find("apps/v1", "Deployment")]), read_crd(CRD)])
    widget = schemas.kind_of(WIDGET).schema
    size = len(pickle.dumps(schemas))
    use(schemas.with_hints([HINT]))
    schemas.merge_rules("apps/v1", "Deployment", schemas.find("apps/v1", "Deployment")).step("spec").step("template")
    widget.memo["closure"] = widget.properties["spec"].memo["closure"] = lambda: None
    data = pickle.dumps(schemas)
    assert len(data) == size
    assert pickle.loads(data).kind_of(WIDGET).schema.memo == {}
    assert "closure" in widget.memo
