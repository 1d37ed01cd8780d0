"""The parts of CEL that only some versions of Kubernetes admit in a new expression. Our library is that of 1.34."""

from __future__ import annotations

import re
from collections.abc import Iterator

from k8scdk.base.data import FieldPath
from k8scdk.base.issues import Code, Issue
from k8scdk.kube.schema.versions import DEFAULT_VERSION, KubeVersion
from k8scdk.kube.validation.cel.checker import Program
from k8scdk.kube.validation.cel.syntax import Call, CompileError, Constant, Expr, Loop, Select, TooComplexError
from k8scdk.kube.validation.cel.values import escaped
from k8scdk.kube.validation.patterns import TRY_DRY_RUN, unchecked

_FIRST_MINOR = {
    **dict.fromkeys(("ip", "isIP", "ip.isCanonical", "cidr", "isCIDR"), 31),
    "format.": 32,
    **dict.fromkeys(("first", "last", "optional.unwrap", "unwrapOpt"), 33),
    **dict.fromkeys(("semver", "isSemver"), 34),
}
"""By function, or by namespace. A type's methods come with the function that makes it."""

_LIST_FUNCTION = re.compile(r"(?:\.(distinct|flatten|reverse|slice|sort|sortBy)|\b(lists\.range))\s*\(")


def compilation_issue(path: FieldPath, text: str, result: Program | CompileError, version: KubeVersion) -> Issue | None:
    """Report why a version would not take an expression, given what our compiler made of its text."""
    if isinstance(result, TooComplexError):
        return unchecked(path, f"was not checked, since {result}", "split it into several expressions")
    if not isinstance(result, CompileError):
        problem = _unavailable(result, version)
        return Issue(path, Code.CEL, f"does not compile in Kubernetes {version}: {problem}") if problem else None
    if name := _beyond_our_library(text, version):
        return unchecked(path, f"was not checked, since k8scdk does not know {name}()", TRY_DRY_RUN)
    return Issue(path, Code.CEL, f"does not compile: {result}")


def _unavailable(program: Program, version: KubeVersion) -> str | None:
    """Say what an expression uses that a version does not admit yet, if anything."""
    if version >= DEFAULT_VERSION:
        return None
    minor, what = max(_newer_parts(program), default=(0, ""))
    return f"{what} needs Kubernetes 1.{minor}" if minor > version.minor else None


def _beyond_our_library(text: str, version: KubeVersion) -> str | None:
    """Name a function in an expression that a version has and our library lacks, if there is one."""
    match = _LIST_FUNCTION.search(text) if version > DEFAULT_VERSION else None
    return match and (match[1] or match[2])


def _newer_parts(program: Program) -> Iterator[tuple[int, str]]:
    for _, (overload, *_) in program.calls.values():
        namespace, dot, _ = overload.name.partition(".")
        if minor := _FIRST_MINOR.get(overload.name) or _FIRST_MINOR.get(namespace + dot):
            yield minor, f"the function {overload.name}"
    for expression in program.types:
        match expression:
            case Loop(variables=(_, _)):
                yield 33, "a macro with two variables"
            case Select(owner, field) | Call("_?._", (owner, Constant(str(field)))):
                if escaped(field) == f"__{field}__" and _is_object(owner, program):
                    yield 32, f"writing the field __{field}__ as {field}"


def _is_object(expression: Expr, program: Program) -> bool:
    found = program.types.get(expression)
    while found and found.name == "optional":
        found = found.parameters[0]
    return found is not None and found.name == "object"
