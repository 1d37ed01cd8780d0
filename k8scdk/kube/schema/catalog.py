"""`Schemas`: the kinds that an app or a command knows, looked up by API version and name."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from k8scdk.base.data import dig
from k8scdk.base.identity import split_api_version
from k8scdk.base.places import caller
from k8scdk.errors import K8sCdkError
from k8scdk.kube.schema import stored
from k8scdk.kube.schema.kinds import Kind, KindFacts, KindSet

if TYPE_CHECKING:
    from k8scdk.kube.schema.merging.hints import MergeHint
    from k8scdk.kube.schema.merging.rules import MergeRules


class Schemas:
    """An immutable set of kinds: the built-in ones, and those of other sources, which take precedence.

    `Schemas()` holds the built-in kinds alone, and `Schemas.load` adds those in files.

    Args:
        sources: Kinds that are already read, of which an earlier set wins over a later one. By default, none.
        hints: How lists merge where a schema does not say. By default, none.
    """

    def __init__(self, sources: Iterable[KindSet] = (), hints: Iterable[MergeHint] = ()) -> None:
        self._sources = tuple(sources)
        self.hints = tuple(hints)
        self._rules: dict[tuple[str, str, Kind | None], MergeRules] = {}

    def __getstate__(self) -> dict[str, object]:
        """Leave the cached merge rules out of a pickle, which is how an app sends its schemas to `diff`."""
        return vars(self) | {"_rules": {}}

    @classmethod
    def load(cls, *paths: str | os.PathLike[str]) -> Schemas:
        """Return the built-in kinds, plus the CRDs, OpenAPI documents and bindings in files and folders.

        Args:
            paths: The files and folders. A later one wins over an earlier one.
        """
        # Imported late: it loads PyYAML, which a plain synth does not need.
        from k8scdk.kube.schema.read.files import read_kinds

        return cls(reversed([source for path in paths for source in read_kinds(path)]))

    def over(self, other: Schemas) -> Schemas:
        """Return the union of two sets.

        Args:
            other: The set that yields to this one where both have a kind.
        """
        return Schemas((*self._sources, *other._sources), (*other.hints, *self.hints))

    def with_hints(self, hints: Iterable[MergeHint]) -> Schemas:
        """Return these schemas with more merge hints.

        Args:
            hints: The hints to add. A later one wins over an earlier one for the same field.
        """
        added = tuple(hints)
        for hint in added:
            self._check_hint(hint)
        earlier = [hint for hint in self.hints if hint not in added]
        return Schemas(self._sources, (*earlier, *added)) if added else self

    def _check_hint(self, hint: MergeHint) -> None:
        # Imported late: an app without merge hints does not pay for loading this.
        from k8scdk.kube.schema.merging.hints import MergeHint, check_hint, is_for

        if not isinstance(hint, MergeHint):
            raise K8sCdkError("write a merge hint as MergeHint(kind=..., path=..., key=...)", caller())
        versions = (self.find(one.api_version, one.kind) for one in self if is_for(hint, one.api_version, one.kind))
        check_hint(hint, [kind for kind in versions if kind])

    def merge_rules(self, api_version: str, name: str, kind: Kind | None) -> MergeRules:
        """Return how an object merges.

        Args:
            api_version: The object's `apiVersion`.
            name: The object's `kind`.
            kind: Holds its schema, which may come from bindings outside this set. `None` if that is unknown.
        """
        key = (api_version, name, kind)
        if key not in self._rules:
            # Imported late: an app without merge patches does not pay for loading these.
            from k8scdk.kube.schema.merging.hints import check_hint, is_for
            from k8scdk.kube.schema.merging.rules import MergeRules

            hints = [hint for hint in self.hints if is_for(hint, api_version, name)]
            if kind and not self.versions(api_version, name):
                for hint in hints:
                    check_hint(hint, [kind])
            self._rules[key] = MergeRules.of(kind, hints)
        return self._rules[key]

    def find(self, api_version: str, kind: str) -> Kind | None:
        """Return one version of a kind, if it is known.

        Args:
            api_version: The group and version, as in `apps/v1`.
            kind: The kind's name, as in `Deployment`.
        """
        for source in self._sources:
            if found := source.find(api_version, kind):
                return found
        return stored.bundled().find(api_version, kind)

    def kind_of(self, manifest: object) -> Kind | None:
        """Return the kind that a manifest names, if it is known.

        Args:
            manifest: One object, as plain data.
        """
        api_version, kind = dig(manifest, "apiVersion"), dig(manifest, "kind")
        return self.find(api_version, kind) if isinstance(api_version, str) and isinstance(kind, str) else None

    def __iter__(self) -> Iterator[KindFacts]:
        """Yield each known version of each kind once, without reading its schema."""
        known: dict[tuple[str, str], KindFacts] = {}
        for source in (stored.bundled(), *reversed(self._sources)):
            known |= source.facts
        return iter(known.values())

    def versions(self, api_version: str, kind: str) -> list[KindFacts]:
        """Return the known versions of a kind.

        Args:
            api_version: Any version of the kind's group, as in `apps/v1`. Only the group counts.
            kind: The kind's name, as in `Deployment`.
        """
        group = split_api_version(api_version)[0]
        return [facts for facts in self if facts.kind == kind and facts.group == group]


def given_schemas(schemas: Schemas | None) -> Schemas:
    """Return the `schemas` argument of a public function, or the built-in kinds if it was left out."""
    if not isinstance(schemas, Schemas | None):
        problem = f"schemas must be a Schemas, not {type(schemas).__name__}"
        raise K8sCdkError(f"{problem}; pass Schemas.load(...), with the files or folders of the CRDs", caller())
    return schemas or Schemas()
