"""The kinds that one source defines."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping

import attrs

from k8scdk.base.identity import split_api_version
from k8scdk.kube.schema.model import Definitions, Keywords, Schema


@attrs.frozen(kw_only=True)
class KindFacts:
    """What is known of one version of a kind, apart from its schema."""

    api_version: str
    kind: str
    definition: str
    """The name of its schema among the source's definitions."""
    namespaced: bool | None = None
    """`None` where the source does not say."""
    plural: str | None = None
    builtin: bool = False
    """Served by the API server's own code, not through a CRD."""
    served: bool = True
    storage: bool = True
    subresources: Keywords = attrs.field(factory=dict, hash=False)
    """As a CRD writes them."""
    deprecation: str | None = None
    """The server's warning, if the CRD marks this version as deprecated."""
    stored_as: str | None = None
    """The CRD's storage version, if it is another one and no webhook converts to it."""

    @property
    def group(self) -> str:
        return split_api_version(self.api_version)[0]

    @property
    def version(self) -> str:
        return split_api_version(self.api_version)[1]


def version_priority(version: str) -> tuple[int, ...]:
    """Return a key that orders versions as Kubernetes does: v2, v1, v1beta2, v1beta1, v1alpha1, then any other."""
    parts = re.fullmatch(r"v(\d+)(?:(alpha|beta)(\d+))?", version)
    return ((None, "beta", "alpha").index(parts[2]), -int(parts[1]), -int(parts[3] or 0)) if parts else (3,)


@attrs.frozen(eq=False)
class Kind:
    """One version of a kind, with the schema of a whole object."""

    facts: KindFacts
    schema: Schema


class KindSet:
    """Kinds in their source's order, with the definitions that they use. A later duplicate replaces an earlier one."""

    def __init__(
        self, facts: Iterable[KindFacts], definitions: Mapping[str, Keywords], fallback: Definitions | None = None
    ) -> None:
        self.facts = {(one.api_version, one.kind): one for one in facts}
        self.definitions = Definitions(definitions, fallback)
        self._built: dict[tuple[str, str], Kind] = {}

    @classmethod
    def of(cls, kinds: Collection[Kind]) -> KindSet:
        """Return kinds from any sources as one set."""
        result = cls((kind.facts for kind in kinds), {})
        result._built = {(kind.facts.api_version, kind.facts.kind): kind for kind in kinds}
        return result

    def find(self, api_version: str, kind: str) -> Kind | None:
        """Return a kind, reading its schema on first use."""
        key = (api_version, kind)
        if key not in self._built:
            facts = self.facts.get(key)
            if facts is None:
                return None
            named = self.definitions[facts.definition]
            self._built[key] = Kind(facts, Schema(named.raw, named.definitions, name=named.name, root=True))
        return self._built[key]
