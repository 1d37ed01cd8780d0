"""Values that the server accepts with a warning, in several kinds: old node labels, odd addresses, parts of a byte."""

from __future__ import annotations

from collections.abc import Iterable

from k8scdk.base.data import FieldPath
from k8scdk.base.issues import Code, Issue
from k8scdk.kube.schema.by_version import gate_off, gate_on
from k8scdk.kube.schema.versions import before, since
from k8scdk.kube.validation.builtin.rules import (
    Findings,
    Rule,
    dated,
    each,
    entries,
    even_empty,
    fields,
    only_in,
    steps_of,
    wrong,
)
from k8scdk.kube.validation.builtin.scalars import thousandths
from k8scdk.kube.validation.syntax import parse_cidr, parse_ip

OLD_NODE_LABELS = {
    "beta.kubernetes.io/arch": "kubernetes.io/arch",
    "beta.kubernetes.io/os": "kubernetes.io/os",
    "beta.kubernetes.io/instance-type": "node.kubernetes.io/instance-type",
    "failure-domain.beta.kubernetes.io/region": "topology.kubernetes.io/region",
    "failure-domain.beta.kubernetes.io/zone": "topology.kubernetes.io/zone",
}
_LAST_WORKING = {
    "cephfs": "1.30",
    "flocker": "1.24",
    "glusterfs": "1.25",
    "photonPersistentDisk": "1.15",
    "quobyte": "1.24",
    "rbd": "1.30",
    "scaleIO": "1.21",
    "storageos": "1.24",
}


def warning(path: str | FieldPath, message: str, hint: str, code: Code = Code.DEPRECATED) -> Issue:
    """Report what the server would accept, with a warning of its own."""
    return Issue(steps_of(path), code, message, hint, "warning")


def warn_of(message: str, hint: str) -> Rule:
    """Make a rule that warns of any value."""
    found = [warning((), message, hint)]
    return lambda value: found


def annotated(rules: dict[str, Rule]) -> Rule:
    """Check some of an object's annotations, by key."""
    return fields(metadata=fields(annotations=fields(**{key: even_empty(rule) for key, rule in rules.items()})))


def node_label(key: str) -> Findings:
    if key in OLD_NODE_LABELS:
        yield warning((), f"the node label {key!r} is deprecated", f"use {OLD_NODE_LABELS[key]!r}")
    elif key == "node-role.kubernetes.io/master":
        hint = "use 'node-role.kubernetes.io/control-plane'"
        yield dated(since(31), warning((), f"the node label {key!r} is deprecated", hint))


NODE_LABELS = entries(node_label)
NODE_EXPRESSIONS = each(fields(key=node_label))
NODE_TERMS = fields(nodeSelectorTerms=each(fields(matchExpressions=NODE_EXPRESSIONS)))

OLD_VOLUME_SOURCES = {
    name: warn_of(f"is deprecated, and works only up to Kubernetes {last}", "use a CSI driver")
    for name, last in _LAST_WORKING.items()
}


def whole_bytes(quantity: str | float) -> Iterable[Issue]:
    # Digits with a suffix such as Mi or G, which most amounts are, need no arithmetic.
    text = str(quantity)
    if text.rstrip("kKMGTi").isdigit() or thousandths(quantity) % 1000 == 0:
        return ()
    hint = "'m' means thousandths, so write Mi or M" if text.endswith("m") else "use a smaller unit, such as Mi"
    return [warning((), f"{quantity} is not a whole number of bytes", hint)]


_STORAGE = fields(storage=whole_bytes)
CLAIM_SIZES = fields(resources=fields(requests=_STORAGE, limits=_STORAGE))


def address_form(text: str, *, is_range: bool = False) -> Findings:
    """Warn of an IP address or range that programs read in different ways, or that is not in its usual form."""
    parsed = parse_cidr(text) if is_range else parse_ip(text)
    if parsed is None:
        yield dated(before(33), warning((), f"{text!r} is not a plain IP address or range", "correct or remove it"))
    elif str(parsed) != text:
        hint = f"write {str(parsed)!r}"
        address = text.partition("/")[0]
        has_zeros = any(len(part) > 1 and part[0] == "0" for part in address.split(".")) and ":" not in address
        has_host_bits = is_range and str(parse_ip(address)) != str(parsed).partition("/")[0]
        if not (has_zeros or has_host_bits or (":" in text and parsed.version == 4)):
            yield warning((), f"{text!r} is not in its canonical form", hint)
            return
        message, strict = f"{text!r} is ambiguous", "StrictIPCIDRValidation"
        # Before 1.33 the server warns only of leading zeros.
        yield dated(gate_off(strict) if has_zeros else gate_off(strict) & since(33), warning((), message, hint))
        yield dated(gate_on(strict), wrong((), message, hint, Code.FORMAT))


def range_form(text: str) -> Findings:
    return address_form(text, is_range=True)


# Older versions look at the form of addresses only in a Service.
PLAIN_ADDRESS = only_in(since(33), address_form)
PLAIN_RANGE = only_in(since(33), range_form)
