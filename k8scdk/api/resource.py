"""The base of generated kinds."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

from k8scdk.api.api_object import ApiObject, GroupVersionKind, KindSource
from k8scdk.api.assignment import no_attribute
from k8scdk.base.places import caller
from k8scdk.base.values.capture import Capture, spread_undeclared
from k8scdk.base.values.lazy import Lazy
from k8scdk.base.values.struct import Struct, layout_of, presets_of, respelled
from k8scdk.errors import K8sCdkError
from k8scdk.synth.render.coerce import Coercion
from k8scdk.synth.render.coercion_rules import CoercionRules, rules_for
from k8scdk.synth.render.packing import pack
from k8scdk.synth.render.pipeline import with_sorted_keys
from k8scdk.synth.render.resolve import Resolution


class _Argument:
    """A descriptor that explains why `obj.spec` cannot be read."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, obj: Resource | None, owner: type) -> Any:
        if obj is not None:
            raise no_attribute(self._name, owner.__name__)
        return self


def _wire_names(cls: type[Resource]) -> Mapping[str, str | None]:
    """Return the top-level fields by keyword. They are read on first use, which keeps importing bindings fast."""
    if "_k8scdk_names" not in vars(cls):
        layout = layout_of(cls._k8scdk_props)
        generated = next(base for base in cls.__mro__ if "GVK" in vars(base))
        for name in layout.wire_names.keys() - {"node", *dir(generated)}:
            setattr(generated, name, _Argument(name))
        fields = {**{name: name for name in layout.wire_names}, **layout.spellings}
        cls._k8scdk_presets = {} if cls is generated else presets_of(cls, fields, below=generated)
        kind = cls._k8scdk_schemas.find(cls.GVK.api_version, cls.GVK.kind)
        # Metadata is left unpacked, since it is read and edited until synth.
        rules = rules_for(kind.schema if kind else None).fields
        cls._k8scdk_rules = {key: rules[key] for key in rules.keys() - {"metadata"}}
        cls._k8scdk_names = layout.wire_names
    return cls._k8scdk_names


def _preset(cls: type[Resource], obj: Resource | None, name: str) -> Any:
    """Return a subclass's default for a field. A property is read at synth, when the object is complete."""
    member = getattr(cls, name)
    if not hasattr(member, "__get__"):
        return member
    return None if obj is None or hasattr(ApiObject, name) else Lazy(partial(getattr, obj, name))


def _captured(cls: type[Resource], obj: Resource | None, fields: dict[str, Any], capture: Capture) -> dict[str, Any]:
    names = _wire_names(cls)
    if not fields.keys() <= names.keys():
        fields = respelled(cls._k8scdk_props, fields, cls.__name__)
    if cls._k8scdk_presets:
        presets = {field: name for field, name in cls._k8scdk_presets.items() if fields.get(field) is None}
        fields = fields | {field: _preset(cls, obj, name) for field, name in presets.items()}
    body: dict[Any, Any] = {}
    rules = {} if obj is None else cls._k8scdk_rules
    for name, value in fields.items():
        if value is not None:
            key = names[name]
            body[key] = (key in rules and pack(value, rules[key])) or capture.value(value)
    if None in body:
        spread_undeclared(body)
    body["apiVersion"], body["kind"] = cls.GVK.api_version, cls.GVK.kind
    return body


def _construct_arguments(cls: type[Resource], given: tuple[Any, ...], fields: dict[str, Any]) -> tuple[Any, ...]:
    """Complete the scope and id from the keywords. Where a field has either name, the argument's ends in `_`."""
    names = _wire_names(cls)
    keywords = [f"{name}_" if name in names else name for name in ("scope", "id")][len(given) :]
    if len(given) > 2 or not fields.keys() >= set(keywords):
        name = cls.__name__
        raise K8sCdkError(f"{name} takes a scope, an id, then keywords only: {name}(chart, 'web', ...)", caller())
    return (*given, *map(fields.pop, keywords))


class Resource(ApiObject):
    """An object of a generated class, which declares its kind, its top-level fields and where its schema is.

    Args:
        *arguments: The scope, which is a chart or a construct inside one, and the id there.
        **fields: The top-level fields, such as `metadata` and `spec`. One that is left out or `None` is not written.
    """

    GVK: ClassVar[GroupVersionKind]
    _props: ClassVar[type[Struct]]
    _schemas: ClassVar[KindSource]
    _k8scdk_names: ClassVar[Mapping[str, str | None]]
    _k8scdk_presets: ClassVar[Mapping[str, str]]
    _k8scdk_props: ClassVar[type[Struct]]
    _k8scdk_rules: ClassVar[Mapping[str | None, CoercionRules]]
    _k8scdk_schemas: ClassVar[KindSource]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # A user's subclass may well have a `_props` of its own.
        if "GVK" in vars(cls) and "_props" in vars(cls):
            cls._k8scdk_props, cls._k8scdk_schemas = cls._props, cls._schemas

    def __init__(self, /, *arguments: Any, **fields: Any) -> None:
        cls, capture = type(self), Capture()
        scope, id = arguments if len(arguments) == 2 else _construct_arguments(cls, arguments, fields)
        body = _captured(cls, self, fields, capture)
        self._k8scdk_build(scope, id, body, capture, class_schemas=cls._k8scdk_schemas)

    if not TYPE_CHECKING:  # Each generated class declares its own keywords.

        @classmethod
        def manifest(cls, /, **fields):
            """Return the manifest for these fields alone, with no generated name and outside any chart.

            Args:
                **fields: The top-level fields, as for the class itself.
            """
            body = _captured(cls, None, fields, Capture())
            kind = cls._k8scdk_schemas.find(body["apiVersion"], body["kind"])
            try:
                resolved = Resolution(secret=body["kind"] == "Secret").value(body)
                return with_sorted_keys(Coercion(typed=True).run(resolved, kind and kind.schema, caller()))
            except K8sCdkError as error:
                raise K8sCdkError(f"{cls.__name__}.manifest: {error}", caller()) from error
