"""CEL in built-in kinds."""

from __future__ import annotations

import attrs

from k8scdk.base.data import Manifest, dig
from k8scdk.base.issues import Code
from k8scdk.kube.schema.versions import KNOWN_VERSIONS
from k8scdk.kube.validation.builtin.rules import Findings, dated, wrong
from k8scdk.kube.validation.patterns import TRY_DRY_RUN, needs_extra, unchecked


def policy_expressions(spec: Manifest) -> Findings:
    """Compile the expressions of an admission policy's spec, or the conditions of a webhook."""
    if not any(map(spec.get, ("matchConditions", "variables", "validations", "auditAnnotations"))):
        return
    # Imported late: they take milliseconds to load, and few built-in objects hold CEL.
    from k8scdk.kube.validation.cel.policy import compile_policy
    from k8scdk.kube.validation.cel_versions import compilation_issue

    try:
        compiled = compile_policy(spec)
    except ImportError:
        yield needs_extra("CEL expressions")
        return
    for path, result in compiled.items():
        for version in KNOWN_VERSIONS:
            if issue := compilation_issue(path, dig(spec, *path), result, version):
                yield dated(frozenset([version]), attrs.evolve(issue, hint=issue.hint or "correct the expression"))


def cel_expression(text: str) -> Findings:
    """Check the syntax of a device selector, whose types are those of its driver."""
    # Imported late: it takes milliseconds to load, and few built-in objects hold CEL.
    from k8scdk.kube.validation.cel.syntax import CompileError, TooComplexError, parse

    try:
        parse(text)
    except ImportError:
        yield needs_extra("CEL expressions")
    except TooComplexError as error:
        yield unchecked((), f"was not checked, since {error}", TRY_DRY_RUN)
    except CompileError as error:
        yield wrong((), f"is not CEL: {error}", "correct its syntax", Code.CEL)
    else:
        yield unchecked((), "was checked for syntax only", "kubectl apply --dry-run=server checks its types")
