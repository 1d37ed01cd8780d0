"""Stage 1: replace `Lazy` values, tokens and whatever the app's resolvers recognise."""

from __future__ import annotations

import enum
import inspect
import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

from k8scdk.base.data import FieldPath, format_path
from k8scdk.base.limits import MAX_REPLACEMENTS
from k8scdk.base.places import called_from, caller, failure_place, failure_places, is_ours, place_of
from k8scdk.base.values.capture import PLAIN, Capture, StructValues
from k8scdk.base.values.lazy import Lazy, lazy_site, shown_to_resolvers
from k8scdk.errors import K8sCdkError, warn
from k8scdk.kube.schema.model import Schema
from k8scdk.synth.constructs.construct import made_at
from k8scdk.synth.render.coercion_rules import rules_for

if TYPE_CHECKING:
    from k8scdk.api.api_object import ApiObject


class ResolutionContext:
    """One value of one object, as a resolver sees it.

    Args:
        obj: The object that holds the value.
        key: The path to the value: wire names, and indices as strings.
        value: The value, as earlier resolvers left it.
    """

    def __init__(self, obj: ApiObject, key: Sequence[str], value: Any) -> None:
        self.obj = obj
        self.key = list(key)
        """The path to the value: wire names, and indices as strings."""
        self.value = value
        self.replaced = False
        self.replaced_value: Any = None

    def replace_value(self, new_value: Any) -> None:
        """Write this instead. Every resolver then sees the new value.

        Args:
            new_value: What to write. It may itself be lazy.
        """
        self.replaced_value = new_value
        self.replaced = True


@runtime_checkable
class IResolver(Protocol):
    """Looks at every value of every object, and may replace it."""

    def resolve(self, context: ResolutionContext) -> None:
        """Look at one value, and call `context.replace_value` to write another.

        Args:
            context: The value, and where it is.
        """


class LazyResolver:
    """Replaces a `Lazy` with what it produces."""

    def resolve(self, context: ResolutionContext) -> None:
        """Replace the value, if it is of this resolver's kind.

        Args:
            context: The value, and where it is.
        """
        if isinstance(context.value, Lazy):
            context.replace_value(context.value.produce())


class ImplicitTokenResolver:
    """Replaces an object that has a `resolve()` method with the result."""

    def resolve(self, context: ResolutionContext) -> None:
        """Replace the value, if it is of this resolver's kind.

        Args:
            context: The value, and where it is.
        """
        # A Path has one too, which would write the folders of whoever runs the app into the manifest.
        if callable(getattr(context.value, "resolve", None)) and not isinstance(context.value, os.PathLike):
            context.replace_value(context.value.resolve())


class NumberStringUnionResolver:
    """Replaces a wrapper, such as `IntOrString`, with the number or string in its `value`.

    An object that holds anything else, such as a unit, is no wrapper and is left alone.
    """

    def resolve(self, context: ResolutionContext) -> None:
        """Replace the value, if it is of this resolver's kind.

        Args:
            context: The value, and where it is.
        """
        wrapper = context.value
        if type(getattr(wrapper, "value", None)) not in (str, int, float) or _attribute_count(wrapper) > 1:
            return
        if not isinstance(wrapper, enum.Enum) and not hasattr(wrapper, "from_string"):
            problem = (
                f"{'.'.join(context.key) or 'a value'}: only the `value` of this {type(wrapper).__name__} is written"
            )
            place = made_at(context.obj) if context.obj else caller()
            warn(f"{problem}; pass that, or give the class a resolve() method that returns what to write", place)
        context.replace_value(wrapper.value)


def _attribute_count(value: object) -> int:
    if isinstance(value, enum.Enum):
        return 1
    slots = [
        member for cls in type(value).__mro__ for member in vars(cls).values() if inspect.ismemberdescriptor(member)
    ]
    return len(getattr(value, "__dict__", ())) + len(slots)


STANDARD_RESOLVERS: tuple[IResolver, ...] = (LazyResolver(), ImplicitTokenResolver(), NumberStringUnionResolver())


class Resolution:
    """Resolves the values of one object. `secret` keeps the text of users' exceptions out of messages."""

    def __init__(self, owner: Any = None, resolvers: Sequence[IResolver] = (), *, secret: bool = False) -> None:
        self._owner = owner
        self._custom = bool(resolvers)
        self._resolvers = (*resolvers, *STANDARD_RESOLVERS)
        self._secret = secret

    def value(self, value: Any, schema: Schema | None = None, path: FieldPath = ()) -> Any:
        """Return a copy with nothing left to resolve. With a schema, resolvers see dicts under their wire names."""
        value, is_final = self._replaced(value, schema, path)
        if is_final or not isinstance(value, dict | list):
            return value
        schema = schema if self._custom else None
        if isinstance(value, list):
            items = schema and schema.items
            return [self.value(item, items, (*path, index)) for index, item in enumerate(value)]
        result = value.empty_copy() if isinstance(value, StructValues) else {}
        for key, item in value.items():
            is_final = type(item) in PLAIN and not self._custom
            result[key] = item if is_final else self.value(item, schema and schema.step(key), (*path, key))
        return result

    def outermost(self, value: Any, schema: Schema | None = None, path: FieldPath = ()) -> Any:
        """Resolve a value itself, but not what it holds."""
        return self._replaced(value, schema, path)[0]

    def _replaced(self, value: Any, schema: Schema | None, path: FieldPath) -> tuple[Any, bool]:
        """Return what stands for a value in the end, and whether that is a new copy with nothing left to resolve."""
        first, is_final = value, False
        for _ in range(MAX_REPLACEMENTS):
            if value is None or (not self._custom and (type(value) in PLAIN or isinstance(value, dict | list))):
                return value, is_final and not self._custom
            if schema and type(value) is dict:
                value = rules_for(schema).respelled(value)
            context = ResolutionContext(self._owner, [str(step) for step in path], value)
            for resolver in self._resolvers:
                self._guarded(resolver.resolve, context, path)
                if context.replaced:
                    break
            else:
                return value, False
            value, is_final = _captured(context.replaced_value, path)
            if isinstance(first, Lazy) and isinstance(value, StructValues) and value.site and is_ours(value.site[0]):
                # `plus` makes its structs at synth, and each Lazy during the user's call that led to it.
                value.site = lazy_site(first)
        origin = f"the Lazy made at {place_of(lazy_site(first))}" if isinstance(first, Lazy) else "a resolver"
        raise _failure(path, f"replaced {MAX_REPLACEMENTS} times, which is the limit; {origin} is part of a cycle")

    def _guarded(self, call: Callable[[ResolutionContext], None], context: ResolutionContext, path: FieldPath) -> None:
        token = shown_to_resolvers.set(context.value)
        try:
            call(context)
        except K8sCdkError as error:
            raise _failure(path, str(error)) from error
        except RecursionError as error:
            raise _failure(path, f"the function at {failure_place(error)} is part of a cycle") from None
        except Exception as error:
            detail = "" if self._secret or not str(error) else f": {error}"
            where, *callers = [*map(str, failure_places(error))] or ["a Lazy or resolver"]
            raise _failure(path, f"{where} raised {type(error).__name__}{detail}{called_from(callers)}") from error
        finally:
            shown_to_resolvers.reset(token)


def _captured(replacement: Any, path: FieldPath) -> tuple[Any, bool]:
    """Return a copy of what a resolver gave, and whether that holds nothing more to resolve."""
    capture = Capture()
    try:
        return capture.value(replacement, len(path)), not capture.deferred
    except K8sCdkError as error:
        # The path into a Lazy that contains itself is as long as the limit on depth.
        raise _failure(path[:6], error.message) from None


def _failure(path: FieldPath, text: str) -> K8sCdkError:
    return K8sCdkError(f"{format_path(path)}: {text}" if path else text)
