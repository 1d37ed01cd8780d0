"""The docstrings of `k8scdk.k8s`. They hold facts and links, and none of Kubernetes' own text."""

from __future__ import annotations

from collections.abc import Iterator

from k8scdk.base.data import Manifest, dig
from k8scdk.kube.schema.defaults import CONSTANTS
from k8scdk.kube.schema.kinds import KindSet
from k8scdk.kube.schema.versions import KNOWN_VERSIONS

KUBERNETES = KNOWN_VERSIONS[-1]
REFERENCE = f"https://kubernetes.io/docs/reference/generated/kubernetes-api/v{KUBERNETES}/"


def documented(kinds: KindSet, table: Manifest) -> KindSet:
    """Return the kinds with a description on each class, and on each field of which we know something."""
    # A definition's name has only the first word of its group, and the reference's anchors have all of it.
    groups = {facts.definition.split(".")[-3]: facts.group for facts in kinds.facts.values() if facts.group}
    served = {facts.definition: dig(table["kinds"], facts.api_version, facts.kind) for facts in kinds.facts.values()}
    definitions = dict(kinds.definitions.raw)
    for name, keywords in definitions.items():
        if "properties" in keywords:
            package, version, title = name.split(".")[-3:]
            group = groups.get(package, package)
            about = f"{title} in {group}/{version}: {REFERENCE}#{title.lower()}-{version}-{group.replace('.', '-')}"
            if minors := served.get(name):
                about += f"\n\nSince Kubernetes 1.{minors[0]}."
            fields = {
                field: {**one, "description": " ".join(_field_facts(name, field, table))}
                for field, one in keywords["properties"].items()
            }
            definitions[name] = {**keywords, "description": about, "properties": fields}
    return KindSet(kinds.facts.values(), definitions)


def _field_facts(name: str, field: str, table: Manifest) -> Iterator[str]:
    # An empty struct or text there stands for what Go writes of an unset field, and is no default.
    default = dig(CONSTANTS, ".".join(name.split(".")[-3::2]), field)
    if default not in (None, "", {}):
        shown = oct(default) if field == "defaultMode" else repr(default)
        yield f"The server's default is `{shown}`."
    if minors := dig(table["fields"], name, field):
        yield f"Since Kubernetes 1.{minors[0]}."
    for value, minors in dig(table["values"], name, field, default={}).items():
        yield f"`{value}` needs Kubernetes 1.{minors[0]}."
    if dropped := dig(table["dropped"], name, field):
        gate, minors = dropped
        yield f"Up to 1.{minors[-1]}, the server may drop it unless the feature gate {gate} is on."
