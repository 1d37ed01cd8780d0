"""A container's environment, and what it may read from its own pod. No rule here quotes a variable's value."""

from __future__ import annotations

import re
from collections.abc import Iterable

from k8scdk.base.data import Manifest
from k8scdk.base.issues import Code, Issue
from k8scdk.kube.validation.builtin.gates import needs_gate
from k8scdk.kube.validation.builtin.rules import (
    Choice,
    Findings,
    Rule,
    each,
    fields,
    forbidden,
    one_of,
    required,
    wrong,
)
from k8scdk.kube.validation.builtin.scalars import (
    CONFIG_KEY,
    DNS_LABEL,
    DNS_SUBDOMAIN,
    NAME_OR_PREFIX,
    QUALIFIED_ANY_CASE,
    QUALIFIED_NAME,
    amount,
    no_parent_steps,
)

_SUBSCRIPT = re.compile(r"metadata\.(labels|annotations)\['(.*)'\]", re.DOTALL)
_PLAIN_VARIABLE = re.compile(r"(?!\.\Z|\.\.)[-._a-zA-Z][-._a-zA-Z0-9]*")
_BYTE_UNITS = ("1", "1k", "1M", "1G", "1T", "1P", "1E", "1Ki", "1Mi", "1Gi", "1Ti", "1Pi", "1Ei")
_OWN_RESOURCE = Choice(
    *(f"{bound}.{name}" for bound in ("limits", "requests") for name in ("cpu", "memory", "ephemeral-storage"))
)


def pod_field(*paths: str) -> Rule:
    """Check a reference to the pod's name, namespace or uid, to one label or annotation, or to one of `paths`."""
    choice = Choice("metadata.name", "metadata.namespace", "metadata.uid", *paths)

    def field_path(path: str) -> Iterable[Issue]:
        if match := _SUBSCRIPT.fullmatch(path):
            return (QUALIFIED_NAME if match[1] == "labels" else QUALIFIED_ANY_CASE)(match[2])
        # The server still accepts this legacy alias of spec.nodeName.
        return choice("spec.nodeName" if path == "spec.host" else path)

    return fields(apiVersion=Choice("v1"), fieldPath=required(field_path))


def _own_resource(name: str) -> Iterable[Issue]:
    return () if name.startswith(("limits.hugepages-", "requests.hugepages-")) else _OWN_RESOURCE(name)


def _divisor_is_a_unit(reference: Manifest) -> Findings:
    units = ("1", "1m") if reference.get("resource", "").endswith(".cpu") else _BYTE_UNITS
    divisor = reference.get("divisor", 0)
    if amount(divisor) not in (0, *map(amount, units)):
        yield wrong("divisor", f"{divisor} is not a unit of this resource", f"use one of {', '.join(units)}")


RESOURCE_FIELD = fields(_divisor_is_a_unit, resource=required(_own_resource))


def _variable_name(name: str) -> Iterable[Issue]:
    if name.isidentifier() and name.isascii():
        return ()
    if name.isascii() and name.isprintable() and "=" not in name:
        if _PLAIN_VARIABLE.fullmatch(name):
            return ()
        hint = "use letters, digits, '_', '-' and '.', and do not start with a digit"
        return [needs_gate("RelaxedEnvironmentVariableValidation", (), f"the name {name!r}", hint)]
    # Not quoted: a name with '=' in it usually holds the value too.
    return [wrong((), "may hold only printable ASCII other than '='", "give the value in its own field", Code.FORMAT)]


def _value_or_source(variable: Manifest) -> Iterable[Issue]:
    return [forbidden("value", "beside valueFrom")] if "valueFrom" in variable and variable.get("value") else ()


_KEY = fields(name=required(DNS_SUBDOMAIN), key=required(CONFIG_KEY))
_SOURCE = fields(
    one_of("fieldRef", "resourceFieldRef", "configMapKeyRef", "secretKeyRef", "fileKeyRef"),
    fieldRef=pod_field(
        "spec.nodeName", "spec.serviceAccountName", "status.hostIP", "status.hostIPs", "status.podIP", "status.podIPs"
    ),
    resourceFieldRef=RESOURCE_FIELD,
    configMapKeyRef=_KEY,
    secretKeyRef=_KEY,
    fileKeyRef=fields(volumeName=required(DNS_LABEL), path=required(no_parent_steps), key=required(_variable_name)),
)
_WHOLE_MAP = fields(name=required(NAME_OR_PREFIX))

ENV = each(fields(_value_or_source, name=required(_variable_name), valueFrom=_SOURCE))
ENV_FROM = each(
    fields(one_of("configMapRef", "secretRef"), prefix=_variable_name, configMapRef=_WHOLE_MAP, secretRef=_WHOLE_MAP)
)
