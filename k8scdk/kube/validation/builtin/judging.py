"""The server's steps for a built-in object: decode it, drop the fields whose gates are off, and judge what is left."""

from __future__ import annotations

from functools import cache

import attrs

from k8scdk.base.data import FieldPath, Json, Manifest, copied, dig
from k8scdk.base.issues import Code, Issue, as_defect
from k8scdk.kube.schema.kinds import Kind
from k8scdk.kube.schema.model import Schema
from k8scdk.kube.schema.versions import KubeVersion, before
from k8scdk.kube.validation.builtin.availability import with_version_hint
from k8scdk.kube.validation.builtin.gates import without_dropped
from k8scdk.kube.validation.builtin.rules import Rule, anything, as_warning, holding_in
from k8scdk.kube.validation.metadata import check_metadata
from k8scdk.kube.validation.shape import check_decoding

_ZEROS: dict[str | None, type] = {"object": dict, "array": list, "string": str, "boolean": bool}
_AFTER_DECODING = (Code.ENUM, Code.REQUIRED)
"""The findings of the shape check that come from the server's rules, not from its decoder."""
_ALWAYS_CHECKED_IN_POD = (("restartPolicy",), ("activeDeadlineSeconds",))


def check_builtin(manifest: Manifest, kind: Kind, version: KubeVersion) -> list[Issue]:
    """Return what one version of the server would refuse, drop or warn of."""
    shape = [with_version_hint(issue, manifest, version) for issue in check_decoding(manifest, kind)]
    kept, dropped = without_dropped(manifest, kind, version)
    if kept is not manifest:
        shape = [issue for issue in shape if not _is_about_dropped(issue, manifest, kept)]
    shape += check_metadata(kept, kind.facts, version)
    by_rule = _rule_issues(kept, kind, shape, version)
    if by_rule:
        named = {issue.steps for issue in shape if issue.severity == "error"}
        emptied = {issue.steps[:-1]: issue for issue in dropped}
        by_rule = [_after_dropping(issue, emptied) for issue in by_rule if issue.steps not in named]
    if kind.facts.kind == "StatefulSet" and version in before(34):
        shape = [_in_old_stateful_set(issue) if issue.code in _AFTER_DECODING else issue for issue in shape]
        by_rule = list(map(_in_old_stateful_set, by_rule))
    return shape + by_rule + dropped


def _rule_issues(manifest: Manifest, kind: Kind, earlier: list[Issue], version: KubeVersion) -> list[Issue]:
    if kind.facts.kind == "CustomResourceDefinition":
        # Imported late: it is slow to load, and most apps have no CRD.
        from k8scdk.kube.validation.crd.definition import check_crd

        return check_crd(manifest, earlier, version)
    if earlier and any(issue.code is Code.TYPE for issue in earlier):
        return []
    value = without_unknown(manifest, earlier) if earlier else manifest
    value = _decoded(value, kind.schema) if _holds_null(value) else value
    rule, warning_rule = _rules_of(kind.facts.api_version, kind.facts.kind)
    found = holding_in(version, rule(value))
    if warnings := holding_in(version, warning_rule(value)):
        refused = {issue.steps for issue in found if issue.severity == "error"}
        found += [issue for issue in warnings if issue.steps not in refused]
    return found


@cache
def _rules_of(api_version: str, name: str) -> tuple[Rule, Rule]:
    """Return a kind's rule for what the server refuses, and its rule for what the server warns of."""
    # Imported late: they are slow to load, and CRDs and custom resources do not need them.
    from k8scdk.kube.validation.builtin.kinds import RULES
    from k8scdk.kube.validation.builtin.warnings import WARNINGS

    return RULES.get(api_version, {}).get(name, anything), WARNINGS.get(api_version, {}).get(name, anything)


def without_unknown(manifest: Manifest, issues: list[Issue]) -> Manifest:
    """Return an object less the fields that its issues call unknown. Their types are unchecked, so no rule is safe."""
    paths = [issue.steps for issue in issues if issue.code is Code.UNKNOWN_FIELD]
    known: Manifest = copied(manifest) if paths else manifest
    for *parent, name in paths:
        dig(known, *parent, default={}).pop(name, None)
    return known


def _is_about_dropped(issue: Issue, manifest: Manifest, kept: Manifest) -> bool:
    """The server decodes every field, but looks for missing ones and at enums only in what it has kept."""
    if issue.code is Code.REQUIRED:
        return dig(kept, *issue.steps[:-1]) is None
    return issue.code is Code.ENUM and dig(kept, *issue.steps) != dig(manifest, *issue.steps)


def _after_dropping(issue: Issue, dropped_from: dict[FieldPath, Issue]) -> Issue:
    """Blame a dropped field for the fault of the object that held it."""
    cause = dropped_from.get(issue.steps)
    if cause is None or issue.code not in (Code.ALTERNATIVES, Code.REQUIRED, Code.DEPRECATED):
        return issue
    return attrs.evolve(issue, message=f"{issue.message} once {cause.steps[-1]} is dropped", hint=cause.hint)


def _in_old_stateful_set(issue: Issue) -> Issue:
    """Before 1.34 the server hardly looks into a StatefulSet's templates. It refuses the pods and claims later."""
    steps = issue.steps
    in_pod = steps[:3] == ("spec", "template", "spec") and steps[3:4] not in _ALWAYS_CHECKED_IN_POD
    is_unseen = in_pod or steps[:2] == ("spec", "volumeClaimTemplates")
    if not is_unseen or issue.severity != "error":
        return issue
    return as_defect(as_warning(issue, "the server accepts this, and then refuses what it makes from it"))


def _holds_null(value: dict[str, Json] | list[Json]) -> bool:
    for item in value.values() if isinstance(value, dict) else value:
        if type(item) is not str and (item is None or (isinstance(item, (dict, list)) and _holds_null(item))):
            return True
    return False


def _decoded(value: Json, schema: Schema | None) -> Json:
    """Read nulls as Go does: a field is unset, and a list's item or a map's value is its type's zero."""
    if schema is None:
        return value
    if value is None:
        return _ZEROS.get(schema.type, int)()
    if isinstance(value, list):
        return [_decoded(item, schema.items) for item in value]
    if isinstance(value, dict):
        kept = (key for key, item in value.items() if item is not None or schema.additional)
        return {key: _decoded(value[key], schema.step(key)) for key in kept}
    return value
