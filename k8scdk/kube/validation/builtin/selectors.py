"""Labels, and the selectors that pick objects and nodes by them."""

from __future__ import annotations

from k8scdk.base.data import Manifest
from k8scdk.base.issues import Code
from k8scdk.base.selectors import parse_label_selector
from k8scdk.kube.validation.builtin.rules import (
    REQUIRED,
    Choice,
    Findings,
    Rule,
    all_of,
    at_most,
    depending_on,
    each,
    enforced_from,
    entries,
    fields,
    forbidden,
    required,
    without,
    wrong,
)
from k8scdk.kube.validation.builtin.scalars import DNS_SUBDOMAIN, LABEL_VALUE, QUALIFIED_ANY_CASE, QUALIFIED_NAME
from k8scdk.kube.validation.syntax import annotations_size_problem


def _annotations_fit(annotations: dict[str, str]) -> Findings:
    if problem := annotations_size_problem(annotations):
        yield wrong((), problem, "move large text to a ConfigMap", Code.BOUNDS)


LABELS = entries(QUALIFIED_NAME, LABEL_VALUE)
ANNOTATIONS = all_of(entries(QUALIFIED_ANY_CASE), _annotations_fit)
TEMPLATE_METADATA = fields(labels=LABELS, annotations=ANNOTATIONS)


def _only_labels_and_annotations(metadata: Manifest) -> Findings:
    for name, value in metadata.items():
        if name not in ("labels", "annotations") and value not in ("", 0):
            yield forbidden((name,), "in the template of a claim")


CLAIM_METADATA = all_of(TEMPLATE_METADATA, _only_labels_and_annotations)

_SOME_VALUES = fields(values=REQUIRED)
_ONE_VALUE = fields(values=required(at_most(1)))
_NO_VALUES = without("values", when="when the operator is Exists or DoesNotExist")

OPERATOR_AND_VALUES = fields(
    depending_on("operator", In=_SOME_VALUES, NotIn=_SOME_VALUES, Exists=_NO_VALUES, DoesNotExist=_NO_VALUES),
    operator=required(Choice("In", "NotIn", "Exists", "DoesNotExist")),
)

LABEL_SELECTOR = fields(
    matchLabels=LABELS,
    matchExpressions=each(fields(OPERATOR_AND_VALUES, key=required(QUALIFIED_NAME), values=each(LABEL_VALUE))),
)

_NODE_REQUIREMENT = fields(
    depending_on(
        "operator",
        In=_SOME_VALUES,
        NotIn=_SOME_VALUES,
        Exists=_NO_VALUES,
        DoesNotExist=_NO_VALUES,
        Gt=_ONE_VALUE,
        Lt=_ONE_VALUE,
    ),
    key=required(QUALIFIED_NAME),
)
_NODE_FIELD = fields(
    key=required(Choice("metadata.name")),
    operator=required(Choice("In", "NotIn")),
    values=required(each(DNS_SUBDOMAIN, at_most(1))),
)

# In a preferred node affinity, unlike a required one, the values need not be valid label values.
NODE_PREFERENCE = fields(matchExpressions=each(_NODE_REQUIREMENT), matchFields=each(_NODE_FIELD))
_LABEL_VALUES = enforced_from(33, each(fields(values=each(LABEL_VALUE))))
NODE_SELECTOR = fields(nodeSelectorTerms=required(each(fields(NODE_PREFERENCE, matchExpressions=_LABEL_VALUES))))


def affinity(needed: Rule, preferred: Rule) -> Rule:
    """Check a node or pod affinity, given the rule of its required part and that of one preference."""
    return fields(
        requiredDuringSchedulingIgnoredDuringExecution=needed,
        preferredDuringSchedulingIgnoredDuringExecution=each(preferred),
    )


def unmatched_label(selector: Manifest, labels: dict[str, str]) -> str | None:
    """Return the key of the first requirement that some labels do not meet, unless the selector is malformed."""
    return next((one.key for one in parse_label_selector(selector) or () if not one.holds(labels)), None)
