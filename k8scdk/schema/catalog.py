"""`Schemas`: every kind that k8scdk knows for one job."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator

from k8scdk.data import dig
from k8scdk.schema import stored
from k8scdk.schema.kinds import Kind, KindFacts, KindSet, split_api_version


class Schemas:
    """The built-in kinds, under any number of other sources. It never changes."""

    def __init__(self, sources: Iterable[KindSet] = ()) -> None:
        self._sources = tuple(sources)

    @classmethod
    def load(cls, *paths: str | os.PathLike[str]) -> Schemas:
        """Return the built-in kinds, plus the CRDs, OpenAPI documents and bindings in files and folders.

        A later path wins over an earlier one.
        """
        from k8scdk.schema.files import read_kinds

        return cls(reversed([source for path in paths for source in read_kinds(path)]))

    def over(self, other: Schemas) -> Schemas:
        """Return both, with these winning where a kind is in each."""
        return Schemas((*self._sources, *other._sources))

    def find(self, api_version: str, kind: str) -> Kind | None:
        """Return one version of a kind, if it is known."""
        for source in self._sources:
            if found := source.find(api_version, kind):
                return found
        return stored.bundled().find(api_version, kind)

    def kind_of(self, manifest: object) -> Kind | None:
        """Return the kind that a manifest names, if it is known."""
        api_version, kind = dig(manifest, "apiVersion"), dig(manifest, "kind")
        return self.find(api_version, kind) if isinstance(api_version, str) and isinstance(kind, str) else None

    def __iter__(self) -> Iterator[KindFacts]:
        """Yield each known version of each kind once, without reading its schema."""
        known: dict[tuple[str, str], KindFacts] = {}
        for source in (stored.bundled(), *reversed(self._sources)):
            known |= source.facts
        return iter(known.values())

    def versions(self, api_version: str, kind: str) -> list[KindFacts]:
        """Return the known versions of a kind in the same group."""
        group = split_api_version(api_version)[0]
        return [facts for facts in self if facts.kind == kind and facts.group == group]
