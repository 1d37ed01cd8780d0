"""A CRD's names, versions, subresources, columns and conversion."""

from __future__ import annotations

from collections.abc import Iterator

import attrs

from k8scdk.base.data import FieldPath, Json, Manifest, dig
from k8scdk.base.issues import Code, Issue, prefixed
from k8scdk.base.name_rules import dns_subdomain_problem, service_name_problem
from k8scdk.base.system import cache
from k8scdk.kube.schema.read.keywords import OPEN
from k8scdk.kube.schema.versions import KubeVersion
from k8scdk.kube.validation.crd.contents import check_contents
from k8scdk.kube.validation.crd.nodes import versions
from k8scdk.kube.validation.crd.structural import check_schema
from k8scdk.kube.validation.golang import parse_request_uri
from k8scdk.kube.validation.shape import outside_enum
from k8scdk.kube.validation.webhooks import service_path_problem, url_problem

_APPROVAL = "api-approved.kubernetes.io"
_COLUMN_TYPES = ("boolean", "date", "integer", "number", "string")
_COLUMN_FORMATS = ("byte", "date", "date-time", "double", "float", "int32", "int64", "password")
_SCALE_PATHS = {
    "specReplicasPath": (".spec.",),
    "statusReplicasPath": (".status.",),
    "labelSelectorPath": (".spec.", ".status."),
}


def check_crd(crd: Manifest, earlier: list[Issue], kube_version: KubeVersion) -> list[Issue]:
    """Apply the server's own rules for a CRD. `earlier` holds what the shape check found, missing fields included."""
    inputs = repr((crd, earlier, kube_version))
    if len(inputs) < cache.WORTH_CACHING:
        return _issues(crd, earlier, kube_version)
    entry = cache.Entry("verdict on a CRD", inputs)
    if (stored := entry.read()) is not None:
        return [Issue(**fields | {"code": Code(fields["code"])}) for fields in stored]
    found = _issues(crd, earlier, kube_version)
    # What went unchecked is checked once the `validate` extra is installed.
    if all(issue.code is not Code.UNCHECKED for issue in found):
        entry.write([attrs.asdict(issue, recurse=False) | {"code": issue.code.value} for issue in found])
    return found


def _issues(crd: Manifest, earlier: list[Issue], kube_version: KubeVersion) -> list[Issue]:
    found: list[Issue] = []
    for version, root in versions(crd):
        issues = check_schema(version, root)
        found += issues
        if not any(issue.code is Code.TYPE for issue in issues):
            structural = all(issue.severity != "error" for issue in issues)
            found += check_contents(version, root, kube_version, structural=structural)
    # The rules for names, versions and conversion assume that those fields have the right types.
    if any(issue.code is Code.TYPE and "openAPIV3Schema" not in issue.steps[:5] for issue in earlier):
        return found
    spec = crd.get("spec") or {}
    return [*_group(crd, spec), *_names(spec), *_versions(spec), *_conversion(spec), *found] if spec else found


def _issue(path: FieldPath, message: str, hint: str = "") -> Issue:
    return Issue(path, Code.RULE, message, hint)


def _one_of(path: FieldPath, value: Json, choices: tuple[str, ...]) -> Iterator[Issue]:
    if value and value not in choices:
        yield from prefixed(path, [outside_enum(value, list(choices))])


def _label(path: FieldPath, name: str | None) -> Iterator[Issue]:
    if problem := service_name_problem(name or ""):
        yield _issue(path, problem)


def _group(crd: Manifest, spec: Json) -> Iterator[Issue]:
    group, plural = spec.get("group"), dig(spec, "names", "plural")
    yield from _one_of(("spec", "scope"), spec.get("scope"), ("Cluster", "Namespaced"))
    if spec.get("preserveUnknownFields"):
        yield _issue(("spec", "preserveUnknownFields"), "may not be true", f"set {OPEN}: true in the schema")
    if not group:
        return
    if problem := dns_subdomain_problem(group) or ("" if "." in group else "must be a domain with a dot in it"):
        yield _issue(("spec", "group"), problem)
    if plural and dig(crd, "metadata", "name") != f"{plural}.{group}":
        yield _issue(("metadata", "name"), "must be the plural and the group", f"use {plural}.{group}")
    if f".{group}".endswith((".k8s.io", ".kubernetes.io")):
        approval = dig(crd, "metadata", "annotations", _APPROVAL) or ""
        url = parse_request_uri(approval)
        if not (approval.startswith("unapproved") or (url and url.scheme and url.host)):
            message = "must be a URL or start with 'unapproved', since the group belongs to Kubernetes"
            yield _issue(("metadata", "annotations", _APPROVAL), message, "use a group under your own domain")


def _names(spec: Json) -> Iterator[Issue]:
    names, path = spec.get("names") or {}, ("spec", "names")
    kind = names.get("kind") or ""
    for field in ("plural", "singular", "kind", "listKind"):
        if name := names.get(field):
            yield from _label((*path, field), name.lower() if field in ("kind", "listKind") else name)
    if not names.get("listKind") and 59 < len(kind) <= 63:
        yield _issue((*path, "kind"), "is too long to have List added", "shorten it, or give a listKind")
    if kind and kind == names.get("listKind"):
        yield _issue((*path, "listKind"), "must differ from kind", f"use {kind}List")
    for field in ("shortNames", "categories"):
        for index, name in enumerate(names.get(field) or ()):
            yield from _label((*path, field, index), name)


def _versions(spec: Json) -> Iterator[Issue]:
    listed = [version or {} for version in spec.get("versions") or ()]
    if (stored := sum(bool(version.get("storage")) for version in listed)) != 1:
        yield _issue(("spec", "versions"), f"must have one storage version, not {stored}", "set storage: true on one")
    for index, version in enumerate(listed):
        path = ("spec", "versions", index)
        yield from _label((*path, "name"), version.get("name"))
        if any(version.get("name") == other.get("name") for other in listed[:index]):
            yield Issue((*path, "name"), Code.DUPLICATE, "repeats the name of an earlier version", "rename one")
        if dig(version, "schema", "openAPIV3Schema") is None:
            hint = f"to allow anything, give type: object and {OPEN}: true"
            yield _issue((*path, "schema", "openAPIV3Schema"), "is required", hint)
        yield from _deprecation(version, (*path, "deprecationWarning"))
        yield from _scale(dig(version, "subresources", "scale") or {}, (*path, "subresources", "scale"))
        for number, column in enumerate(version.get("additionalPrinterColumns") or ()):
            yield from _column(column or {}, (*path, "additionalPrinterColumns", number))


def _deprecation(version: Json, path: FieldPath) -> Iterator[Issue]:
    text = version.get("deprecationWarning")
    if text is not None and not version.get("deprecated"):
        yield _issue(path, "is only for a deprecated version", "set deprecated: true, or remove it")
    elif text is not None and not (text.isprintable() and 0 < len(text.encode()) <= 256):
        yield _issue(path, "must be one line of 1 to 256 printable characters")


def _scale(scale: Json, path: FieldPath) -> Iterator[Issue]:
    for field, starts in _SCALE_PATHS.items():
        if scale.get(field) and not scale[field].startswith(starts):
            yield _issue((*path, field), f"must start with {' or '.join(map(repr, starts))}")


def _column(column: Json, path: FieldPath) -> Iterator[Issue]:
    yield from _one_of((*path, "type"), column.get("type"), _COLUMN_TYPES)
    yield from _one_of((*path, "format"), column.get("format"), _COLUMN_FORMATS)
    if (text := column.get("jsonPath")) and not text.startswith("."):
        yield _issue((*path, "jsonPath"), "must start with '.'", "write it as in .spec.replicas")


def _conversion(spec: Json) -> Iterator[Issue]:
    strategy, webhook = dig(spec, "conversion", "strategy"), dig(spec, "conversion", "webhook") or {}
    yield from _one_of(("spec", "conversion", "strategy"), strategy, ("None", "Webhook"))
    path: FieldPath = ("spec", "conversion", "webhook")
    client, reviews = webhook.get("clientConfig"), webhook.get("conversionReviewVersions") or []
    if strategy != "Webhook":
        if client is not None or reviews:
            yield _issue(path, "is only for the strategy Webhook", "remove it")
        return
    yield from _client(client or {}, (*path, "clientConfig"))
    path = (*path, "conversionReviewVersions")
    if not {"v1", "v1beta1"} & {*reviews}:
        yield _issue(path, "must hold v1 or v1beta1")
    for index, name in enumerate(reviews):
        yield from _label((*path, index), name)
        if name in reviews[:index]:
            yield Issue((*path, index), Code.DUPLICATE, "repeats a version", "remove it")


def _client(client: Json, path: FieldPath) -> Iterator[Issue]:
    text, service = client.get("url"), client.get("service")
    if (text is None) == (service is None):
        yield _issue(path, "must have either url or service")
    elif text is not None:
        if problem := url_problem(text):
            yield _issue((*path, "url"), problem)
    else:
        if service.get("port") is not None and not 0 < service["port"] < 65536:
            yield _issue((*path, "service", "port"), "must be from 1 to 65535")
        if problem := service_path_problem(service.get("path") or ""):
            yield _issue((*path, "service", "path"), problem)
