"""The bases of the library's structs and enums."""

from __future__ import annotations

import enum
import inspect
from collections.abc import Iterable, Mapping
from functools import cache
from inspect import Parameter
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from k8scdk.bindings import Struct, wire
from k8scdk.errors import K8sCdkError, UnknownFieldError
from k8scdk.plus.core.expected import Parameters

S = TypeVar("S", bound="Props")


class _FieldsAsSignature:
    def __get__(self, instance: object, owner: type[Props]) -> inspect.Signature:
        return inspect.Signature(signature_parameters(owner))


class Props(Struct):
    """A read-only group of keywords. Like any `Struct`, it becomes an attrs class when its fields are asked for.

    Each annotation is a field, which is required unless it has the default `None`. With `kw_only=False` among a
    class's bases, its own fields may also come by position in a method that `takes` it.
    """

    _declared: ClassVar[Mapping[str, Parameter]] = {}

    def __init_subclass__(cls, kw_only: bool = True) -> None:
        super().__init_subclass__()
        declared: dict[str, Parameter] = {}
        for base in reversed(cls.__bases__):
            declared |= fields_of(base) if issubclass(base, Props) else {}
        kind = Parameter.KEYWORD_ONLY if kw_only else Parameter.POSITIONAL_OR_KEYWORD
        for name, annotation in inspect.get_annotations(cls).items():
            required, default = name not in vars(cls), vars(cls).get(name)
            declared[name] = Parameter(name, kind, default=Parameter.empty if required else None, annotation=annotation)
            setattr(cls, name, wire(name) if required else wire(name, default=default))
        cls._declared = declared

    if not TYPE_CHECKING:  # Type checkers make each subclass's `__init__` from its fields.
        __signature__ = _FieldsAsSignature()

        def __init__(self, /, *by_position, **fields):
            if by_position:
                super().__init__(*by_position)  # It raises, and names the keywords.
            self.__dict__.update(_parameters(type(self)).fitted(fields))

        def __setattr__(self, name, value):
            message = f"a {type(self).__name__} is read-only; attrs.evolve(it, {name}=...) makes a changed copy"
            raise UnknownFieldError.at_caller(message)

    @classmethod
    def of(cls, fields: Self | Mapping[str, Any] | None) -> Self:
        """Return the struct for what an argument of this type takes.

        Args:
            fields: The struct itself; a dict of its keywords, in snake_case or camelCase; or `None` for an empty one.
        """
        if fields is None:
            return _empty(cls)  # type: ignore[arg-type, return-value]
        if isinstance(fields, Props):
            return fields
        if not isinstance(fields, Mapping):
            raise K8sCdkError.at_caller(f"expected a {cls.__name__} or a dict, not a {type(fields).__name__}")
        names = {name.replace("_", ""): name for name in fields_of(cls)}
        keywords = {names.get(str(key).lower(), str(key)): value for key, value in fields.items()}
        if len(keywords) < len(fields):
            raise K8sCdkError.at_caller(f"a dict for {cls.__name__} spells one key in two ways; keep one")
        return cls(**keywords)

    @classmethod
    def each(cls, items: Iterable[Self | Mapping[str, Any]] | None) -> list[Self]:
        """Return the structs for what a list of this type takes.

        Args:
            items: Structs or dicts, or `None` for an empty list.
        """
        return [*map(cls.of, items)] if items else []


@cache
def _empty(group: type[Props]) -> Props:
    """Return the struct with no field given. Making it has `Struct` put the defaults on the class."""
    props = object.__new__(group)
    Struct.__init__(props)
    return props


@cache
def _parameters(group: type[Props]) -> Parameters:
    _empty(group)  # type: ignore[arg-type]
    return Parameters(group.__name__, fields_of(group).values(), hints_of(group))  # type: ignore[arg-type]


@cache
def hints_of(group: type[Props]) -> dict[str, Any]:
    """Return the type of each field. Those that a user's subclass adds may hold anything."""
    hints: dict[str, Any] = {}
    for base in reversed(group.__bases__):
        hints |= hints_of(base) if issubclass(base, Props) and base is not Props else {}  # type: ignore[arg-type]
    own = inspect.get_annotations(group, eval_str=_is_ours(group), locals={})
    return hints | (own if _is_ours(group) else dict.fromkeys(own, object))


def _is_ours(group: type) -> bool:
    return group.__module__.startswith("k8scdk.")


def holding(group: type[S], fields: dict[str, Any]) -> S:
    """Return a struct of fields that are already checked."""
    _empty(group)  # type: ignore[arg-type]
    props = object.__new__(group)
    props.__dict__.update(fields)
    return props


def fields_of(group: type[Props]) -> Mapping[str, Parameter]:
    """Return a group's fields, inherited ones first."""
    return vars(group)["_declared"]  # type: ignore[no-any-return]


def keywords(props: Props, group: type[Props] | None = None) -> dict[str, Any]:
    """Return the keywords that were given, to pass them on. With a `group`, only those that it declares."""
    given = vars(props)
    if not given:
        return {}
    group = group or type(props)
    while not _is_ours(group):  # A user's subclass may have fields that nothing takes.
        group = next(base for base in group.__bases__ if issubclass(base, Props))
    names = fields_of(group)
    return {name: value for name, value in given.items() if name in names and value is not None}


def signature_parameters(group: type[Props]) -> list[Parameter]:
    """Return a group's fields as `help()` and editors show them."""
    return sorted(fields_of(group).values(), key=lambda parameter: parameter.kind)


class Choice(enum.Enum):
    """An enum whose values are what Kubernetes reads. A member's name finds it too, as in `Protocol("TCP")`."""

    def __format__(self, spec: str) -> str:
        return format(self.value, spec)

    @classmethod
    def _missing_(cls, value: object) -> Any:
        return cls.__members__.get(str(value))


def written(choice: Choice | str | None) -> Any:
    """Return what a manifest holds for an optional choice."""
    return choice.value if isinstance(choice, Choice) else choice
