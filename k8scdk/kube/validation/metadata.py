"""The rules for `metadata`, at the root of an object and in a resource embedded in one."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from k8scdk.base.data import FieldPath, Json, Manifest
from k8scdk.base.issues import Code, Issue
from k8scdk.base.name_rules import dns_label_problem, name_problem, path_segment_problem, service_name_problem
from k8scdk.kube.schema.by_version import gate_on
from k8scdk.kube.schema.kinds import KindFacts
from k8scdk.kube.schema.versions import KubeVersion
from k8scdk.kube.validation.syntax import annotations_size_problem, label_value_problem, qualified_name_problem

STANDARD_FINALIZERS = ("kubernetes", "orphan", "foregroundDeletion")
# The server answers a request of these kinds without storing an object.
_NAMELESS_GROUPS = ("authentication.k8s.io", "authorization.k8s.io")
_GROUPS_WITH_BARE_FINALIZERS = (
    "admissionregistration.k8s.io",
    "apiextensions.k8s.io",
    "apiregistration.k8s.io",
    "coordination.k8s.io",
    "node.k8s.io",
    "policy",
)


def generated_name(prefix: str) -> str:
    """Return a name such as the server makes from `generateName`."""
    return prefix[:58] + "b2c4d"


def check_metadata(manifest: Manifest, facts: KindFacts, version: KubeVersion) -> Iterator[Issue]:
    """Check an object's own metadata. Values of the wrong type are passed over, since the shape check names them."""
    metadata = manifest.get("metadata") or {}
    if not isinstance(metadata, dict) or (facts.builtin and facts.group in _NAMELESS_GROUPS):
        return
    path = ("metadata",)
    unnamed = metadata.get("name") in (None, "") and metadata.get("generateName") in (None, "")
    # The server makes up a LimitRange's name.
    if unnamed and (facts.api_version, facts.kind) != ("v1", "LimitRange"):
        yield Issue((*path, "name"), Code.REQUIRED, "is required", "give a name, or a generateName")
    group = facts.group
    is_relaxed = (group, facts.kind) == ("", "Service") and version in gate_on("RelaxedServiceNameValidation")
    rule = dns_label_problem if is_relaxed else partial(name_problem, group, facts.kind)
    yield from _names(metadata, path, rule, facts.namespaced is not False)
    if not metadata.keys() <= {"name", "namespace"}:
        yield from _other_fields(metadata, path)
    if "finalizers" in metadata:
        yield from _bare_finalizers(metadata, facts.builtin and group not in _GROUPS_WITH_BARE_FINALIZERS)


def check_embedded(resource: dict[str, Json], path: FieldPath) -> Iterator[Issue]:
    """Check what makes a value under `x-kubernetes-embedded-resource` an object."""
    for field in ("apiVersion", "kind"):
        if resource.get(field) in (None, ""):
            yield Issue((*path, field), Code.REQUIRED, "is required in an embedded object", "add it, as a string")
    if _get(resource, "apiVersion", str).count("/") > 1:
        yield _issue((*path, "apiVersion"), "may hold only one '/'", "write it as in apps/v1")
    if (kind := _get(resource, "kind", str)) and service_name_problem(kind.lower()):
        yield _issue((*path, "kind"), "must be up to 63 letters, digits and '-', starting with a letter")
    metadata, path = _get(resource, "metadata", dict), (*path, "metadata")
    yield from _names(metadata, path, path_segment_problem, namespaced=True)
    yield from _other_fields(metadata, path)
    if _get(metadata, "generation", int) < 0:
        yield _issue((*path, "generation"), "may not be negative", "remove it")


def _get(parent: Json, name: str, expected: type) -> Json:
    value = parent.get(name) if isinstance(parent, dict) else None
    return value if isinstance(value, expected) else expected()


def _issue(path: FieldPath, message: str, hint: str = "") -> Issue:
    return Issue(path, Code.METADATA, message, hint)


def _names(metadata: Json, path: FieldPath, rule: Callable[[str], str | None], namespaced: bool) -> Iterator[Issue]:
    name = _get(metadata, "name", str)
    if name and (problem := rule(name)):
        yield _issue((*path, "name"), problem, _try_instead(name, rule))
    if (prefix := _get(metadata, "generateName", str)) and (problem := _prefix_problem(prefix, rule, bool(name))):
        yield _issue((*path, "generateName"), problem)
    namespace = _get(metadata, "namespace", str)
    if namespaced and namespace and (problem := dns_label_problem(namespace)):
        yield _issue((*path, "namespace"), problem, _try_instead(namespace, dns_label_problem))


def _prefix_problem(prefix: str, rule: Callable[[str], str | None], has_name: bool) -> str | None:
    # The server lets a prefix end in a dash by putting one letter in place of its last two characters.
    masked = prefix[:-2] + "a" if len(prefix) > 1 and prefix.endswith("-") else prefix
    return rule(masked) or (None if has_name else rule(generated_name(prefix)))


def _try_instead(name: str, rule: Callable[[str], str | None]) -> str:
    better = "".join(one if one.isascii() and one.isalnum() else "-" for one in name.lower()).strip("-")
    return f"try {better!r}" if better and not rule(better) else ""


def _other_fields(metadata: Json, path: FieldPath) -> Iterator[Issue]:
    for key, value in _get(metadata, "labels", dict).items():
        if problem := qualified_name_problem(str(key)):
            yield _issue((*path, "labels", key), f"the key {problem}")
        if isinstance(value, str) and (problem := label_value_problem(value)):
            yield _issue((*path, "labels", key), f"the value {problem}", "an annotation takes any text")
    if "annotations" in metadata:
        yield from _annotations(_get(metadata, "annotations", dict), (*path, "annotations"))
    if "ownerReferences" in metadata:
        yield from _owners(_get(metadata, "ownerReferences", list), (*path, "ownerReferences"))
    if "finalizers" in metadata:
        yield from _finalizers(_get(metadata, "finalizers", list), (*path, "finalizers"))


def _annotations(annotations: dict[str, Json], path: FieldPath) -> Iterator[Issue]:
    for key in annotations:
        if problem := qualified_name_problem(str(key).lower()):
            yield _issue((*path, key), f"the key {problem}")
    if problem := annotations_size_problem(annotations):
        yield _issue(path, problem, "move large text to a ConfigMap")


def _owners(owners: list[Json], path: FieldPath) -> Iterator[Issue]:
    controllers = [index for index, owner in enumerate(owners) if _get(owner, "controller", bool)]
    for index in controllers[1:]:
        yield _issue((*path, index, "controller"), "only one owner may be the controller", "remove this field")
    for index, owner in enumerate(owners):
        api_version = _get(owner, "apiVersion", str)
        if api_version.count("/") > 1 or api_version.endswith("/"):
            yield _issue((*path, index, "apiVersion"), "must name a version", "write it as in apps/v1")
        if api_version in ("v1", "/v1") and owner.get("kind") == "Event":
            yield _issue((*path, index, "kind"), "an Event may not own anything")


def _finalizers(finalizers: list[Json], path: FieldPath) -> Iterator[Issue]:
    for index, name in enumerate(finalizers):
        if (name is None or isinstance(name, str)) and (problem := qualified_name_problem(name or "")):
            yield _issue((*path, index), problem)
    if "orphan" in finalizers and "foregroundDeletion" in finalizers:
        yield _issue(path, "may not hold both orphan and foregroundDeletion", "keep one")


def _bare_finalizers(metadata: Json, refused: bool) -> Iterator[Issue]:
    for index, name in enumerate(_get(metadata, "finalizers", list)):
        if isinstance(name, str) and not ("/" in name or name in STANDARD_FINALIZERS or qualified_name_problem(name)):
            path, hint = ("metadata", "finalizers", index), f"write it as in example.com/{name}"
            yield Issue(path, Code.METADATA, "has no domain", hint, "error" if refused else "warning")
