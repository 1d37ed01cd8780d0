"""How each field of a kind merges. Merge patches, diff and the file for kustomize all use these rules."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property

from k8scdk.base.data import FieldPath, Json, dig
from k8scdk.kube.schema.kinds import Kind
from k8scdk.kube.schema.merging import core_types
from k8scdk.kube.schema.merging.hints import ANY_KEY, MergeHint, hinted_type, key_fields, steps_of
from k8scdk.kube.schema.merging.keys import (
    BY_NAME,
    BY_OBJECT_NAME,
    LIST_TYPE,
    MAP_TYPE,
    ListKey,
    declared_key,
    keyed_by,
    patch_key,
    patch_strategies,
)
from k8scdk.kube.schema.merging.pod_data import looks_like_pod_spec, looks_like_pod_template
from k8scdk.kube.schema.model import Schema
from k8scdk.kube.schema.stored import bundled

_PendingHints = tuple[tuple[tuple[str, ...], MergeHint], ...]
"""Hints, each with the steps that are left of its path."""


class MergeRules:
    """The merge rules for one value. They come from the first of these that has any:

    the user's hint; the markers of the `declared` schema; the `core` type that it refers to, or is a copy of.
    """

    def __init__(
        self,
        declared: Schema | None,
        core: Schema | None = None,
        hints: _PendingHints = (),
        *,
        field: str = "",
        in_builtin: bool = False,
        hinted: bool = False,
    ) -> None:
        self.declared = declared
        self.field = field
        self.hints = hints
        self._own_hints = [hint for steps, hint in reversed(hints) if not steps]
        self.is_hinted_atomic = next(
            (hint.map_type == "atomic" or hint.list_type == "atomic" for hint in self._own_hints), False
        )
        """True if the user's hint says that a patch replaces the value."""
        self._hinted_type = next(filter(None, map(hinted_type, self._own_hints)), None)
        self._inherited = core
        self.in_builtin = in_builtin or (declared is not None and core_types.is_builtin(declared))
        """True inside built-in types, where kubectl obeys patch strategies and ignores list and map types."""
        self.hinted = hinted or self._hinted_type is not None
        """True inside a field whose built-in type was stated, as by a merge hint. It wins over the CRD's markers."""
        self._children: dict[str | int, MergeRules] = {}
        self._as_types: dict[str, MergeRules] = {}

    @classmethod
    def of(cls, kind: Kind | None, hints: Iterable[MergeHint] = ()) -> MergeRules:
        """Return the rules for a whole object. Even one of an unknown kind has ObjectMeta."""
        schema = kind.schema if kind else Schema({}, bundled().definitions, root=True)
        if pending := tuple((steps_of(hint), hint) for hint in hints):
            return cls(schema, hints=pending)
        # Recognising copies of built-in types is slow, so each kind's rules are worked out once.
        if cls not in schema.memo:
            schema.memo[cls] = cls(schema)
        rules: MergeRules = schema.memo[cls]
        return rules

    @cached_property
    def core(self) -> Schema | None:
        """The built-in schema whose rules the value inherits, if there is one."""
        declared, core = self.declared, self._hinted_type or self._inherited
        if declared is None or (core and (self.hinted or _compatible(declared, core))):
            return core
        if core_types.is_builtin(declared):
            # A schema file that is kept by hand may hold its own copy of the type, without the merge keys.
            return core_types.builtin(str(declared.name)) if str(declared.name) in bundled().definitions else None
        if self.in_builtin:
            return None
        if declared.items and core_types.is_builtin(declared.items):
            return core_types.list_of(declared.items)
        return core_types.core_list(declared, self.field) or core_types.core_object(declared)

    @property
    def type(self) -> str | None:
        """The JSON type that the value should have, if it is known."""
        schemas = (self.declared, None if self._hinted_type else self.core)
        return next((schema.type for schema in schemas if schema and schema.type), None)

    def step(self, key: str | int) -> MergeRules:
        """Return the rules for one field, map value or list item."""
        key = key if isinstance(key, str) else 0
        if key not in self._children:
            if isinstance(key, str):
                hints = tuple((steps[1:], hint) for steps, hint in self.hints if steps and steps[0] in (key, ANY_KEY))
                core = self.core.step(key) if self.core else None
            else:
                hints = tuple((steps, hint) for steps, hint in self.hints if steps)
                core = self._hinted_type or (self.core.items if self.core else None)
            self._children[key] = MergeRules(
                self.declared.step(key) if self.declared else None,
                core,
                hints,
                field=key if isinstance(key, str) else self.field,
                in_builtin=self.in_builtin,
                hinted=self.hinted,
            )
        return self._children[key]

    @cached_property
    def is_open(self) -> bool:
        """Tell whether a map may hold fields of which the schema says nothing."""
        declared = self.declared
        return declared is None or declared.open or not (declared.properties or declared.additional)

    @cached_property
    def is_container(self) -> bool:
        """Tell whether the schema or a hint says that a map is a container."""
        if self.core is not None:
            return core_types.describes_container(self.core)
        return self.declared is not None and core_types.describes_container(self.declared)

    @property
    def may_be_nameless(self) -> bool:
        """Tell whether a map is a container whose schema, unlike a Pod's, does not require a name."""
        return not self.in_builtin and self.is_container and not (self.declared and "name" in self.declared.required)

    def for_data(self, *maps: Json) -> MergeRules:
        """Return the rules for a map. Where the schema is open, they are a pod's if one of `maps` looks like one."""
        if self.in_builtin or self.core is not None:
            return self
        if self.is_open and any(looks_like_pod_spec(one, self.field) for one in maps):
            return self._as_type(core_types.POD_SPEC)
        if any(looks_like_pod_template(one, self.field) for one in maps) and self.step("spec").is_open:
            return self._as_type(core_types.POD_TEMPLATE)
        return self

    def as_container(self) -> MergeRules:
        """Return the rules for a container that merges as in a Pod, even where its CRD marks `env` atomic."""
        return self if self.in_builtin else self._as_type(core_types.CONTAINER, hinted=True)

    def _as_type(self, name: str, *, hinted: bool = False) -> MergeRules:
        if name not in self._as_types:
            core, hinted = core_types.builtin(name), hinted or self.hinted
            self._as_types[name] = MergeRules(self.declared, core, self.hints, field=self.field, hinted=hinted)
        return self._as_types[name]

    def at(self, path: FieldPath, value: Json) -> MergeRules:
        """Return the rules for the part of `value` at a path."""
        rules = self
        for key in path:
            value = dig(value, key)
            rules = rules.step(key).for_data(value)
        return rules

    @cached_property
    def _list_rules(self) -> list[ListKey | None]:
        """Each source's rule for a list, in order of precedence: its key, or `None` for "replace it"."""
        declared, items = self.declared, self.declared.items if self.declared else None
        hints = [hint for hint in self._own_hints if hint.key or hint.list_type]
        from_hints = [None if hint.list_type == "atomic" else keyed_by(key_fields(hint), items) for hint in hints]
        from_schema: list[ListKey | None] = []
        if declared and (patch_key(declared) or _says_replace(declared)):
            from_schema = [patch_key(declared)]
        elif declared and LIST_TYPE in declared.raw and not self.in_builtin:
            from_schema = [declared_key(declared)]
        core = core_types.list_of(self._hinted_type) if self._hinted_type else self.core
        inherited = [patch_key(core)] if core and core.type == "array" else []
        return from_hints + inherited + from_schema if self.hinted else from_hints + from_schema + inherited

    @property
    def list_key(self) -> ListKey | None:
        """What a list's items are matched on, or `None` if a patch replaces the list."""
        return next(iter(self._list_rules), None)

    @cached_property
    def presumed_keys(self) -> list[ListKey]:
        """The keys to try on a list that has no `list_key`: that of the built-in list which it copies, or a name.

        A CRD's `atomic` does not count. It settles who owns the list on the server, and obeying it would lose items.
        """
        if self.is_hinted_atomic or self.is_replaced_by_kubectl:
            return []
        copied = [key for key in self._list_rules if key and key.fields]
        known = self.declared.items.properties if self.declared and self.declared.items else {}
        # A volume may be mounted twice, so a mount's name does not tell it from a new one.
        if self.field == "volumeMounts" and (not known or "mountPath" in known):
            copied.append(ListKey(("mountPath",)))
        return [*copied, BY_NAME, BY_OBJECT_NAME]

    def presumed_key(self, *lists: Sequence[Json]) -> ListKey | None:
        """Return the first of `presumed_keys` that tells the items of each list apart."""
        return next((key for key in self.presumed_keys if all(map(key.tells_apart, lists))), None)

    @cached_property
    def is_replaced_by_kubectl(self) -> bool:
        """Tell whether a list is, or copies, a built-in one that has no merge key, such as `tolerations`."""
        if self._hinted_type:
            return self.list_key is None
        if self.core and self.core.type == "array":
            return patch_key(self.core) is None
        items = self.declared.items if self.declared else None
        return items is not None and (self.in_builtin or core_types.is_replaced_in_a_pod(items, self.field))

    @cached_property
    def replaces_map(self) -> bool:
        """Tell whether a patch's map takes the place of the base's: a hint asks for it, or kubectl does so too."""
        if not self.hints:
            return _says_replace(self.declared if self.in_builtin else self.core)
        is_atomic = self.declared is not None and self.declared.raw.get(MAP_TYPE) == "atomic"
        return self.is_hinted_atomic and (is_atomic or self._own_hints[0].map_type is not None)


def _says_replace(schema: Schema | None) -> bool:
    return schema is not None and "replace" in patch_strategies(schema)


def _compatible(declared: Schema, core: Schema) -> bool:
    """Tell whether a field can be the core type's field of the same name. One that is left open can."""
    if core_types.is_builtin(declared):
        return declared.name == core.name
    pairs = [(declared, core), (declared.items, core.items)]
    return all(own.type in (None, theirs.type) for own, theirs in pairs if own and theirs)
