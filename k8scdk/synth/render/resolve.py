"""Stage 1: replace `Lazy` values, tokens and whatever the app's resolvers recognise."""

from __future__ import annotations

import enum
import inspect
import os
from collections.abc import Callable, Sequence
from typing import Any

from k8scdk.base.data import FieldPath, format_path
from k8scdk.base.limits import MAX_REPLACEMENTS
from k8scdk.base.places import called_from, failure_place, failure_places, is_ours, place_of
from k8scdk.base.values.capture import PLAIN, Capture, StructValues
from k8scdk.base.values.lazy import Lazy, lazy_site, shown_to_resolvers
from k8scdk.errors import K8sCdkError
from k8scdk.kube.schema.model import Schema
from k8scdk.synth.render.coercion_rules import rules_for

KEEP: Any = object()
"""What a resolver returns for a value that it leaves alone."""

Resolver = Callable[[Any, FieldPath, Any], Any]
"""Given an object's construct, a path in it and the value there, returns what to write instead, or `KEEP`."""


def resolve_lazy(owner: Any, path: FieldPath, value: Any) -> Any:
    """Replace a `Lazy` with what it produces."""
    return value.produce() if isinstance(value, Lazy) else KEEP


def resolve_token(owner: Any, path: FieldPath, value: Any) -> Any:
    """Replace an object that has a `resolve()` method with the result."""
    # A Path has one too, which would write the folders of whoever runs the app into the manifest.
    is_token = callable(getattr(value, "resolve", None)) and not isinstance(value, os.PathLike)
    return value.resolve() if is_token else KEEP


def resolve_wrapper(owner: Any, path: FieldPath, wrapper: Any) -> Any:
    """Replace an enum's member, or an object made like cdk8s's `IntOrString`, with the number or string it holds."""
    is_union = hasattr(wrapper, "from_string") and _attribute_count(wrapper) == 1
    holds_scalar = type(getattr(wrapper, "value", None)) in (str, int, float)
    return wrapper.value if holds_scalar and (is_union or isinstance(wrapper, enum.Enum)) else KEEP


def _attribute_count(value: object) -> int:
    slots = [
        member for cls in type(value).__mro__ for member in vars(cls).values() if inspect.ismemberdescriptor(member)
    ]
    return len(getattr(value, "__dict__", ())) + len(slots)


class Resolution:
    """Resolves the values of one object. `secret` keeps the text of users' exceptions out of messages."""

    def __init__(self, owner: Any = None, resolvers: Sequence[Resolver] = (), *, secret: bool = False) -> None:
        self._owner = owner
        self._custom = bool(resolvers)
        self._resolvers = (*resolvers, resolve_lazy, resolve_token, resolve_wrapper)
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
            for resolver in self._resolvers:
                if (replacement := self._guarded(resolver, path, value)) is not KEEP:
                    break
            else:
                return value, False
            value, is_final = _captured(replacement, path)
            if isinstance(first, Lazy) and isinstance(value, StructValues) and value.site and is_ours(value.site[0]):
                # `plus` makes its structs at synth, and each Lazy during the user's call that led to it.
                value.site = lazy_site(first)
        origin = f"the Lazy made at {place_of(lazy_site(first))}" if isinstance(first, Lazy) else "a resolver"
        raise _failure(path, f"replaced {MAX_REPLACEMENTS} times, which is the limit; {origin} is part of a cycle")

    def _guarded(self, resolver: Resolver, path: FieldPath, value: Any) -> Any:
        token = shown_to_resolvers.set(value)
        try:
            return resolver(self._owner, path, value)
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
