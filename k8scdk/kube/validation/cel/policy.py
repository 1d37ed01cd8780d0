"""Compiling the expressions of a ValidatingAdmissionPolicy, with the variables that the server gives each."""

from __future__ import annotations

from typing import TypeAlias

from k8scdk.base.data import FieldPath, Manifest, dig
from k8scdk.kube.validation.cel.checker import Program, compile_expression
from k8scdk.kube.validation.cel.syntax import CompileError
from k8scdk.kube.validation.cel.types import BOOL, DYN, INT, NULL, STRING, Type

Compiled: TypeAlias = dict[FieldPath, Program | CompileError]
"""By the path of its text in the policy's spec, each expression or why the server would refuse it."""


def _object(name: str, texts: str = "", /, **others: Type) -> Type:
    """Return one of the server's own types. Unlike an object of a schema, it needs no escape for `namespace`."""
    return Type(name, fields=dict.fromkeys(texts.split(), STRING) | others)


_TEXTS, _TIME = Type("list", (STRING,)), Type("timestamp")
_LABELS = Type("map", (STRING, STRING))
_KIND, _RESOURCE = _object("kind", "group version kind"), _object("resource", "group version resource")
_REQUEST = _object(
    "request",
    "name namespace operation subResource requestSubResource",
    kind=_KIND,
    requestKind=_KIND,
    resource=_RESOURCE,
    requestResource=_RESOURCE,
    userInfo=_object("user", "username uid", groups=_TEXTS, extra=Type("map", (STRING, _TEXTS))),
    dryRun=BOOL,
    options=DYN,
)
_CONDITION = _object("condition", "status type message reason", lastTransitionTime=_TIME)
_NAMESPACE = _object(
    "namespace",
    metadata=_object(
        "metadata",
        "name generateName namespace UID resourceVersion",
        labels=_LABELS,
        annotations=_LABELS,
        finalizers=_TEXTS,
        creationTimestamp=_TIME,
        deletionTimestamp=_TIME,
        deletionGracePeriodSeconds=INT,
        generation=INT,
    ),
    spec=_object("spec", finalizers=_TEXTS),
    status=_object("status", "phase", conditions=Type("list", (_CONDITION,))),
)
_AUTHORIZER = Type("Authorizer", fields={"requestResource": Type("ResourceCheck")})
_KEPT_IN_VARIABLES = ("bool", "bytes", "double", "duration", "int", "null_type", "string", "timestamp", "uint")


def compile_policy(spec: Manifest) -> Compiled:
    """Compile each expression of a policy's spec, or of a webhook. Raises ImportError without the `validate` extra."""
    compiled: Compiled = {}

    def add(path: FieldPath, scope: dict[str, Type], *expected: Type) -> None:
        if (text := dig(spec, *path)) and isinstance(text, str):
            try:
                compiled[path] = compile_expression(text.strip(), scope, *expected)
            except CompileError as error:
                compiled[path] = error

    def indices(field: str) -> range:
        return range(len(spec.get(field) or ()))

    common = {"object": DYN, "oldObject": DYN, "request": _REQUEST, "namespaceObject": _NAMESPACE}
    common |= {"params": DYN} if spec.get("paramKind") else {}
    variables: dict[str, Type] = {}
    for_messages = common | {"variables": Type("variables", fields=variables)}
    for_rules = for_messages | {"authorizer": _AUTHORIZER}
    for index in indices("matchConditions"):
        add(("matchConditions", index, "expression"), common | {"authorizer": _AUTHORIZER}, BOOL)
    for index in indices("variables"):
        add(path := ("variables", index, "expression"), for_rules)
        program = compiled.get(path)
        result = _as_variable(program.types[program.root]) if isinstance(program, Program) else DYN
        variables[str(dig(spec, "variables", index, "name"))] = result
    for index in indices("validations"):
        add(("validations", index, "expression"), for_rules, BOOL)
        add(("validations", index, "messageExpression"), for_messages, STRING)
    for index in indices("auditAnnotations"):
        add(("auditAnnotations", index, "valueExpression"), for_rules, STRING, NULL)
    return compiled


def _as_variable(result: Type) -> Type:
    """Return a variable's type, given its expression's. The server keeps only scalars, lists and maps."""
    if result.name in ("list", "map"):
        return Type(result.name, tuple(map(_as_variable, result.parameters)))
    return result if result.name in _KEPT_IN_VARIABLES else DYN
