"""References in the text of a container's variables and arguments: `$(NAME)`, and the host name of a Service."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain

from k8scdk.base.data import Json, dig
from k8scdk.base.issues import Code, Issue
from k8scdk.base.path_table import PathTable
from k8scdk.errors import some_of
from k8scdk.kube.checks.objects import Member, defect, maps_at, warning
from k8scdk.kube.checks.references.spelling import is_slip
from k8scdk.kube.checks.references.targets import Reference, Targets, is_filled_in_later
from k8scdk.kube.schema.pods import Container

_EXPANDED = PathTable([("command|args.*", None), ("volumeMounts.*.subPathExpr", None)])
_USE = re.compile(r"\$\$|\$\(([A-Za-z_][\w.-]*)\)", re.ASCII)
"""`$$` is an escaped dollar sign, so what follows it is no use of a variable."""
_OF_A_SERVICE = re.compile(r".+_(SERVICE_HOST|SERVICE_PORT(_\w+)?|PORT_\d+_(TCP|UDP|SCTP)\w*)|KUBERNETES_PORT")
"""The variables that the kubelet adds for each Service."""
_ADDRESS = re.compile(
    r"""
    (?P<scheme> (?:[a-z][a-z0-9+.-]*:)+ //+ )? (?: [^/@\s]*@ )?
    (?P<name> [a-z][a-z0-9-]* ) (?: \. (?P<namespace> [a-z0-9-]+ ) (?P<svc> \.svc (?:\.[a-z0-9.-]*)? )? )?
    (?: : (?P<port> [0-9]{1,5} ) )? (?P<rest> [/?]\S* )?
    """,
    re.VERBOSE,
)
_NAMES_A_HOST = re.compile(r"(^|_)(HOSTS?|HOSTNAME|ADDR|ADDRESS|SERVER|ENDPOINT)$", re.IGNORECASE)


def undefined_variables(member: Member, container: Container, targets: Targets) -> Iterator[Issue]:
    """Report each `$(NAME)` that the kubelet would leave as it is."""
    entries = list(enumerate(maps_at(container.fields, "env")))
    own = {str(entry.get("name")): index for index, entry in reversed(entries)}
    texts = chain(
        (((*container.path, "env", index, "value"), entry.get("value"), index) for index, entry in entries),
        ((path, text, len(entries)) for path, text, _ in _EXPANDED.matches(container.fields, container.path)),
    )
    uses = [
        (path, name, position)
        for path, text, position in texts
        if isinstance(text, str) and "$(" in text
        for name in dict.fromkeys(_USE.findall(text))
        if name and own.get(name, position) >= position and not _OF_A_SERVICE.fullmatch(name)
    ]
    imported, is_all_known = _imported_names(member, container, targets) if uses else (set(), True)
    for path, name, position in uses:
        close = next((other for other in (*own, *sorted(imported)) if is_slip(name, other)), None)
        # In a shell's script, `$(hostname)` runs a program.
        is_variable = name.isupper() or (close and not name.islower()) or path[-1] == "subPathExpr"
        if name in imported or not (name in own or (is_variable and (close or is_all_known))):
            continue
        if name in own:
            hint = "define it above this entry" if own[name] > position else "a variable cannot extend its own value"
        else:
            hint = f"did you mean {close!r}?" if close else f"add it to env, or write ${{{name}}} for a shell to expand"
        report = defect if path[-1] == "subPathExpr" and is_all_known else warning
        yield report(path, Code.REFERENCE, f"$({name}) is not defined here, so it is not expanded", hint)


def _imported_names(member: Member, container: Container, targets: Targets) -> tuple[set[str], bool]:
    """Return the variables that `envFrom` is known to give, and whether those are all."""
    names: set[str] = set()
    is_all_known = True
    for source in maps_at(container.fields, "envFrom"):
        kind, field = ("Secret", "secretRef") if "secretRef" in source else ("ConfigMap", "configMapRef")
        reference = Reference(("env",), kind, str(dig(source, field, "name")), member.id.namespace)
        found = targets.find(reference)
        is_all_known &= bool(found) and not any(map(is_filled_in_later, found))
        names.update(f"{source.get('prefix') or ''}{key}" for one in found for key in targets.parts(one, reference))
    return names, is_all_known


def unknown_hosts(member: Member, container: Container, targets: Targets) -> Iterator[Issue]:
    """Report each address in a variable that narrowly misses a Service at hand, or one of its ports."""
    for index, entry in enumerate(maps_at(container.fields, "env")):
        path, value = (*container.path, "env", index, "value"), entry.get("value")
        for address in filter(None, map(_ADDRESS.fullmatch, value.split(",") if isinstance(value, str) else ())):
            is_bare_host = not address["rest"] and _NAMES_A_HOST.search(str(entry.get("name")))
            # Without `.svc`, a name with a dot may be any domain.
            is_in_cluster = not address["namespace"] or address["svc"] or address["namespace"] in targets.namespaces
            if is_in_cluster and (address["scheme"] or address["port"] or address["svc"] or is_bare_host):
                reference = Reference(path, "Service", address["name"], address["namespace"] or member.id.namespace)
                yield from _host_issues(reference, int(address["port"] or 0), member, targets)


def _host_issues(reference: Reference, port: int, member: Member, targets: Targets) -> Iterator[Issue]:
    found = targets.find(reference)
    if not found and reference.name != "localhost" and (hint := targets.near_miss(reference, member)):
        yield warning(reference.path, Code.REFERENCE, f"no Service {reference.name!r} is at hand for this host", hint)
    elif found and port and all(_refuses(service, port) for service in found):
        ports = some_of(one.get("port") for one in maps_at(found[0].manifest, "spec", "ports"))
        yield warning(reference.path, Code.REFERENCE, f"{found[0].label} has no port {port}", f"it has {ports}")


def _refuses(service: Member, port: int) -> bool:
    """A headless Service's name leads straight to its pods, on any port."""
    numbers: list[Json] = [one.get("port") for one in maps_at(service.manifest, "spec", "ports")]
    is_direct = dig(service.manifest, "spec", "clusterIP") == "None" or is_filled_in_later(service)
    return not is_direct and port not in numbers
