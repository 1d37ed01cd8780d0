"""The functions with which an admission policy asks the authorizer. They can be type-checked, but not run offline."""

from __future__ import annotations

from typing import NoReturn

from k8scdk.kube.validation.cel.library.overloads import define
from k8scdk.kube.validation.cel.values import UnknownValueError


def _ask(*arguments: object) -> NoReturn:
    raise UnknownValueError("the authorizer")


_NARROWINGS = ("subresource", "namespace", "name", "fieldSelector", "labelSelector")
_SIGNATURES = (
    "Authorizer:path(string) PathCheck",
    "Authorizer:group(string) GroupCheck",
    "Authorizer:serviceAccount(string, string) Authorizer",
    "GroupCheck:resource(string) ResourceCheck",
    *(f"ResourceCheck:{name}(string) ResourceCheck" for name in _NARROWINGS),
    *(f"{check}:check(string) Decision" for check in ("PathCheck", "ResourceCheck")),
    *(f"Decision:{method}" for method in ("allowed() bool", "errored() bool", "reason() string", "error() string")),
)

OVERLOADS = [define(signature, _ask) for signature in _SIGNATURES]
