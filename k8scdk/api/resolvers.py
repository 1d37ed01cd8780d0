"""Resolvers as an app writes them: objects that are shown each value of each object, and may replace it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

from k8scdk.base.data import FieldPath
from k8scdk.synth.render.resolve import KEEP, Resolver, resolve_lazy, resolve_token, resolve_wrapper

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


class _StandardResolver:
    _replace: Resolver

    def resolve(self, context: ResolutionContext) -> None:
        """Replace the value, if it is of the kind that this class describes.

        Args:
            context: The value, and where it is.
        """
        if (replacement := self._replace(context.obj, tuple(context.key), context.value)) is not KEEP:
            context.replace_value(replacement)


class LazyResolver(_StandardResolver):
    """Replaces a `Lazy` with what it produces."""

    _replace = staticmethod(resolve_lazy)


class ImplicitTokenResolver(_StandardResolver):
    """Replaces an object that has a `resolve()` method with the result."""

    _replace = staticmethod(resolve_token)


class NumberStringUnionResolver(_StandardResolver):
    """Replaces a wrapper, such as `IntOrString`, with the number or string in its `value`.

    An object that holds anything else, such as a unit, is no wrapper and is left alone.
    """

    _replace = staticmethod(resolve_wrapper)


STANDARD_RESOLVERS: tuple[IResolver, ...] = (LazyResolver(), ImplicitTokenResolver(), NumberStringUnionResolver())


def as_function(resolver: IResolver) -> Resolver:
    """Return an app's resolver in the form that the pipeline calls."""

    def replace(owner: ApiObject, path: FieldPath, value: Any) -> Any:
        context = ResolutionContext(owner, [str(step) for step in path], value)
        resolver.resolve(context)
        return context.replaced_value if context.replaced else KEEP

    return replace
