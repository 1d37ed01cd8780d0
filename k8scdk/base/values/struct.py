"""The base of generated classes: keyword-only attrs classes that are built on first use."""

from __future__ import annotations

import inspect
import re
import sys
from collections.abc import Iterable, Mapping
from operator import attrgetter
from types import FunctionType, MemberDescriptorType
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Never, dataclass_transform

import attrs

from k8scdk.base.places import Site, caller
from k8scdk.base.values.iterators import listed
from k8scdk.base.values.reprs import noted
from k8scdk.errors import K8sCdkError, UnknownFieldError, did_you_mean, some_of, warn

WIRE = "k8scdk.wire"
"""The key of a field's wire name in its attrs metadata. `None` there marks the field of undeclared keys."""


class _Declared(NamedTuple):
    wire_name: str | None
    required: bool
    default: Any = None


def wire(name: str, *, default: Any = ...) -> Any:
    """Declare a field of a struct. A later field with the same wire name is another spelling of the first.

    Args:
        name: The field's key in manifests.
        default: `None` for an optional field. Without it, the field is required.
    """
    return _Declared(name, default is ..., None if default is ... else default)


def undeclared(*, default: None) -> Any:
    """Declare the field that holds an open object's other keys, which are written as given.

    Args:
        default: Always `None`. It tells type checkers that the field is optional.
    """
    return _Declared(None, False)


class _Spelling(property):
    """Reads a field under another of its names."""


class Layout(NamedTuple):
    """The names of one struct class."""

    wire_names: dict[str, str | None]
    """By attribute."""
    spellings: dict[str, str]
    """The attribute for each other accepted keyword."""
    required: frozenset[str]
    presets: dict[str, str]
    """For each field to which a subclass gives a default or a property: the attribute that has it."""


class _BuiltOnUse:
    """Stands in for the attribute that attrs sets. Applying attrs takes a millisecond, and few apps ask for it."""

    def __get__(self, instance: object, owner: type[Struct]) -> Any:
        if owner is Struct:
            return ()
        layout = layout_of(owner)
        fields = {
            name: attrs.field(
                default=attrs.NOTHING if name in layout.required else None,
                metadata={WIRE: written},
                alias="_self" if name == "self" else name,
            )
            for name, written in layout.wire_names.items()
        }
        options: dict[str, Any] = dict.fromkeys(("slots", "init", "repr", "eq", "match_args"), False)
        attrs.define(owner, these=fields, kw_only=True, on_setattr=attrs.setters.NO_OP, **options)
        return vars(owner)["__attrs_attrs__"]


_BUILT_ON_USE = _BuiltOnUse()


class _Signature:
    def __get__(self, instance: object, owner: type[Struct]) -> inspect.Signature | None:
        if owner.__init__ is not Struct.__init__:
            return None
        layout = layout_of(owner)
        empty, keyword = inspect.Parameter.empty, inspect.Parameter.KEYWORD_ONLY
        names = [*layout.wire_names, *(name for name in layout.spellings if hasattr(owner, name))]
        return inspect.Signature(
            [inspect.Parameter(name, keyword, default=empty if name in layout.required else None) for name in names]
        )


@dataclass_transform(kw_only_default=True, field_specifiers=(wire, undeclared))
class Struct:
    """A group of fields. It stores only those that were given: a PodSpec has 40, and most apps set two.

    A missing required field does not raise here, since a patch may supply it.

    Args:
        *by_position: Any argument without a keyword is an error.
        **fields: The fields, by their Python names. One that is left out or `None` is not written.
    """

    __slots__ = ("__dict__", "_captured", "_site")

    _layout: ClassVar[Layout | None] = None
    if TYPE_CHECKING:
        __attrs_attrs__: ClassVar[Any]
    else:
        __attrs_attrs__ = _BUILT_ON_USE
        __signature__ = _Signature()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._layout = None
        if "__attrs_attrs__" not in vars(cls):
            cls.__attrs_attrs__ = _BUILT_ON_USE

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        """Take in the fields of a subclass that the user gave to `attrs.define`."""
        layout = layout_of(cls)
        for field in cls.__attrs_attrs__:
            layout.wire_names.setdefault(field.name, wire_name(field))
            # A value in a slot would be missing from `__dict__`, and so from the output.
            if isinstance(vars(cls).get(field.name), MemberDescriptorType):
                setattr(cls, field.name, None)

    def __init__(self, /, *by_position: Never, **fields: Any) -> None:
        if by_position:
            names = some_of(layout_of(type(self)).wire_names)
            raise UnknownFieldError(f"{type(self).__name__} takes keywords only: {names}", caller())
        known = (self._layout or layout_of(type(self))).wire_names
        for name, value in fields.items():
            if name not in known or (value is not None and hasattr(value, "__next__")):
                fields = respelled(type(self), fields, type(self).__name__)
                break
        self.__dict__.update(fields)
        frame = sys._getframe(1)
        _set_site(self, (frame.f_code, frame.f_lasti))

    def __eq__(self, other: object) -> bool:
        return _given(self) == _given(other) if type(other) is type(self) else NotImplemented

    def __repr__(self) -> str:
        given = ", ".join(f"{name}={value!r}" for name, value in _given(self).items())
        return noted(f"{type(self).__name__}({given})", "write the field that you mean")

    def __reduce__(self) -> tuple[Any, ...]:
        # A copy belongs to no object yet, and code objects cannot be pickled.
        return _blank, (type(self),), vars(self)

    if not TYPE_CHECKING:  # Type checkers would take `__setattr__` to allow any attribute.

        def __setattr__(self, name, value):
            owner = type(self)
            if getattr(self, "_captured", False):
                raise K8sCdkError(
                    f"this {owner.__name__} is already part of an object, which would not see the change to {name!r};"
                    " use attrs.evolve for a changed copy, or a Lazy or a patch to change the object",
                    caller(),
                )
            vars(self).update(respelled(owner, {name: value}, owner.__name__))


_set_site = vars(Struct)["_site"].__set__
_set_captured = vars(Struct)["_captured"].__set__


def take(struct: Struct) -> Site | None:
    """Mark a struct as part of an object, after which it cannot change, and return where it was made."""
    _set_captured(struct, True)
    return getattr(struct, "_site", None)


def values_of(struct: Struct) -> dict[str, Any]:
    """Return the fields that were given, over those that a subclass presets."""
    given, presets = vars(struct), layout_of(type(struct)).presets
    return {name: getattr(struct, preset) for name, preset in presets.items() if name not in given} | given


def _given(struct: Any) -> dict[str, Any]:
    return {name: value for name, value in values_of(struct).items() if value is not None}


def _blank(cls: type[Struct]) -> Struct:
    layout_of(cls)
    return object.__new__(cls)


def layout_of(cls: type[Struct]) -> Layout:
    """Return a class's names, reading its declarations if this is its first use."""
    if cls._layout is None:
        cls._layout = _build(cls)
    return cls._layout


def _build(cls: type[Struct]) -> Layout:
    wire_names: dict[str, str | None] = {}
    spellings: dict[str, str] = {}
    required: set[str] = set()
    for base in reversed(cls.__bases__):
        if issubclass(base, Struct) and base is not Struct:
            inherited = layout_of(base)
            wire_names |= inherited.wire_names
            spellings |= inherited.spellings
            required |= inherited.required
    first = {written: name for name, written in wire_names.items()}
    for name, declared in list(vars(cls).items()):
        if not isinstance(declared, _Declared):
            continue
        original = first.setdefault(declared.wire_name, name)
        if original == name:
            wire_names[name] = declared.wire_name
            (required.add if declared.required else required.discard)(name)
            setattr(cls, name, declared.default)
        else:
            spellings[name] = original
            setattr(cls, name, _Spelling(attrgetter(original)))
    if "self" in wire_names:
        spellings["_self"] = "self"  # What attrs.evolve passes.
    is_generated = cls.__bases__ == (Struct,) and not any(getattr(cls, name) for name in wire_names)
    presets = {} if is_generated else presets_of(cls, {**{name: name for name in wire_names}, **spellings})
    return Layout(wire_names, spellings, frozenset(required), presets)


def presets_of(cls: type, fields: Mapping[str, str], below: type = object) -> dict[str, str]:
    """Find the fields that a class, or a base of it below `below`, gives a value or a property.

    `fields` gives the field for each of its spellings. The result gives the spelling that was used for each field.
    """
    bases = cls.__mro__[: cls.__mro__.index(below)]
    members = {name: member for base in reversed(bases) for name, member in vars(base).items()}
    no_values = (type(None), FunctionType, MemberDescriptorType, _Spelling)
    for name in vars(cls).keys() - fields.keys():
        if not name.startswith("_") and not isinstance(members.get(name), no_values):
            _warn_if_misspelt(cls, name, fields)
    return {field: name for name, field in fields.items() if not isinstance(members.get(name), no_values)}


def _warn_if_misspelt(cls: type, name: str, fields: Iterable[str]) -> None:
    if not name.isupper() and (hint := did_you_mean(name, fields, cutoff=0.88)):
        warn(f"{cls.__name__}.{name} is no field, so it is not written; {hint} If not, call it _{name}", caller())


def wire_name(field: attrs.Attribute[Any]) -> str | None:
    """Return the key that a field of any attrs class is written as: the one it records, or its name in camelCase."""
    if WIRE in field.metadata:
        name: str | None = field.metadata[WIRE]
        return name
    head, *rest = field.name.strip("_").split("_")
    return head + "".join(word[:1].upper() + word[1:] for word in rest)


def respelled(cls: type[Struct], fields: dict[str, Any], title: str) -> dict[str, Any]:
    """Return keyword arguments under their attributes' names, with iterators listed. `title` names the class called."""
    layout = layout_of(cls)
    result: dict[str, Any] = {}
    for name, value in fields.items():
        attribute = layout.spellings.get(name, name)
        if attribute not in layout.wire_names:
            otherwise = f"its fields are {some_of(layout.wire_names)}"
            hint = _home_of(cls, name) or did_you_mean(name, layout.wire_names, otherwise)
            raise UnknownFieldError(f"{title} has no field {name!r}; {hint}", caller())
        if result.get(attribute) is None:
            result[attribute] = listed(value)
        elif value is not None:
            raise K8sCdkError(f"{title} got two spellings of one field; pass only {attribute!r}", caller())
    return result


def _home_of(cls: type[Struct], name: str) -> str:
    """Point to the generated class that does have a field: that of the `spec`, or of another API version."""
    module = vars(sys.modules[cls.__module__]) if cls.__module__ in sys.modules else {}

    def has_field(class_name: str) -> bool:
        found = module.get(class_name)
        return isinstance(found, type) and issubclass(found, Struct) and name in layout_of(found).wire_names

    def unversioned(class_name: str) -> str:
        return re.sub(r"V\d+((Alpha|Beta)\d+)?(?=(Props)?$)", "", class_name)

    versions = [other for other in module if other != cls.__name__ and unversioned(other) == unversioned(cls.__name__)]
    for other in (cls.__name__, *versions):
        title = other.removesuffix("Props")
        if has_field(other):
            return f"{title} has it, for another API version"
        annotation = str(getattr(module.get(other), "__annotations__", {}).get("spec"))
        if spec := next(filter(has_field, re.findall(r"\w+", annotation)), None):
            call = f"spec={spec}({name}=...)"
            return f"write {call}" if other == cls.__name__ else f"use {title}, with {call}"
    return ""
