"""The resources that a role's rules name. The server takes any text there, and a wrong one grants nothing."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from k8scdk.base.data import Json
from k8scdk.base.issues import Code, Issue
from k8scdk.kube.checks.objects import Member, ObjectSet, maps_at, warning
from k8scdk.kube.checks.references.spelling import is_slip
from k8scdk.kube.schema.kinds import KindFacts

_ROLES = ("rbac.authorization.k8s.io/Role", "rbac.authorization.k8s.io/ClusterRole")
_REMOVED_GROUP = "extensions"


def check_resources(objects: ObjectSet) -> Iterator[tuple[Member, Issue]]:
    """Report a resource that none of a rule's groups has, if it is close to one of theirs or is another group's."""
    roles = [member for member in objects.judged if member.group_kind in _ROLES]
    by_group: dict[str, dict[str, KindFacts]] = {}
    for facts in objects.schemas if roles else ():
        if facts.plural:
            by_group.setdefault(facts.group, {})[facts.plural] = facts
    for role in roles:
        rules = maps_at(role.manifest, "rules")
        granted = {(group, name) for rule in rules for group in _texts(rule, "apiGroups") for name in _resources(rule)}
        for index, rule in enumerate(rules):
            yield from ((role, issue) for issue in _versions_as_groups(rule, index))
            # Roles list every resource under every group, so one that fits any of them is fine.
            groups = [group for group in _texts(rule, "apiGroups") if group != _REMOVED_GROUP]
            if not groups or not by_group.keys() >= set(groups):
                continue
            for position, name in enumerate(_resources(rule)):
                is_known = any(name in by_group[group] for group in groups)
                if not is_known and (hint := _hint(name, groups, by_group, granted)):
                    problem = f"no resource {name!r} is in this rule's apiGroups, so it grants nothing"
                    yield role, warning(("rules", index, "resources", position), Code.REFERENCE, problem, hint)


def _versions_as_groups(rule: Mapping[str, Json], index: int) -> Iterator[Issue]:
    groups = _texts(rule, "apiGroups")
    for position, group in enumerate(groups):
        meant = "" if group in ("v1", "core") else group.partition("/")[0]
        if meant not in groups:
            problem = f"{group!r} is no API group, so it grants nothing"
            yield warning(("rules", index, "apiGroups", position), Code.REFERENCE, problem, f"write {meant!r}")


def _texts(rule: Mapping[str, Json], field: str) -> list[str]:
    return [*map(str, rule[field])] if isinstance(rule.get(field), list) else []


def _resources(rule: Mapping[str, Json]) -> list[str]:
    return [name.partition("/")[0] for name in _texts(rule, "resources")]


def _hint(
    name: str, groups: list[str], by_group: Mapping[str, Mapping[str, KindFacts]], granted: set[tuple[str, str]]
) -> str | None:
    own = [facts for group in groups for facts in by_group[group].values()]
    for facts in own:
        if name.lower() in (facts.kind.lower(), f"{facts.kind.lower()}s") or is_slip(name, str(facts.plural)):
            return f"did you mean {facts.plural!r}?"
    # A group of custom kinds may have more resources than those whose CRDs are at hand.
    homes = [group for group, kinds in by_group.items() if name in kinds and kinds[name].builtin]
    if homes and all(facts.builtin for facts in own) and not any((group, name) in granted for group in homes):
        return f"it is in the group {homes[0]!r}"
    return None
