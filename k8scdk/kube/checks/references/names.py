"""References by name, with the keys, ports and listeners that they pick."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from k8scdk.base.data import Json, dig
from k8scdk.base.identity import split_api_version
from k8scdk.base.issues import Code, Issue
from k8scdk.base.path_table import PathTable
from k8scdk.errors import did_you_mean, some_of
from k8scdk.kube.checks.objects import Member, ObjectSet, defect, map_at, maps_at, warning
from k8scdk.kube.checks.references.spelling import is_slip
from k8scdk.kube.checks.references.table import LINKS, Link, path_table
from k8scdk.kube.checks.references.targets import Reference, Targets, is_cluster_wide, is_filled_in_later, without_group
from k8scdk.kube.checks.references.variables import undefined_variables, unknown_hosts
from k8scdk.kube.schema.pod_references import pod_references
from k8scdk.kube.schema.pods import Container, Pod

_GROUPS_OF_POD_TARGETS = {"PriorityClass": "scheduling.k8s.io/", "ResourceClaimTemplate": "resource.k8s.io/"}


def check_names(objects: ObjectSet) -> Iterator[tuple[Member, Issue]]:
    """Report each reference that misses an object at hand narrowly, or picks a part that its target lacks."""
    targets = Targets(objects)
    missing, has_namespaces = [], targets.has_any("Namespace")
    for member in objects.known:
        for reference in references_of(member, with_namespace=has_namespaces):
            found = targets.find(reference)
            targets.used.update(found)
            if member.is_judged and not reference.is_optional:
                if found and reference.parts:
                    yield from ((member, issue) for issue in missing_parts(reference, found, targets))
                elif not found and targets.has_any(reference.kind):
                    missing.append((member, reference))
    for member, reference in missing:
        if hint := targets.near_miss(reference, member):
            where = f" in the namespace {reference.namespace!r}" if reference.namespace else ""
            problem = f"no {without_group(reference.kind)} {reference.name!r} is at hand{where}"
            yield member, warning(reference.path, Code.REFERENCE, problem, hint)
    yield from _in_containers(objects, targets)


def _in_containers(objects: ObjectSet, targets: Targets) -> Iterator[tuple[Member, Issue]]:
    for member in objects.judged:
        for pod in filter(member.is_whole, member.pods):
            for container in pod.containers():
                issues = (
                    *_unknown_sub_paths(member, pod, container, targets),
                    *undefined_variables(member, container, targets),
                    *unknown_hosts(member, container, targets),
                )
                yield from ((member, issue) for issue in issues)


@cache
def _links(kind: str) -> PathTable[Link]:
    return PathTable(LINKS[kind].items())


def references_of(member: Member, *, with_namespace: bool) -> Iterator[Reference]:
    """Yield each name in an object that stands for another object."""
    namespace = member.id.namespace
    if namespace and with_namespace:
        yield Reference(("metadata", "namespace"), "Namespace", namespace, "")
    for pod in member.pods:
        for one in pod_references(pod.spec, pod.spec_path):
            kind = _GROUPS_OF_POD_TARGETS.get(one.kind, "") + one.kind
            yield Reference(
                one.path, kind, one.name, "" if is_cluster_wide(kind) else namespace, one.keys, one.optional
            )
    if member.group_kind in LINKS:
        for path, holder, link in _links(member.group_kind).matches(member.manifest):
            for field in link.name.split("|"):
                if (name := dig(holder, field)) and isinstance(name, str):
                    said = holder if field == "name" else {}
                    kind = _named_kind(said, link.kind)
                    where = "" if is_cluster_wide(kind) else str(said.get("namespace") or namespace)
                    parts = tuple((at, part) for at, part, _ in path_table(link.parts).matches(holder, path))
                    # For the load balancer controller of AWS, this port makes the name that of an annotation's action.
                    if all(part != "use-annotation" for _, part in parts):
                        yield Reference((*path, field), kind, name, where, parts)


def _named_kind(holder: dict[str, Json], default: str) -> str:
    """Return the kind that a reference names. What it leaves out is as in `default`."""
    group, kind = split_api_version(default)
    if api_version := holder.get("apiVersion"):
        group = split_api_version(str(api_version))[0]
    group, kind = holder.get("group") or holder.get("apiGroup") or group, holder.get("kind") or kind
    if holder.get("group") == "" and kind == "Service":
        group = ""  # A route's parent may be a Service, for a mesh.
    return f"{group}/{kind}" if group else str(kind)


_PARTS = {"ConfigMap": "key", "Secret": "key", "Service": "port", "gateway.networking.k8s.io/Gateway": "listener"}


def missing_parts(reference: Reference, found: list[Member], targets: Targets) -> Iterator[Issue]:
    """Yield an issue for each key, port or listener that a reference picks and its targets lack."""
    if reference.kind not in _PARTS or any(map(is_filled_in_later, found)):
        return
    member, noun = found[0], _PARTS[reference.kind]
    offers = [targets.parts(target, reference) for target in found]
    for path, part in reference.parts:
        if not isinstance(part, str | int) or part in ("", 0) or any(part in one for one in offers):
            continue
        alike = [one for one in offers[0] if type(one) is type(part)]
        if part in map_at(member.manifest, "binaryData"):
            hint = "it is in binaryData, which only a volume can read"
        else:
            hint = did_you_mean(part, map(str, alike[:200])) if isinstance(part, str) else ""
        hint = hint or f"it has {some_of(alike or offers[0])}"
        yield defect(path, Code.REFERENCE, f"{member.label} has no {noun} {part!r}", hint)


def _unknown_sub_paths(member: Member, pod: Pod, container: Container, targets: Targets) -> Iterator[Issue]:
    """Report each mount of one file that its ConfigMap or Secret lacks."""
    for index, mount in enumerate(maps_at(container.fields, "volumeMounts")):
        wanted = str(mount.get("subPath") or ".").removeprefix("./").partition("/")[0]
        if wanted in ("", ".", "..data"):
            continue
        volume = next((one for one in maps_at(pod.spec, "volumes") if one.get("name") == mount.get("name")), {})
        files = _files_of(volume, member.id.namespace, targets)
        if files is not None and wanted not in files:
            close = next((file for file in files if is_slip(wanted, file)), None)
            problem = f"the volume {volume.get('name')!r} has no file {wanted!r}, so an empty folder is mounted"
            hint = f"did you mean {close!r}?" if close else f"it has {some_of(files)}"
            # Charts often mount a file that they write only for some values.
            report = defect if close else warning
            yield report((*container.path, "volumeMounts", index, "subPath"), Code.REFERENCE, problem, hint)


def _files_of(volume: dict[str, Json], namespace: str, targets: Targets) -> list[str] | None:
    """Return the names at the top of a volume, or `None` if they are not all known."""
    files: list[str] = []
    for source in maps_at(volume, "projected", "sources") or [volume]:
        kind, field = ("Secret", "secret") if "secret" in source else ("ConfigMap", "configMap")
        if items := maps_at(source, field, "items") or maps_at(source, "downwardAPI", "items"):
            files += (str(item.get("path")).removeprefix("./").partition("/")[0] for item in items)
            continue
        name = dig(source, field, "name") or dig(source, field, "secretName")
        reference = Reference(("volumes",), kind, str(name), namespace)
        found = targets.find(reference) if name else []
        if not found or any(map(is_filled_in_later, found)):
            return None
        files += (str(key) for target in found for key in targets.parts(target, reference))
    return files
