"""A construct's place in the tree."""

from __future__ import annotations

import enum
import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar

from k8scdk.base.places import Site, caller, outer_sites, place_of, site_at, user_frame, user_places
from k8scdk.base.values.struct import Struct, wire
from k8scdk.errors import K8sCdkError, Place, did_you_mean, some_of
from k8scdk.synth.constructs.context import Context
from k8scdk.synth.constructs.dependable import check_dependable, roots_of
from k8scdk.synth.constructs.protocols import IConstruct, IDependable, IMixin, IValidation


class ConstructOrder(enum.Enum):
    """Whether a construct comes before or after its children."""

    PREORDER = "PREORDER"
    POSTORDER = "POSTORDER"


class MetadataEntry(Struct):
    """A note on a node. It is not part of any manifest.

    Args:
        data: The note.
        type: What kind of note it is.
        trace: The calls that added it, innermost first. By default, none.
    """

    data: Any = wire("data")
    type: str = wire("type")
    trace: Sequence[str] | None = wire("trace", default=None)


class MetadataOptions(Struct):
    """The keyword arguments of `Node.add_metadata`, as a struct. They mean the same and have the same defaults."""

    stack_trace: bool | None = wire("stackTrace", default=None)
    stack_trace_override: Sequence[str] | None = wire("stackTraceOverride", default=None)
    trace_from_function: Any = wire("traceFromFunction", default=None)


def numbers_first(key: str) -> int:
    """Sort as JavaScript orders an object's keys. cdk8s keeps children in one, so this decides document order."""
    if key.isascii() and key.isdigit() and len(key) <= 10 and str(number := int(key)) == key:
        return min(number, 2**32 - 1)
    return 2**32 - 1


def _clean(id: str) -> str:
    return id.replace("/", "--").replace("\n", "--")


class _Extras:
    """What most nodes never use."""

    def __init__(self) -> None:
        self.context = Context()
        self.metadata: list[MetadataEntry] = []
        self.validations: list[IValidation] = []
        self.default_child: IConstruct | None = None
        self.on_change: Callable[[str, str], None] | None = None


class Node:
    """The tree's side of a construct, as `construct.node`: its id, children, context, dependencies and validations.

    Args:
        host: The construct that the node belongs to.
        scope: The construct above it, or `None` for the root.
        id: Its name in that scope. A `/` or a line break in it becomes `--`.
    """

    __slots__ = (
        "_callers",
        "_children",
        "_dependencies",
        "_extras",
        "_host",
        "_locked",
        "_root",
        "_site",
        "id",
        "path",
        "scope",
    )

    PATH_SEP: ClassVar[str] = "/"

    def __init__(self, host: IConstruct, scope: IConstruct | None, id: str) -> None:
        if not isinstance(id, str) or (scope is not None and not id):
            raise K8sCdkError(f"{type(host).__name__} needs an id, a non-empty string, after its scope", caller())
        self._host = host
        frame = user_frame()
        self._site: Site | Place = site_at(frame)
        self._callers = outer_sites(frame)
        self._children: dict[str, IConstruct] | None = None
        self._dependencies: dict[int, IDependable] | None = None
        self._extras: _Extras | None = None
        self._locked = False
        self._root = self
        self.scope = scope
        self.id = self.path = _clean(id)
        if scope is not None:
            parent = getattr(scope, "node", None)
            if not isinstance(parent, Node):
                raise K8sCdkError(
                    f"the scope of {id!r} is a {type(scope).__name__} with no place in the tree;"
                    " pass a construct first, and call super().__init__(scope, id) before adding to self",
                    caller(),
                )
            parent._adopt(self)
            self._root = parent._root
            if parent.path:
                self.path = f"{parent.path}/{self.id}"

    def _adopt(self, child: Node) -> None:
        if self.locked:
            raise K8sCdkError(
                f"cannot add {child.id!r} to {self._title}, which is locked or being synthesized; create it earlier",
                caller(),
            )
        if self._children is None:
            self._children = {}
        elif child.id in self._children:
            raise self._repeated_id(self._children[child.id].node, child)
        self._children[child.id] = child._host

    def _repeated_id(self, first: Node, second: Node) -> K8sCdkError:
        message = (
            f"{self._title} already has a child {second.id!r}, made at {place_of(first._site)}; give each its own id"
        )
        if place_of(first._site) == place_of(second._site):
            # One helper made both, so the calls of that helper are what tells them apart.
            for name, node in (("the first", first), ("this one", second)):
                if callers := user_places(node._callers):
                    message += f"\n  {name} was called from {', from '.join(map(str, callers))}"
        return K8sCdkError(message, caller())

    def _note_change(self, verb: str) -> None:
        if (extras := self._root._extras) and extras.on_change:
            extras.on_change(self._title, verb)

    @property
    def _title(self) -> str:
        return self.path or "the app"

    @property
    def _own(self) -> _Extras:
        if self._extras is None:
            self._extras = _Extras()
        return self._extras

    @classmethod
    def of(cls, construct: IConstruct) -> Node:
        """Return a construct's node.

        Args:
            construct: Any construct.
        """
        return construct.node

    @property
    def scopes(self) -> list[IConstruct]:
        """Every construct from the root down to this one."""
        found = [self._host]
        scope = self.scope
        while scope is not None:
            found.append(scope)
            scope = scope.node.scope
        return found[::-1]

    @property
    def root(self) -> IConstruct:
        """The top of the tree."""
        return self._root._host

    @property
    def addr(self) -> str:
        """A hash of the path. Ids called `Default` are left out, so that wrapping a construct can keep its names."""
        ids = (self.path if self._root.id or self is self._root else f"/{self.path}").split("/")
        if "Default" in ids:
            ids = [id for id in ids if id != "Default"]
        text = "\n".join([*ids, ""])
        return "c8" + hashlib.sha1(text.encode(errors="replace"), usedforsecurity=False).hexdigest()

    @property
    def children(self) -> list[IConstruct]:
        """The direct children, in the order made. As in cdk8s, ids that are whole numbers come first, by value."""
        children = self._children
        if not children:
            return []
        if any(map(str.isdigit, children)):
            return [children[id] for id in sorted(children, key=numbers_first)]
        return list(children.values())

    def try_find_child(self, id: str) -> IConstruct | None:
        """Return a direct child, or `None`.

        Args:
            id: The child's id.
        """
        return self._children.get(_clean(id)) if self._children else None

    def find_child(self, id: str) -> IConstruct:
        """Return a direct child.

        Args:
            id: The child's id.
        """
        child = self.try_find_child(id)
        if child is None:
            known = self._children or ()
            hint = did_you_mean(id, known, f"its children are {some_of(known)}" if known else "it has none")
            raise K8sCdkError(f"{self._title} has no child {id!r}; {hint}", caller())
        return child

    def try_remove_child(self, child_name: str) -> bool:
        """Remove a direct child, and tell whether there was one.

        Args:
            child_name: The child's id.
        """
        child = (self._children or {}).pop(_clean(child_name), None)
        if child is not None:
            child.node._note_change("removed")
        return child is not None

    def find_all(self, order: ConstructOrder | None = None) -> list[IConstruct]:
        """Return this construct and all below it.

        Args:
            order: Whether a construct comes before or after its children. By default, before.
        """
        postorder = order is ConstructOrder.POSTORDER
        found, stack = [], [self._host]
        while stack:
            construct = stack.pop()
            found.append(construct)
            node = construct.node
            if node._children:
                stack += node.children if postorder else reversed(node.children)
        return found[::-1] if postorder else found

    @property
    def default_child(self) -> IConstruct | None:
        """The child that was set here, or else the one called `Default` or `Resource`."""
        if self._extras and self._extras.default_child is not None:
            return self._extras.default_child
        default, resource = self.try_find_child("Default"), self.try_find_child("Resource")
        if default is not None and resource is not None:
            raise K8sCdkError(
                f"{self._title} has both a 'Default' and a 'Resource' child; set node.default_child", caller()
            )
        return resource if default is None else default

    @default_child.setter
    def default_child(self, value: IConstruct | None) -> None:
        self._own.default_child = value

    def set_context(self, key: str, value: Any) -> None:
        """Set a value for this construct and all below it. On the app, `synth -c` wins over this.

        Args:
            key: The value's name.
            value: Any value. `None` leaves the key unset.
        """
        if self._children:
            raise K8sCdkError(
                f"{self._title} already has children, which could not see {key!r}; set context before adding any",
                caller(),
            )
        self._own.context.values[key] = value

    def _context_keys(self) -> list[str]:
        return list(dict.fromkeys(key for context in reversed(contexts_of(self)) for key in context.names()))

    def get_all_context(self, defaults: Mapping[Any, Any] | None = None) -> Any:
        """Return every value that this construct sees.

        Args:
            defaults: Values for the keys that are not set. By default, none.
        """
        return {**(defaults or {}), **{key: self.try_get_context(key) for key in self._context_keys()}}

    def try_get_context(self, key: str) -> Any:
        """Return the nearest value for a key, or `None`.

        Args:
            key: The value's name.
        """
        return next((value for context in contexts_of(self) if (value := context.read(key)) is not None), None)

    def get_context(self, key: str) -> Any:
        """Return the nearest value for a key.

        Args:
            key: The value's name.
        """
        if (value := self.try_get_context(key)) is None:
            hint = did_you_mean(key, self._context_keys(), self._root._own.context.advice(key))
            raise K8sCdkError(f"{self._title} has no context value {key!r}; {hint}", caller())
        return value

    @property
    def metadata(self) -> list[MetadataEntry]:
        """The notes on this node."""
        return list(self._extras.metadata) if self._extras else []

    def add_metadata(
        self,
        type: str,
        data: Any,
        *,
        stack_trace: bool | None = None,
        stack_trace_override: Sequence[str] | None = None,
        trace_from_function: Any = None,
    ) -> None:
        """Attach a note, unless `data` is `None`. A trace starts at the caller of `trace_from_function`.

        Args:
            type: What kind of note it is.
            data: The note.
            stack_trace: Record the calls that led here. Off by default.
            stack_trace_override: Lines to record in place of those calls. By default, none.
            trace_from_function: A function whose frame and inner frames are left out of the trace. By default, none.
        """
        if data is not None:
            trace = list(stack_trace_override or (_trace(trace_from_function) if stack_trace else ()))
            self._own.metadata.append(MetadataEntry(type=type, data=data, trace=trace or None))

    def add_dependency(self, *deps: IDependable) -> None:
        """Have everything under `deps` written before everything under this construct.

        Args:
            *deps: Constructs, or groups of them.
        """
        check_dependable(deps)
        self._note_change("given a dependency")
        if self._dependencies is None:
            self._dependencies = {}
        self._dependencies.update(zip(map(id, deps), deps, strict=True))

    def remove_dependency(self, *deps: IDependable) -> None:
        """Undo `add_dependency`.

        Args:
            *deps: Constructs, or groups of them.
        """
        self._note_change("freed of a dependency")
        for dependency in deps:
            (self._dependencies or {}).pop(id(dependency), None)

    @property
    def dependencies(self) -> list[IConstruct]:
        """The constructs that this one was told to depend on."""
        return roots_of(self._dependencies.values()) if self._dependencies else []

    def add_validation(self, validation: IValidation) -> None:
        """Add a check that runs before synth.

        Args:
            validation: An object whose `validate()` returns a message for each fault.
        """
        if not callable(getattr(validation, "validate", None)):
            raise K8sCdkError("a validation needs a validate() method that returns a list of messages", caller())
        self._note_change("given a validation")
        self._own.validations.append(validation)

    def validate(self) -> list[str]:
        """Run this node's own checks and return their messages."""
        if self._extras is None:
            return []
        return [message for check in self._extras.validations for message in _messages(check.validate())]

    def lock(self) -> None:
        """Refuse new constructs here and below."""
        self._locked = True

    @property
    def locked(self) -> bool:
        """Whether this node or one above it is locked."""
        node = self
        while not node._locked and node.scope is not None:
            node = node.scope.node
        return node._locked

    def with_(self, *mixins: IMixin) -> IConstruct:
        """Apply mixins, in order, to the constructs now here and below. Return this construct.

        Args:
            *mixins: Objects with `supports` and `apply_to` methods.
        """
        constructs = self.find_all()
        for mixin in mixins:
            for construct in constructs:
                if mixin.supports(construct):
                    mixin.apply_to(construct)
        return self._host


# What the rest of k8scdk needs from a node. These are no methods, since every method of `Node` is public for good.


def host_of(node: Node) -> IConstruct:
    """Return the construct that a node belongs to."""
    return node._host


def site_of(node: Node) -> Site | Place:
    """Return where the user made a node's construct."""
    return node._site


def set_site(node: Node, place: Place) -> None:
    """Let messages about a construct point at a line of the file that it was read from."""
    node._site = place


def use_context(node: Node, context: Context) -> None:
    """Replace the object that holds a node's context."""
    node._own.context = context


def contexts_of(node: Node) -> list[Context]:
    """Return the context of a node and of each node above it, nearest first. The root always has one."""
    above = [scope.node._extras for scope in reversed(node.scopes[1:])]
    return [*(extras.context for extras in above if extras), node._root._own.context]


def watch_tree(node: Node, on_change: Callable[[str, str], None]) -> None:
    """Have a function told of changes to existing nodes of a tree, with the path and what was done."""
    node._root._own.on_change = on_change


def has_children(node: Node) -> bool:
    """Tell whether a node has children, without listing them."""
    return bool(node._children)


@contextmanager
def locked_tree(node: Node) -> Iterator[None]:
    """Refuse new constructs anywhere in a node's tree, for the length of a block."""
    root = node._root
    was_locked, root._locked = root._locked, True
    try:
        yield
    finally:
        root._locked = was_locked


def _messages(result: Iterable[str] | None) -> Iterable[str]:
    return [result] if isinstance(result, str) and result else result or ()


def _trace(skipped: Any) -> list[str]:
    frames = []
    frame: Any = user_frame()
    while frame:
        frames.append(f"{frame.f_code.co_name} ({Place(frame.f_code.co_filename, frame.f_lineno)})")
        if frame.f_code is getattr(skipped, "__code__", None):
            frames.clear()
        frame = frame.f_back
    return frames
