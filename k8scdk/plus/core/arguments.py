"""Keywords: a group of them is declared once, as a `Props` class, and every call is checked against its annotations.

class ShelfProps(Props):                 # The keywords, their types and their documentation.
    width: int | None = None

@checked                                 # Checks the arguments of each public method.
class Shelf:
    @takes(ShelfProps)                   # Callers and type checkers see `Shelf(*, width=None)`.
    def __init__(self, props: ShelfProps) -> None: ...
"""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Collection, Sequence
from types import FunctionType
from typing import Any, Concatenate, ParamSpec, TypeVar

from k8scdk import Chart, Construct
from k8scdk.errors import K8sCdkError, UnknownFieldError
from k8scdk.plus.core.expected import Parameters, expected
from k8scdk.plus.core.props import Props, fields_of, hints_of, holding, signature_parameters

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R")
S = TypeVar("S", bound=Props)
C = TypeVar("C", bound=type)

HOW_TO_CHANGE = "pass the whole value when you make the object, or use one of its methods"
_PLACEMENT = ("    scope: The construct that holds this one.", "    id: Its id there, which no sibling may share.")


def takes(group: Callable[P, S]) -> Callable[[Callable[[T, S], R]], Callable[Concatenate[T, P], R]]:
    """Give a method of a `checked` class the fields of `group` as arguments. It receives them as one value."""

    def mark(method: Any) -> Any:
        method.group = group
        return method

    return mark


def construct_takes(
    group: Callable[P, S],
) -> Callable[[Callable[[T, Construct, str, S], None]], Callable[Concatenate[T, Construct, str, P], None]]:
    """Do as `takes` does, for an `__init__` whose first arguments are a scope and an id."""
    return takes(group)  # type: ignore[arg-type, return-value]


def conditions(*names: str) -> Callable[[R], R]:
    """Mark a method that selects everything unless it gets one of these arguments, so that `None` is refused there."""

    def mark(method: Any) -> Any:
        method.conditions = names
        return method

    return mark


def checked(cls: C) -> C:
    """Make `__init__` and each public method of a class check their arguments, and copy the lists and dicts.

    Methods that begin with `to_` are left as they are: synth calls them, far more often than users do. A property
    that gives a list or a dict gives a copy, and synth fails if the user edits that.
    """
    for name, member in list(vars(cls).items()):
        if isinstance(member, property) and member.fget.__annotations__["return"].startswith(("list", "dict")):
            setattr(cls, name, member.getter(_lending(member.fget, f"{cls.__name__}.{name}")))
        function = member.__func__ if isinstance(member, classmethod) else member
        if not isinstance(function, FunctionType) or (name.startswith(("_", "to_")) and name != "__init__"):
            continue
        if len(function.__annotations__) > 1:
            title = f"{cls.__name__}.{name}" if isinstance(member, classmethod) else name
            wrapper = _checking(function, cls.__name__ if name == "__init__" else title)
            setattr(cls, name, classmethod(wrapper) if isinstance(member, classmethod) else wrapper)
            if group := getattr(function, "group", None):
                _describe(wrapper, cls if name == "__init__" else wrapper, group)
    return cls


def _lending(getter: Any, title: str) -> Any:
    @functools.wraps(getter)
    def lend(instance: object) -> Any:
        return Chart.lend_copy(getter(instance), title, HOW_TO_CHANGE)

    return lend


class _Call:
    """How one method is called."""

    def __init__(self, function: FunctionType, title: str) -> None:
        self.title = title
        self.group: type[Props] | None = getattr(function, "group", None)
        self.conditions: Sequence[str] = getattr(function, "conditions", ())
        _, *declared = inspect.signature(function).parameters.values()
        hints = inspect.get_annotations(function, eval_str=True)
        if self.group:
            declared.pop()
        self.leading = [one.name for one in declared if one.kind is one.POSITIONAL_OR_KEYWORD]
        self.rest = next((one.name for one in declared if one.kind is one.VAR_POSITIONAL), None)
        self.each_of_rest = expected(hints[self.rest] if self.rest else object)
        named = [one for one in declared if one.name != self.rest]
        if self.group:
            named += fields_of(self.group).values()
            hints |= hints_of(self.group)
        self.positional = [one.name for one in named if one.kind is one.POSITIONAL_OR_KEYWORD]
        self.parameters = Parameters(title, named, hints)

    def name_positional(self, arguments: Sequence[Any], given: dict[str, Any]) -> Sequence[Any]:
        """Add the arguments that came by position to those that came by name. Return the ones that have no name."""
        count = len(given) + len(arguments)
        given.update(zip(self.positional, arguments))  # noqa: B905
        if len(given) == count:
            return ()
        title, more = self.title, arguments[len(self.positional) :]
        if not self.rest or len(given) + len(more) < count:
            order = ", ".join(self.positional) or "nothing"
            raise UnknownFieldError.at_caller(f"{title} takes {order} by position, once each, and the rest as keywords")
        return [self.each_of_rest.fit(item, title, f"each of {self.rest}") for item in more]


def _checking(function: FunctionType, title: str) -> Any:
    call: _Call | None = None

    @functools.wraps(function)
    def wrapper(receiver: Any, /, *arguments: Any, **given: Any) -> Any:
        nonlocal call
        if call is None:  # Most methods are never called, so none is studied at import.
            call = _Call(function, title)
        more = call.name_positional(arguments, given) if arguments else ()
        values = call.parameters.fitted(given)
        if call.conditions and values.keys().isdisjoint(call.conditions):
            for name in sorted(given.keys() & call.conditions):
                problem = f"{title}: {name} is None, so the selector would match everything"
                raise K8sCdkError.at_caller(f"{problem}; give a value, or leave {name} out if all are meant")
        if call.group:
            return function(receiver, *map(values.pop, call.leading), holding(call.group, values))
        if more:
            return function(receiver, *map(values.pop, call.leading), *more, **values)
        return function(receiver, **values)

    return wrapper


def _describe(wrapper: Any, documented: Any, group: type[Props]) -> None:
    """Show a group's fields in a method's signature and under `Args:`, for `help()` and the API reference."""
    hints = wrapper.__annotations__
    is_construct = "scope" in hints
    leading = [
        inspect.Parameter(
            name, inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=hints.get(name, inspect.Parameter.empty)
        )
        for name in (("self", "scope", "id") if is_construct else ("self",))
    ]
    wrapper.__signature__ = inspect.Signature(
        [*leading, *signature_parameters(group)], return_annotation=hints["return"]
    )
    groups: list[type] = [base for base in group.__mro__ if issubclass(base, Props)]
    lines = [*(_PLACEMENT if is_construct else ()), *filter(None, map(_arguments_in, groups))]
    documented.__doc__ = "\n".join([inspect.cleandoc(documented.__doc__ or ""), "", "Args:", *lines])


@functools.cache
def _arguments_in(group: type) -> str:
    return inspect.cleandoc(group.__doc__ or "").partition("Args:\n")[2]


def keywords_of(cls: type) -> Collection[str]:
    """Return the keywords of a class whose `__init__` takes a group. Any other class has none."""
    group = getattr(vars(cls).get("__init__"), "group", None)
    return fields_of(group) if group else ()
