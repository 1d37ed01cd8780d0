"""Running every check on a set of objects, whether they come from an app or from files."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import attrs

from k8scdk.base.ciphertext import is_stand_in, mac_of, with_stand_ins
from k8scdk.base.data import FieldPath, Manifest, dig
from k8scdk.base.identity import object_id, title
from k8scdk.base.issues import Code, Issue
from k8scdk.base.places import caller
from k8scdk.errors import K8sCdkError, Place, scrubbed
from k8scdk.kube.checks.applying import check_order, check_repeats, check_size
from k8scdk.kube.checks.containers import check_containers
from k8scdk.kube.checks.each_object import check_each_object
from k8scdk.kube.checks.ignores import Ignore, silencers
from k8scdk.kube.checks.objects import Check, Member, ObjectSet, schemas_of_crds
from k8scdk.kube.checks.options import CheckOptions
from k8scdk.kube.checks.pod_security.admission import check_pod_security
from k8scdk.kube.checks.references.names import check_names
from k8scdk.kube.checks.references.resources import check_resources
from k8scdk.kube.checks.references.selections import check_governing_services, check_probe_ports, check_selections
from k8scdk.kube.checks.report import Finding
from k8scdk.kube.schema.catalog import Schemas, given_schemas
from k8scdk.kube.validation.verdict import validate


def _check_policies(objects: ObjectSet) -> Iterable[tuple[Member, Issue]]:
    if not objects.of_kind("admissionregistration.k8s.io/ValidatingAdmissionPolicyBinding"):
        return ()
    # Imported late: CEL is slow to load, and few apps have a policy.
    from k8scdk.kube.checks.policies.admission import check_policies

    return check_policies(objects)


CHECKS: tuple[Check, ...] = (
    check_each_object,
    check_repeats,
    check_order,
    check_size,
    check_names,
    check_selections,
    check_governing_services,
    check_probe_ports,
    check_resources,
    check_containers,
    check_pod_security,
    _check_policies,
)
"""In this order. As on the server, policies pass over an object that an earlier check has refused."""


def validate_all(
    manifests: Iterable[Manifest],
    schemas: Schemas | None = None,
    *,
    previous: Iterable[Manifest] = (),
    kube_version: str | None = None,
) -> list[list[Issue]]:
    """Check objects that are applied together, and return a list of issues for each, in the same order.

    An error means that the API server would refuse the object, and a defect that it accepts one that cannot work.

    Args:
        manifests: The objects, in the order in which they are applied.
        schemas: The kinds that the cluster serves. By default, the built-in ones. CRDs among `manifests` and
            `previous` are added, and take precedence.
        previous: What the cluster holds; by default, nothing is known of it. An object that is also among `manifests`
            is judged as an update. The others count as being there, and are not judged.
        kube_version: The cluster's version, such as "1.33". By default, 1.34.
    """
    judged, held = _listed(manifests, "manifests"), given_previous(previous)
    found = _issues(judged, given_schemas(schemas), held, kube_version, lambda index: f"at manifests[{index}]")
    return [found.get(index, []) for index in range(len(judged))]


def given_previous(previous: Iterable[Manifest]) -> list[Manifest]:
    """Return the `previous` argument of a public function as a list, or raise if it holds no manifests."""
    held = _listed(previous, "previous")
    for one in held:
        if not isinstance(one, dict):
            raise K8sCdkError(f"previous must hold manifests, which are dicts, not a {type(one).__name__}", caller())
    return held


def _listed(given: Iterable[Manifest], name: str) -> list[Manifest]:
    if isinstance(given, dict | str | bytes) or not isinstance(given, Iterable):
        hint = "put it in a list" if isinstance(given, dict) else "read_manifests(path) reads files"
        raise K8sCdkError(f"{name} must be a list of manifests, not a {type(given).__name__}; {hint}", caller())
    return list(given)


def _issues(
    manifests: Sequence[Manifest],
    schemas: Schemas,
    previous: Sequence[Manifest],
    kube_version: str | None,
    describe: Callable[[int], str],
    batch_of: Callable[[int], object] = lambda index: None,
    own_schemas: Mapping[int, Schemas] = {},
) -> dict[int, list[Issue]]:
    manifests, previous = [*map(_visible, manifests)], [*map(_visible, previous)]
    defined = schemas_of_crds((*previous, *manifests))
    objects = ObjectSet(manifests, defined.over(schemas), previous, kube_version, describe, batch_of)
    objects.own_schemas = {index: defined.over(own) for index, own in own_schemas.items()}
    issues = {index: validate(one) for index, one in enumerate(manifests) if not isinstance(one, dict)}
    for check in CHECKS:
        for member, issue in list(check(objects)):
            if _is_about_a_stand_in(issue, member.manifest):
                continue
            issues.setdefault(member.position, []).append(issue)
            member.is_refused |= issue.severity == "error"
    return issues


def _visible(manifest: Manifest) -> Manifest:
    """Return what can be judged of a manifest that SOPS has encrypted. Any other is returned as it is."""
    if not mac_of(manifest):
        return manifest
    return {key: with_stand_ins(value) for key, value in manifest.items() if key != "sops"}


def _is_about_a_stand_in(issue: Issue, manifest: Manifest) -> bool:
    # A finding about a map's key has the path of its value, and starts by quoting the key.
    if (
        issue.code in (Code.UNKNOWN_FIELD, Code.TYPE)
        or not issue.steps
        or issue.message.startswith(repr(issue.steps[-1]))
    ):
        return False
    # The rules of a Secret's type speak of `data`, wherever the value was written.
    paths = (issue.steps, ("stringData", *issue.steps[1:])) if issue.steps[0] == "data" else (issue.steps,)
    return any(isinstance(value := dig(manifest, *path), str) and is_stand_in(value) for path in paths)


class Origin(NamedTuple):
    """What a report needs to point at an object."""

    locate: Callable[[FieldPath], Place]
    """Finds the line that set a field."""
    construct_path: str | None = None
    """`None` for an object that is in no app."""


def run_checks(
    manifests: Sequence[Manifest],
    origin_of: Callable[[int], Origin],
    schemas: Schemas,
    options: CheckOptions,
    own_schemas: Mapping[int, Schemas] = {},
) -> dict[int, list[Finding]]:
    """Return the findings by the index of their manifest, each list in the order of its lines.

    Those that `options` ignores are marked. `origin_of` takes an index too, and is called only for a finding.
    `own_schemas` takes the place of `schemas` for the manifests whose indices it has.
    """

    def describe(index: int) -> str:
        locate, path = origin_of(index)
        return f"at {locate(())}" + (f" ({path})" if path else "")

    def file_of(index: int) -> str | None:
        locate, path = origin_of(index)
        return locate(()).file if path is None else None

    given = Schemas.load(*options.crds) if options.crds else Schemas()
    verdicts = _issues(
        manifests,
        given.over(schemas),
        options.previous,
        options.kube_version,
        describe,
        file_of,
        {index: given.over(own) for index, own in own_schemas.items()},
    )
    return {
        index: _findings(manifests[index], origin_of(index), issues, options.ignores)
        for index, issues in verdicts.items()
    }


def _findings(manifest: Manifest, origin: Origin, issues: Sequence[Issue], ignores: Sequence[Ignore]) -> list[Finding]:
    locate, path = origin
    name, identity = title(manifest, path), object_id(manifest)
    issues = [attrs.evolve(one, message=scrubbed(one.message), hint=scrubbed(one.hint)) for one in issues]
    found = [Finding(one, name, locate(one.steps), silencers(ignores, one, identity, path or "")) for one in issues]
    return sorted(found, key=lambda finding: (finding.place and finding.place.line) or 0)
