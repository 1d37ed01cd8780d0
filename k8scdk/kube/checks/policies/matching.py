"""Whether a request falls under a policy's `matchConstraints`, or a binding's `matchResources`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from k8scdk.base.data import Manifest
from k8scdk.base.selectors import Requirement, parse_label_selector, selects
from k8scdk.kube.checks.objects import map_at
from k8scdk.kube.checks.policies.request import NAME_LABEL, AdmissionRequest
from k8scdk.kube.schema.catalog import Schemas

Trait: TypeAlias = tuple[str, ...]
"""Something about a request by which bindings are indexed: its resource, or a label of its object or its namespace."""

_UNKNOWN_NAMESPACE, _NO_NAMESPACE = ("unknown namespace",), ("no namespace",)


def traits_of(request: AdmissionRequest) -> Iterator[Trait]:
    """Yield each trait that a request has, or may have."""
    yield ("resource", str(request.facts.plural))
    for manifest in filter(None, (request.object, request.old_object)):
        yield from (("object", key, str(value)) for key, value in map_at(manifest, "metadata", "labels").items())
    namespace = request.member if request.member.group_kind == "Namespace" else request.namespace_object
    if namespace:
        labels = namespace.labels | {NAME_LABEL: namespace.id.name}
        yield from (("namespace", key, str(value)) for key, value in labels.items())
    elif request.namespace:
        yield from (("namespace", NAME_LABEL, request.namespace), _UNKNOWN_NAMESPACE)
    else:
        yield _NO_NAMESPACE


class Matcher:
    """One MatchResources, with its defaults."""

    def __init__(self, match: Manifest, schemas: Schemas) -> None:
        self._match, self._schemas = match, schemas
        self._of_namespace = parse_label_selector(match.get("namespaceSelector")) or ()
        self._of_object = parse_label_selector(match.get("objectSelector")) or ()

    def demands(self) -> Iterator[frozenset[Trait]]:
        """Yield sets of traits. A request can match only if it has one of each set."""
        rules = self._match.get("resourceRules", ())
        resources = {name.partition("/")[0] for rule in rules for name in rule["resources"]}
        if resources and "*" not in resources:
            yield frozenset(("resource", name) for name in resources)
        for holder, terms in (("object", self._of_object), ("namespace", self._of_namespace)):
            for term in terms:
                if term.values and not term.negated:
                    traits: set[Trait] = {(holder, term.key, value) for value in term.values}
                    if holder == "namespace":
                        traits |= {_NO_NAMESPACE} if term.key == NAME_LABEL else {_NO_NAMESPACE, _UNKNOWN_NAMESPACE}
                    yield frozenset(traits)

    def version_for(self, request: AdmissionRequest) -> str | None:
        """Return the version of its kind in which a request matches the rules, or `None` if it does not."""
        if self._matching_version(self._match.get("excludeResourceRules", ()), request):
            return None
        rules = self._match.get("resourceRules")
        return self._matching_version(rules, request) if rules else request.facts.version

    def _matching_version(self, rules: Iterable[Manifest], request: AdmissionRequest) -> str | None:
        facts = request.facts
        versions = [version for rule in rules if _covers(rule, request) for version in rule["apiVersions"]]
        if facts.version in versions or "*" in versions:
            return facts.version
        for version in versions if self._match.get("matchPolicy") != "Exact" else ():
            other = self._schemas.find(f"{facts.group}/{version}", facts.kind)
            if other and other.facts.served:
                return str(version)
        return None

    def selects(self, request: AdmissionRequest) -> bool | None:
        """Tell whether a request meets both selectors. `None` if that depends on a Namespace that is not at hand."""
        if self._of_object:
            either = (request.object, request.old_object)
            if not any(one and selects(self._of_object, map_at(one, "metadata", "labels")) for one in either):
                return False
        return _selects_namespace(self._of_namespace, request) if self._of_namespace else True


def _covers(rule: Manifest, request: AdmissionRequest) -> bool:
    """Tell whether a rule matches a request in all but the version."""
    resources = (name.removesuffix("/*") for name in rule["resources"])
    return (
        any(name in ("*", request.facts.plural) for name in resources)
        and any(group in ("*", request.facts.group) for group in rule["apiGroups"])
        and any(operation in ("*", request.operation) for operation in rule["operations"])
        and rule["scope"] in ("*", "Namespaced" if request.namespace else "Cluster")
        and request.member.id.name in rule.get("resourceNames", [request.member.id.name])
    )


def _selects_namespace(terms: tuple[Requirement, ...], request: AdmissionRequest) -> bool | None:
    namespace = request.member if request.member.group_kind == "Namespace" else request.namespace_object
    if namespace:
        return selects(terms, namespace.labels | {NAME_LABEL: namespace.id.name})
    if not request.namespace:
        return True
    by_name = [term for term in terms if term.key == NAME_LABEL]
    if not selects(by_name, {NAME_LABEL: request.namespace}):
        return False
    return True if len(by_name) == len(terms) else None
