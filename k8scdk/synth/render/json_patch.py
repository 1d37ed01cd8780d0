"""JSON Patch (RFC 6902). An operation applies exactly or raises, and no message shows a value."""

from __future__ import annotations

import re
from typing import Any, Self

from k8scdk.base.data import FieldPath, Json, copied, dig, measure, pointer_keys, type_name
from k8scdk.base.limits import MAX_DEPTH, MAX_GROWN_VALUES
from k8scdk.base.places import caller
from k8scdk.base.values.capture import capture
from k8scdk.base.writes import ABSENT, Write
from k8scdk.errors import K8sCdkError, PatchError, did_you_mean, some_of
from k8scdk.kube.schema.model import Schema
from k8scdk.synth.render.coerce import Coercion
from k8scdk.synth.render.conditions import opened_by_none
from k8scdk.synth.render.resolve import Resolution

_POINTER = re.compile(r"(/([^~/]|~[01])*)*")
_INDEX = re.compile(r"0|[1-9][0-9]{0,17}")


class JsonPatch:
    """One operation. Paths are JSON Pointers in wire names, in which `~1` stands for `/` and `~0` for `~`.

    Args:
        operation: The members of the operation, as RFC 6902 names them. The class methods build this for you.
    """

    __slots__ = ("_operation",)

    def __init__(self, operation: dict[str, Any]) -> None:
        for member in operation.keys() & {"from", "path"}:
            _check_pointer(operation[member])
        self._operation = operation

    @classmethod
    def add(cls, path: str, value: Any) -> Self:
        """Set a field, or insert into a list. The index `-` appends.

        Args:
            path: Where the value goes. Its parent must exist.
            value: Plain data, structs or `Lazy` values. `None` is null.
        """
        return cls({"op": "add", "path": path, "value": capture(value)})

    @classmethod
    def remove(cls, path: str) -> Self:
        """Remove a value, which must exist.

        Args:
            path: The field or list item to remove.
        """
        return cls({"op": "remove", "path": path})

    @classmethod
    def replace(cls, path: str, value: Any) -> Self:
        """Replace a value, which must exist.

        Args:
            path: The field or list item to replace.
            value: Plain data, structs or `Lazy` values. `None` is null.
        """
        return cls({"op": "replace", "path": path, "value": capture(value)})

    @classmethod
    def copy(cls, from_: str, path: str) -> Self:
        """Add a copy of the value at `from_`.

        Args:
            from_: The value to copy, which must exist.
            path: Where the copy goes, as for `add`.
        """
        return cls({"op": "copy", "from": from_, "path": path})

    @classmethod
    def move(cls, from_: str, path: str) -> Self:
        """Remove the value at `from_` and add it at `path`.

        Args:
            from_: The value to move, which must exist.
            path: Where it goes, as for `add`, once it has been removed.
        """
        return cls({"op": "move", "from": from_, "path": path})

    @classmethod
    def test(cls, path: str, value: Any) -> Self:
        """Raise unless the value at `path` equals `value`.

        Args:
            path: The value to compare, which must exist.
            value: What it must be. `True` does not equal `1`.
        """
        return cls({"op": "test", "path": path, "value": capture(value)})

    @classmethod
    def apply(cls, document: Any, *ops: JsonPatch) -> Any:
        """Return a patched copy of plain data.

        Args:
            document: The data, which is left unchanged.
            *ops: The operations, in order.
        """
        check_operations(ops)
        try:
            resolution = Resolution()
            result = Coercion(typed=False).run(resolution.value(capture(document)), None)
            for op in ops:
                result, _ = apply_operation(as_plain_json(op, resolution, None), result)
        except K8sCdkError as error:
            raise PatchError(error.message, caller()) from None
        return result

    def __repr__(self) -> str:
        return f"<JsonPatch {describe(self)}>"


def check_operations(ops: tuple[object, ...]) -> None:
    """Refuse arguments that are not operations."""
    for op in ops:
        if not isinstance(op, JsonPatch):
            hint = (
                "unpack it with *" if isinstance(op, list | tuple) else "write JsonPatch.add(path, value) or the like"
            )
            raise K8sCdkError(f"expected a JsonPatch, not a {type(op).__name__}; {hint}", caller())


def _check_pointer(pointer: object) -> None:
    if not isinstance(pointer, str):
        raise PatchError(f"a patch's path is a string such as '/spec/replicas', not {type_name(pointer)}", caller())
    if not _POINTER.fullmatch(pointer):
        start = f"did you mean {'/' + pointer.replace('.', '/')!r}?"
        hint = "write '~' as '~0'" if pointer.startswith("/") else f"it must start with '/'; {start}"
        raise PatchError(f"{pointer!r} is not a JSON Pointer; {hint}", caller())


def describe(op: JsonPatch) -> str:
    """Name an operation without its value, as in `add /spec/replicas`."""
    operation = op._operation
    source = f"{operation['from'] or 'the root'} to " if "from" in operation else ""
    return f"{operation['op']} {source}{operation['path'] or 'the root'}"


def _escaped(key: str | int) -> str:
    return str(key).replace("~", "~0").replace("/", "~1")


def as_plain_json(op: JsonPatch, resolution: Resolution, schema: Schema | None) -> JsonPatch:
    """Return an operation whose value is plain JSON. `schema` is that of the whole object."""
    value = op._operation.get("value")
    is_none = value is None and op._operation["op"] in ("add", "replace")
    if is_none and (found := opened_by_none(pointer_keys(op._operation["path"]))):
        raise PatchError(f"{describe(op)}: the value {'; '.join(found)}")
    if value is None or type(value) in (str, int, bool):
        return op
    keys = tuple(pointer_keys(op._operation["path"]))
    for key in keys:
        schema = schema and (schema.items or schema.step(key))
    try:
        coercion = Coercion(typed=False, judges_nulls=op._operation["op"] != "test", above=keys)
        return JsonPatch(op._operation | {"value": coercion.run(resolution.value(value), schema)})
    except K8sCdkError as error:
        raise PatchError(f"{describe(op)}: in the value: {error.message}") from error


def apply_operation(op: JsonPatch, document: Json) -> tuple[Json, list[Write]]:
    """Apply an operation from `as_plain_json` to a document, in place. Return the root, and what was written."""
    # These take milliseconds to import, and many apps have no JSON patch.
    import jsonpatch
    import jsonpointer

    operation = op._operation
    name = operation["op"]
    # The library indexes into strings as if they were lists, and its messages show values, so the paths come first.
    problem = "from" in operation and _unreachable(operation["from"], document, may_be_new=False)
    if name != "move":  # A move's target is looked up after its source is gone.
        problem = problem or _unreachable(operation["path"], document, may_be_new=name in ("add", "copy"))
    if not problem:
        writes = [_removal(operation.get("from", operation["path"]), document)] if name in ("move", "remove") else []
        try:
            result = jsonpatch.JsonPatch.operations[name](operation).apply(document)
        except (jsonpatch.JsonPatchException, jsonpointer.JsonPointerException, TypeError):
            problem = _refusal(operation, document)
    if problem := problem or _excess(operation, result):
        raise PatchError(f"{describe(op)}: {problem}")
    if name not in ("remove", "test"):
        path, has_later_items = _located(operation["path"], result)
        writes.append(Write(path, copied(dig(result, *path)), shifts=has_later_items and name != "replace"))
    return result, writes


def _removal(pointer: str, document: Json) -> Write:
    path, has_later_items = _located(pointer, document)
    return Write(path, ABSENT, shifts=has_later_items)


def _located(pointer: str, document: Json) -> tuple[FieldPath, bool]:
    """Return the path of a value that exists, with `-` as the last item, and whether a list has more after it."""
    path: FieldPath = ()
    has_later_items = False
    for key in pointer_keys(pointer):
        step = key if isinstance(document, dict) else len(document) - 1 if key == "-" else int(key)
        has_later_items = isinstance(step, int) and step < len(document) - 1
        path, document = (*path, step), document[step]
    return path, has_later_items


def _excess(operation: dict[str, Any], result: Json) -> str | None:
    """Say which limit a result is past, if any. A few copies can double an object's size or depth again and again."""
    values = depth = 0
    if "from" in operation:
        values, _, depth = measure(result)
    elif isinstance(operation.get("value"), dict | list):
        depth = operation["path"].count("/") + measure(operation["value"])[2]
    if depth > MAX_DEPTH:
        return f"the result nests more than {MAX_DEPTH} levels deep, which is the limit"
    if values > MAX_GROWN_VALUES:
        return f"the result holds more than {MAX_GROWN_VALUES:,} values, which is the limit"
    return None


def _refusal(operation: dict[str, Any], document: Json) -> str:
    if operation["op"] == "test":
        return "the value there is not the one tested for; `k8scdk blame` shows what it is and what set it"
    if operation["op"] == "remove":
        return "the whole object cannot be removed; use Overlay(...).remove()"
    if operation["path"].startswith(operation["from"] + "/"):
        return "a value cannot move into itself; move it elsewhere first"
    return _unreachable(operation["path"], document, may_be_new=True) or "the target cannot hold it"


def _unreachable(pointer: str, document: Json, *, may_be_new: bool) -> str | None:
    """Say where a path leaves the document, if it does."""
    keys = pointer_keys(pointer)
    found: FieldPath = ()
    value = document
    for count, key in enumerate(keys, 1):
        is_new = may_be_new and count == len(keys)
        if isinstance(value, dict) and (is_new or key in value):
            value = value.get(key)
        elif isinstance(value, list) and is_new and key in ("-", str(len(value))):
            return None
        elif isinstance(value, list) and _INDEX.fullmatch(key) and int(key) < len(value):
            value = value[int(key)]
        else:
            nearest = "".join(f"/{_escaped(step)}" for step in found)
            advice = _advice(value, nearest, keys[count - 1 :], may_be_new)
            return f"no such path; the nearest that exists is {nearest or 'the root'}, {advice}"
        found = (*found, key)
    return None


def _advice(value: Json, nearest: str, missing: list[str], may_be_new: bool) -> str:
    if isinstance(value, list):
        use = [f"an index from 0 to {len(value) - 1}"] * bool(value) + ["'-' to append"] * may_be_new
        return f"a list of {len(value)}; use {' or '.join(use) or 'add to give it an item'}"
    if not isinstance(value, dict):
        return f"which is of type {type_name(value)} and has nothing inside"
    if "/".join(missing) in value or (len(missing) == 2 and "." in missing[0]):
        return f"and a '/' inside a key is written '~1'; did you mean '{nearest}/{_escaped('/'.join(missing))}'?"
    if len(missing) > 1:
        otherwise = f"add {nearest}/{_escaped(missing[0])} first" if may_be_new else "check the path"
    else:
        otherwise = "use add to set a field that may be absent"
    return f"which has {some_of(value) or 'no keys'}; {did_you_mean(missing[0], value, otherwise)}"
