"""The public functions on plain data refuse Python values that never end."""

from functools import reduce

import pytest

from k8scdk import JsonPatch, K8sCdkError, Schemas, Yaml, as_stored, strategic_merge, validate
from k8scdk.base.limits import MAX_DEPTH
from k8scdk.kube.schema.read.crd import read_crd

SCHEMAS = Schemas([read_crd({"spec": {"group": "example.com", "version": "v1", "names": {"kind": "Thing"}}})])
FUNCTIONS = {
    "merge's base": lambda manifest: strategic_merge(manifest, {}, SCHEMAS),
    "merge's patch": lambda manifest: strategic_merge(thing({}), manifest, SCHEMAS),
    "validate": lambda manifest: manifest if validate(manifest, SCHEMAS) == [] else None,
    "as_stored": lambda manifest: as_stored(manifest, SCHEMAS),
    "JsonPatch.apply": JsonPatch.apply,
    "Yaml.stringify": lambda manifest: manifest if Yaml.stringify(manifest).count(" a:") == MAX_DEPTH - 1 else None,
}


def thing(spec):
    return {"apiVersion": "example.com/v1", "kind": "Thing", "metadata": {"name": "t"}, "spec": spec}


def nested(levels):
    return reduce(lambda inner, _: {"a": inner}, range(levels), 1)


def map_in_itself():
    value = {}
    value |= {"a": value, "b": value}
    return value


def list_in_itself():
    value = []
    value += [value, value]
    return value


@pytest.mark.parametrize("make", [map_in_itself, list_in_itself, lambda: nested(20_000)])
@pytest.mark.parametrize("function", FUNCTIONS)
def test_an_endless_value_is_refused(function, make):
    with pytest.raises(K8sCdkError, match=r"itself.* 150 levels"):
        FUNCTIONS[function](thing(make()))


@pytest.mark.parametrize("function", FUNCTIONS)
def test_the_deepest_value_is_taken(function):
    manifest = thing(nested(MAX_DEPTH - 1))
    assert FUNCTIONS[function](manifest) == manifest


def test_an_endless_kind_is_not_printed():
    with pytest.raises(K8sCdkError, match="apiVersion and kind are strings"):
        as_stored({"apiVersion": "v1", "kind": nested(20_000)})


@pytest.mark.parametrize("function", [validate, as_stored, lambda base, schemas: strategic_merge(base, {}, schemas)])
def test_a_path_in_place_of_schemas_is_explained(function):
    with pytest.raises(K8sCdkError, match=r"test_limits.py:\d+: schemas must be a Schemas, not str; pass Schemas.load"):
        function(thing({}), "crds")
