"""What `blame --cluster` adds: the deploys that set a field, and who has changed it since."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator, Sequence

from k8scdk.base.data import FieldPath, Json, Manifest, dig, same
from k8scdk.base.identity import ObjectId, object_id
from k8scdk.base.masking import masked, masked_alike, printable
from k8scdk.base.writes import ABSENT
from k8scdk.cli import reporter
from k8scdk.cli.answers import Report
from k8scdk.cli.history import print_table, who_and_when
from k8scdk.cli.planning import chosen_cluster, proposal_of
from k8scdk.cluster.client.api import connected
from k8scdk.cluster.client.discovery import Resource
from k8scdk.cluster.client.live import reference
from k8scdk.cluster.client.status import Refusal
from k8scdk.cluster.ownership.field_sets import FieldSet, item_steps, paths
from k8scdk.cluster.ownership.history import History, read_history
from k8scdk.cluster.ownership.inventory import read_inventory
from k8scdk.cluster.ownership.managers import managers_of
from k8scdk.cluster.ownership.revisions import Outcome, Revision
from k8scdk.cluster.plan.recording import objects_of
from k8scdk.errors import K8sCdkError, some_of
from k8scdk.kube.diff.secret_data import without_string_data

_Row = tuple[str, str, str, str, str]
"""What happened, when, by whom, from which commit, and the value."""


def print_deploys(options: argparse.Namespace, report: Report, manifest: Manifest, field: FieldPath) -> None:
    """Print what the cluster knows of a field of one of the app's objects."""
    proposal = proposal_of(options, report)
    namespaces = {object_id(written.manifest).namespace for written in proposal.objects} - {""}
    with connected(chosen_cluster(options, report.project)) as client:
        resource = client.kinds.any_version(manifest["apiVersion"], manifest["kind"])
        default = client.connection.namespace if isinstance(resource, Resource) and resource.namespaced else ""
        key = _key(manifest, default)
        if isinstance(live := client.get(reference(manifest["apiVersion"], *key[1:])), Refusal):
            raise K8sCdkError(f"{key.kind} {key.full_name} cannot be read: {live.reason}")
        owner = proposal.owner
        history = read_history(client, read_inventory(client, owner, sorted(namespaces))) if owner else History()
    history.hide_secrets()
    versions = [
        (revision, next((one.manifest for one in objects_of(revision) if _key(one.manifest, default) == key), None))
        for revision in history.revisions
    ]
    print(f"on {client.connection}")
    print_table(list(rows_of(manifest, field, versions, live, owner.manager if owner else "")), "  ")
    if not history.revisions:
        reporter.say(f"who deployed it is not known: {history.problem or 'the project has no history there'}")


def _key(manifest: Manifest, default_namespace: str) -> ObjectId:
    """Return an object's identity in the cluster. A kind without namespaces has an empty `default_namespace`."""
    key = object_id(manifest)
    return key._replace(namespace=default_namespace and (key.namespace or default_namespace))


def rows_of(
    manifest: Manifest,
    field: FieldPath,
    versions: Sequence[tuple[Revision, Manifest | None]],
    live: Manifest | None,
    manager: str,
) -> Iterator[_Row]:
    """Yield a row for each revision that changed a field, one for each other manager of it, and its live value."""
    guide = without_string_data(manifest)
    field = ("data", *field[1:]) if guide is not manifest and field[:1] == ("stringData",) else field

    def value_in(version: Json) -> Json:
        return dig(version, *_counterpart(field, guide, version), default=ABSENT) if version else ABSENT

    def text_in(version: Manifest | None) -> str:
        value = value_in(version and masked_alike(masked(version), masked(guide)))
        if isinstance(value, dict | list) and value:
            return ""
        return "(unset)" if value is ABSENT else json.dumps(printable(value), ensure_ascii=False)

    before, is_settled = ABSENT, True
    for revision, written in versions:
        version = written and without_string_data(written)
        is_success = revision.outcome is Outcome.SUCCEEDED
        # A deploy that did not finish may not have sent the object, so the one that does finish is shown too.
        if not same(value_in(version), before) or (is_success and not is_settled):
            label = f"revision {revision.number}" + ("" if is_success else f" ({revision.outcome})")
            if revision is versions[0][0] and revision.number > 1:
                label += " or earlier"
            yield label, *who_and_when(revision), text_in(version)
            before, is_settled = value_in(version), is_success
    if live is None:
        yield "now", "", "", "", "(no such object)"
        return
    # A map or a list always differs, by its defaults.
    has_drifted = text_in(live) and not same(value_in(live), before if versions else value_in(guide))
    for other in managers_of(live):
        fields = _holding(other.fields, live, _counterpart(field, guide, live))
        if other.name != manager and fields is not None:
            yield (
                "changed" if has_drifted else "also set",
                other.entry.get("time", ""),
                other.name,
                "",
                some_of(paths(fields), 4),
            )
    if text := text_in(live):
        yield "now", "", "", "", text


def _counterpart(field: FieldPath, guide: Json, other: Json) -> FieldPath:
    """Return the path in another version of an object. A list's item goes by its name, since items move."""
    path: list[str | int] = []
    for step in field:
        if isinstance(other, list) and str(step).isdecimal():
            name = dig(guide := dig(guide, int(step)), "name")
            names = [dig(item, "name") for item in other]
            path.append(int(step) if name is None else [*names, name].index(name))
        else:
            guide = dig(guide, step)
            path.append(step)
        other = dig(other, path[-1])
    return tuple(path)


def _holding(fields: FieldSet, live: Json, path: FieldPath) -> FieldSet | None:
    """Return a manager's fields inside a field: an empty set if it holds that whole, and `None` if it has no part."""
    for step in path:
        live = dig(live, step)
        name = item_steps(fields)(live) if isinstance(step, int) else f"f:{step}"
        if name not in fields:
            return None
        if not (fields := fields[name]):
            return {}
    return fields
