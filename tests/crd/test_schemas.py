"""From Python types to schemas."""

import enum
import itertools
import re
import typing
from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta
from typing import Annotated, Any, Literal, NewType

import attrs
import pytest

from k8scdk import IntOrString, K8sCdkError, Quantity, Size, Testing, crd, k8s, validate
from k8scdk.base.data import dig
from k8scdk.bindings import Struct, Value
from k8scdk.crd.embedded import definition_of
from support import needs_validate_extra

TEXT = {"type": "string"}
WHOLE = {"type": "integer", "format": "int64"}
EITHER = {"x-kubernetes-int-or-string": True, "anyOf": [{"type": "integer"}, TEXT]}
OPEN = {"x-kubernetes-preserve-unknown-fields": True}
LIST_TYPE, KEYS = "x-kubernetes-list-type", "x-kubernetes-list-map-keys"


class Mode(enum.Enum):
    FAST = "Fast"
    SAFE = "Safe"


@attrs.frozen
class Item:
    item_name: str
    note: str | None = None


ITEM = {"type": "object", "properties": {"itemName": TEXT, "note": TEXT}, "required": ["itemName"]}


def definition(spec):
    class Thing(crd.CustomResource[spec], group="example.com", version="v1"):
        pass

    return crd.Definition(Testing.chart(), "crd", Thing).to_json()


def spec_schema(spec):
    manifest = definition(spec)
    assert validate(manifest) == []
    return dig(manifest, "spec", "versions", 0, "schema", "openAPIV3Schema", "properties", "spec")


def holder(annotation, **options):
    return attrs.make_class("Holder", {"field": attrs.field(type=annotation, **options)})


TYPES = [
    (bool, {"type": "boolean"}),
    (int | None, WHOLE),
    (typing.Optional[int], WHOLE),  # noqa: UP045
    (Value[int], WHOLE),
    (int | float, {"type": "number"}),
    (NewType("Name", str), TEXT),
    (bytes, TEXT | {"format": "byte"}),
    (datetime, TEXT | {"format": "date-time"}),
    (date, TEXT | {"format": "date"}),
    (timedelta, TEXT | {"format": "duration"}),
    (int | str, EITHER),
    (IntOrString, EITHER),
    (Mode, TEXT | {"enum": ["Fast", "Safe"]}),
    (Literal[1, 2], {"type": "integer", "enum": [1, 2]}),
    (Literal[1, "all"], EITHER | {"enum": [1, "all"]}),
    (Any, OPEN),
    (dict[str, Any], {"type": "object"} | OPEN),
    (Mapping[str, int], {"type": "object", "additionalProperties": WHOLE}),
    (Sequence["Item"], {"type": "array", "items": ITEM}),
    (tuple[str, ...], {"type": "array", "items": TEXT}),
    (list[Mode | None], {"type": "array", "items": TEXT | {"enum": ["Fast", "Safe", None], "nullable": True}}),
    (Annotated[int, crd.Bounds(0, 9), crd.Format("int32")], WHOLE | {"minimum": 0, "maximum": 9, "format": "int32"}),
    (
        Annotated[float, crd.Bounds(0, exclusive_minimum=True, multiple_of=0.5)],
        {"type": "number", "minimum": 0, "exclusiveMinimum": True, "multipleOf": 0.5},
    ),
    (Annotated[str | None, crd.Length(1, 5), "not ours"], TEXT | {"minLength": 1, "maxLength": 5}),
    (Annotated[str, crd.Pattern("^a"), crd.Pattern("z$")], TEXT | {"pattern": "^a", "allOf": [{"pattern": "z$"}]}),
    (Annotated[dict, crd.Length(maximum=2)], {"type": "object", "maxProperties": 2} | OPEN),
    (Annotated[list[str], crd.Unique()], {"type": "array", "items": TEXT, LIST_TYPE: "set"}),
    (Annotated[Item, crd.Atomic()], ITEM | {"x-kubernetes-map-type": "atomic"}),
    (
        Annotated[list[Item], crd.ListKeys("item_name")],
        {"type": "array", "items": ITEM, LIST_TYPE: "map", KEYS: ["itemName"]},
    ),
    (
        Annotated[int, crd.Rule("self >= oldSelf", "only grows", reason="FieldValueForbidden")],
        WHOLE
        | {
            "x-kubernetes-validations": [
                {"rule": "self >= oldSelf", "message": "only grows", "reason": "FieldValueForbidden"}
            ]
        },
    ),
    (Annotated[str, crd.Keywords({"nullable": True})] | None, TEXT | {"nullable": True}),
]


@pytest.mark.parametrize(("annotation", "expected"), TYPES, ids=lambda value: str(value)[:40])
@needs_validate_extra
def test_type(annotation, expected):
    assert spec_schema(holder(annotation))["properties"] == {"field": expected}


DEFAULTS = [
    (int, 0, 0),
    (bool, False, False),
    (Mode, Mode.SAFE, "Safe"),
    (timedelta, timedelta(minutes=5), "5m"),
    (Quantity, Size.mebibytes(5), "5Mi"),
    (list[str], attrs.Factory(list), []),
    (Item, attrs.Factory(lambda: Item("a")), {"itemName": "a"}),
    (int, attrs.Factory(itertools.count().__next__), None),
    (int, attrs.Factory(lambda self: 1, takes_self=True), None),
    (int | None, None, None),
]


@pytest.mark.parametrize(("annotation", "default", "written"), DEFAULTS)
@needs_validate_extra
def test_default(annotation, default, written):
    schema = spec_schema(holder(annotation, default=default))
    assert (schema["properties"]["field"].get("default"), schema.get("required")) == (written, None)


def test_docstrings_inheritance_and_local_names():
    @crd.Rule("self.size > 0")
    @attrs.define
    class Base:
        """Not inherited."""

        size: int
        """How large.

        In bytes.
        """

    @attrs.define
    @crd.Rule("self.size < 9")
    class Spec(Base):
        """A thing."""

        ca_url: "str | None" = attrs.field(default=None, metadata=crd.written_as("caURL"))
        base: "Base | None" = None
        """Replaces the class's."""

    class Thing(crd.CustomResource[Spec], group="example.com", version="v1"):
        pass

    size = WHOLE | {"description": "How large.\n\nIn bytes."}
    base = {"type": "object", "required": ["size"], "properties": {"size": size}}
    base["x-kubernetes-validations"] = [{"rule": "self.size > 0"}]
    version = crd.Definition(Testing.chart(), "crd", Thing).to_json()["spec"]["versions"][0]
    assert version["schema"]["openAPIV3Schema"]["properties"]["spec"] == base | {
        "description": "A thing.",
        "properties": {"size": size, "caURL": TEXT, "base": base | {"description": "Replaces the class's."}},
        "x-kubernetes-validations": [{"rule": "self.size > 0"}, {"rule": "self.size < 9"}],
    }


@needs_validate_extra
def test_embedded_types_keep_merge_keys_where_the_server_allows():
    template = spec_schema(k8s.PodTemplateSpec)["properties"]
    pod = template["spec"]["properties"]
    container = pod["containers"]["items"]["properties"]
    lists = [pod["containers"], container["ports"], container["args"], pod["imagePullSecrets"]]
    assert [(one.get(LIST_TYPE), one.get(KEYS)) for one in lists] == [
        ("map", ["name"]),
        ("map", ["containerPort", "protocol"]),
        ("atomic", None),
        (None, None),
    ]
    assert container["ports"]["items"]["properties"]["protocol"]["default"] == "TCP"
    assert "labels" in template["metadata"]["properties"]


def test_embedded_types_do_not_gain_the_fields_of_newer_versions():
    fields = spec_schema(k8s.VolumeMount)["properties"]
    assert ("recursiveReadOnly" in fields, "bindMountOptions" in fields) == (True, False)
    assert "bind_mount_options" in attrs.fields_dict(k8s.VolumeMount)


def test_every_generated_class_finds_its_own_definition():
    classes = {one for one in vars(k8s).values() if isinstance(one, type) and issubclass(one, Struct)}
    wrong = []
    for cls in classes - {Struct}:
        if cls.__module__ == k8s.__name__ and not cls.__name__.endswith("Props"):
            group, version, name = definition_of(cls).name.split(".")[-3:]
            if not re.match(rf"{name} in {group}[\w.]*/{version}", cls.__doc__):
                wrong.append(cls.__name__)
    assert wrong == []


UNFIT = [
    (set[str], "a set has no stable order; use Annotated[list[...], crd.Unique()]"),
    (Item | str, "a CRD has no unions but int | str; use one optional field for each alternative"),
    (tuple[int, str], "a CRD's list has one type of item; use list[...] or an attrs class"),
    (dict[int, str], "a CRD's map has plain str keys; use str, and a Rule to limit them"),
    (complex, "complex has no schema; decorate it with @attrs.define, or use a plain type"),
    (None, "it has no type; annotate it"),
    ("Nowhere", "name 'Nowhere' is not defined; define or import it in the module, outside `if TYPE_CHECKING`"),
    (Literal[True, "a"], "this Literal cannot be an enum; give it values that are all strings or all numbers"),
    (k8s.JsonSchemaProps, "JSONSchemaProps contains itself, which no CRD can; use dict[str, Any]"),
    (
        Annotated[list[str], crd.Pattern("a")],
        "Pattern is for string or int-or-string, not array; put it on the item's type",
    ),
    (Annotated[int, crd.Bounds(2, 1)], "Bounds allows nothing, as 2 is above 1; swap the two"),
    (Annotated[list[str], crd.Unique], "Unique is a class; call it, as in Unique(...)"),
    (Annotated[list[Item], crd.Unique()], "Unique is for plain values; use ListKeys for items that have fields"),
    (
        Annotated[list[Item], crd.ListKeys("notes")],
        "ListKeys names 'notes', which the items lack; did you mean 'note'?",
    ),
    (
        Annotated[list[Item], crd.ListKeys("note")],
        "'note' cannot be a list's key; make it a plain value that is required or has a default",
    ),
]


@pytest.mark.parametrize(("annotation", "message"), UNFIT, ids=lambda value: str(value)[:30])
def test_type_that_no_crd_can_hold(annotation, message):
    with pytest.raises(K8sCdkError) as caught:
        definition(holder(annotation))
    assert caught.value.message == f"Holder.field: {message}"


def test_default_of_the_wrong_type():
    with pytest.raises(K8sCdkError, match=r"Holder.field: default: .*integer"):
        definition(holder(int, default="many"))
