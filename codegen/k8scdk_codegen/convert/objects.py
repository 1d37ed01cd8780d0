"""The statements that make one object."""

from __future__ import annotations

import itertools
import keyword
from collections.abc import Iterator

import jsonpointer

from k8scdk.base.data import Manifest, dig, format_path
from k8scdk.base.identity import title
from k8scdk.base.yaml.reader import Document
from k8scdk.errors import warn
from k8scdk_codegen.convert import syntax
from k8scdk_codegen.convert.fitting import Correction, split
from k8scdk_codegen.convert.library import BindingsModule, Library
from k8scdk_codegen.convert.namespace import NamePool, Pool, identifier, shortened, words
from k8scdk_codegen.convert.subclasses import ObjectCall
from k8scdk_codegen.convert.syntax import Code, Statement
from k8scdk_codegen.convert.values import Values, takes
from k8scdk_codegen.literals import escaped

_LONGEST_ID = 68
_CONSTRUCT_ARGUMENTS = ("self", "scope", "id", "api_version", "__debug__")
_CONSTRUCT_MEMBERS = ("node", "is_construct", "to_string", "with_")


def name_of(manifest: Manifest) -> str:
    """Return an object's name, or the prefix of the one that the server gives it, or else ''."""
    name = dig(manifest, "metadata", "name") or dig(manifest, "metadata", "generateName")
    return name if isinstance(name, str) else ""


class ObjectWriter:
    """Writes the objects of one class. `own_name` is a name that the class already stands for, so ids leave it out."""

    def __init__(self, names: NamePool, library: Library, own_name: str = "") -> None:
        self._names = names
        self._library = library
        self._own_words = words(own_name)
        self.ids = Pool("-")
        self.variables = Pool("_", _CONSTRUCT_MEMBERS, names.pool)

    def statements(self, manifest: Manifest, document: Document, holder: str | None) -> tuple[list[Statement], str]:
        """Return the statements, and the variable if the object gets one.

        `document` is where the manifest came from, for warnings. `holder` is `"self."` to keep the object in an
        attribute, `""` to keep it in a variable, and `None` if only its own patches may need it.
        """
        name, kind = name_of(manifest), manifest["kind"]
        values = Values(self._names, self._library, name or kind)
        module = self._library.find(manifest["apiVersion"], kind)
        function, keywords, patches = self._typed(manifest, module, values) if module else self._raw(manifest, values)
        for patch in patches:
            if patch.fault:
                subject = escaped(title(document.value))
                message = f"{subject}: {format_path(patch.path)} is written as a patch, since {patch.fault}"
                warn(message, document.place_of(patch.path))
        about = words(name)
        if about[: len(self._own_words)] == self._own_words:
            about = about[len(self._own_words) :]
        id = self.ids.take(shortened(words(*about, "".join(words(kind))) or ["object"], "-", _LONGEST_ID))
        variable = ""
        if patches or holder is not None:
            room = syntax.room_for_target(f"{holder or ''}{function}(", syntax.BODY_DEPTH)
            wanted = shortened(words(*about, kind), "_", room)
            variable = self.variables.take(identifier(wanted, "object_"))
        target = variable and (holder or "") + variable
        call = syntax.call(function, "self", syntax.string(id), keywords=keywords)
        note = f"{manifest['apiVersion']} {kind} has no bindings; see `k8scdk import`."
        return [
            *([] if module else [syntax.comment(note)]),
            Statement(ObjectCall(call.opening, call.items, call.closing, words(name, kind)), target),
            *self._patching(target, patches, values, checked=module is not None),
        ], variable

    def _typed(
        self, manifest: Manifest, module: BindingsModule, values: Values
    ) -> tuple[str, list[tuple[str, Code]], list[Correction]]:
        kind = module.kinds.find(manifest["apiVersion"], manifest["kind"])
        constructor = module.plan.kind_call(manifest["apiVersion"], manifest["kind"])
        assert kind and constructor
        arguments, patches = split(manifest, kind.schema, lambda key: takes(constructor, [key], kind.schema))
        function = f"{self._names.module(module.package)}.{constructor.name}"
        return function, values.keywords(constructor, arguments, kind.schema, module), patches

    def _raw(self, manifest: Manifest, values: Values) -> tuple[str, list[tuple[str, Code]], list[Correction]]:
        arguments, patches = split(manifest, None, _is_raw_keyword)
        metadata = {"metadata": arguments["metadata"]} if "metadata" in arguments else {}
        arguments = {"api_version": manifest["apiVersion"], "kind": manifest["kind"], **metadata, **arguments}
        keywords = [(key, values.code(value, None, None, key)) for key, value in arguments.items()]
        return "ApiObject", keywords, patches

    def _patching(
        self, variable: str, patches: list[Correction], values: Values, *, checked: bool
    ) -> Iterator[Statement]:
        for fault, group in itertools.groupby(patches, lambda patch: patch.fault):
            if fault:
                yield syntax.comment(fault[0].upper() + fault[1:] + ("" if fault.endswith("?") else "."))
            operations = [self._operation(patch, values) for patch in group]
            flag = [("allow_off_schema", "True")] if fault or not checked else []
            yield Statement(syntax.call(f"{variable}.add_json_patch", *operations, keywords=flag))

    def _operation(self, patch: Correction, values: Values) -> Code:
        pointer = syntax.string("".join(f"/{jsonpointer.escape(str(step))}" for step in patch.path))
        if patch.removes:
            return syntax.call("JsonPatch.remove", pointer)
        return syntax.call("JsonPatch.add", pointer, values.code(patch.value, None, None, str(patch.path[-1])))


def _is_raw_keyword(key: str) -> bool:
    return key.isascii() and key.isidentifier() and not keyword.iskeyword(key) and key not in _CONSTRUCT_ARGUMENTS
