"""The bases of the library's structs and enums."""

from __future__ import annotations

import enum
import inspect
from collections.abc import Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from k8scdk.bindings import Struct, wire
from k8scdk.errors import K8sCdkError, UnknownFieldError
from k8scdk.plus.core.expected import Parameter, Parameters

S = TypeVar("S", bound="Props")


class _FieldsAsSignature:
    def __get__(self, instance: object, owner: type[Props]) -> inspect.Signature:
        return inspect.Signature(signature_parameters(owner))


class Props(Struct):
    """A read-only group of keywords. Like any `Struct`, it becomes an attrs class when its fields are asked for.

    Each annotation is a field, which is required unless it has the default `None`. With `kw_only=False` among a
    class's bases, its own fields may also come by position in a method that `takes` it.
    """

    _parameters: ClassVar[Parameters] = Parameters("Props", {})

    def __init_subclass__(cls, kw_only: bool = True) -> None:
        super().__init_subclass__()
        declared: dict[str, Parameter] = {}
        for base in reversed(cls.__bases__):
            declared |= fields_of(base) if issubclass(base, Props) else {}
        is_ours = cls.__module__.startswith("k8scdk.")
        for name, annotation in inspect.get_annotations(cls).items():
            required, default = name not in vars(cls), vars(cls).get(name)
            # A user's subclass may have fields of any type.
            declared[name] = Parameter(annotation if is_ours else "object", required, not kw_only)
            setattr(cls, name, wire(name) if required else wire(name, default=default))
        cls._parameters = Parameters(cls.__name__, declared)

    if not TYPE_CHECKING:  # Type checkers make each subclass's `__init__` from its fields.
        __signature__ = _FieldsAsSignature()

        def __init__(self, /, *by_position, **fields):
            if by_position:
                super().__init__(*by_position)  # It raises, and names the keywords.
            _empty(type(self))
            self.__dict__.update(self._parameters.fitted(fields))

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


def holding(group: type[S], fields: dict[str, Any]) -> S:
    """Return a struct of fields that are already checked."""
    _empty(group)  # type: ignore[arg-type]
    props = object.__new__(group)
    props.__dict__.update(fields)
    return props


def fields_of(group: type[Props]) -> Mapping[str, Parameter]:
    """Return a group's fields, inherited ones first."""
    return vars(group)["_parameters"].declared  # type: ignore[no-any-return]


def keywords(props: Props, group: type[Props] | None = None) -> dict[str, Any]:
    """Return the keywords that were given, to pass them on. With a `group`, only those that it declares."""
    given = vars(props)
    if not given:
        return {}
    group = group or type(props)
    while not group.__module__.startswith("k8scdk."):  # A user's subclass may have fields that nothing takes.
        group = next(base for base in group.__bases__ if issubclass(base, Props))
    names = fields_of(group)
    return {name: value for name, value in given.items() if name in names and value is not None}


def signature_parameters(group: type[Props]) -> list[inspect.Parameter]:
    """Return a group's fields as `help()` and editors show them."""
    kinds = {True: inspect.Parameter.POSITIONAL_OR_KEYWORD, False: inspect.Parameter.KEYWORD_ONLY}
    return [
        inspect.Parameter(
            name,
            kinds[one.positional],
            default=inspect.Parameter.empty if one.required else None,
            annotation=one.annotation,
        )
        for name, one in sorted(fields_of(group).items(), key=lambda item: not item[1].positional)
    ]


class Choice(enum.Enum):
    """An enum whose values are what Kubernetes reads. A member's name finds it too, as in `Protocol("TCP")`."""

    @classmethod
    def _missing_(cls, value: object) -> Any:
        return cls.__members__.get(str(value))


def written(choice: Choice | None) -> Any:
    """Return what a manifest holds for an optional choice."""
    return None if choice is None else choice.value
