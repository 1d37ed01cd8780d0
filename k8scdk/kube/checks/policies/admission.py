"""What the ValidatingAdmissionPolicies at hand say of each object."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from k8scdk.base.data import Manifest
from k8scdk.base.issues import Code, Issue
from k8scdk.kube.checks.objects import Member, ObjectSet, warning
from k8scdk.kube.checks.policies.evaluation import Evaluation, Objection
from k8scdk.kube.checks.policies.matching import Matcher, Trait, traits_of
from k8scdk.kube.checks.policies.params import NoParamsError, Params
from k8scdk.kube.checks.policies.request import AdmissionRequest
from k8scdk.kube.validation.defaults import with_defaults
from k8scdk.kube.validation.patterns import needs_extra, unchecked
from k8scdk.kube.validation.verdict import validate

_GROUP = "admissionregistration.k8s.io"
_EXEMPT = {f"{_GROUP}/{verb}AdmissionPolicy{end}" for verb in ("Validating", "Mutating") for end in ("", "Binding")}
"""No policy applies to these, so that a faulty one can always be removed."""


def check_policies(objects: ObjectSet) -> Iterator[tuple[Member, Issue]]:
    """Run each binding's policy on each object that it matches. A binding counts wherever it comes in the order."""
    try:
        bindings = _BindingIndex(list(_bindings(objects)))
    except ImportError:
        yield from ((member, needs_extra("admission policies")) for member in objects.judged[:1])
        return
    for member in objects.accepted():
        if member.kind and member.kind.facts.plural and member.group_kind not in _EXEMPT:
            request = AdmissionRequest(member, member.kind.facts, objects)
            issues = [issue for binding in bindings.candidates(request) for issue in binding.issues(request)]
            yield from ((member, issue) for issue in dict.fromkeys(issues))


def _valid_specs(objects: ObjectSet, kind: str) -> dict[str, Manifest]:
    """Return the spec of each policy or binding that the server would take, with its defaults."""
    # The beta version has the same fields.
    members = (one for one in objects.of_kind(f"{_GROUP}/{kind}") if not one.is_refused)
    as_v1 = {one.id.name: one.manifest | {"apiVersion": f"{_GROUP}/v1"} for one in members}
    # The cluster may hold expressions that are newer than our CEL. They are reported as unchecked when they run.
    return {
        name: with_defaults(manifest)["spec"]
        for name, manifest in as_v1.items()
        if all(issue.severity != "error" or issue.code is Code.CEL for issue in validate(manifest))
    }


def _bindings(objects: ObjectSet) -> Iterator[_Binding]:
    policies = _valid_specs(objects, "ValidatingAdmissionPolicy")
    evaluations = {name: Evaluation(spec) for name, spec in policies.items()}
    held = {one.id.name for one in objects.held.values() if one.id.kind == "ValidatingAdmissionPolicyBinding"}
    for own_name, binding in _valid_specs(objects, "ValidatingAdmissionPolicyBinding").items():
        if (name := binding["policyName"]) in policies:
            yield _Binding(binding, policies[name], evaluations[name], objects, is_in_force=own_name in held)


class _Binding:
    """A policy, as one binding puts it in force."""

    def __init__(
        self, binding: Manifest, policy: Manifest, evaluation: Evaluation, objects: ObjectSet, *, is_in_force: bool
    ) -> None:
        self._is_in_force = is_in_force
        self._name = f"the policy {binding['policyName']!r}"
        self._actions = binding["validationActions"]
        self._ignores_errors = policy["failurePolicy"] == "Ignore"
        self._of_policy = Matcher(policy["matchConstraints"], objects.schemas)
        self._of_binding = Matcher(binding.get("matchResources", {}), objects.schemas)
        self._params = Params(policy, binding, objects)
        self._evaluation = evaluation
        self.demands = [*self._of_policy.demands(), *self._of_binding.demands()]

    def issues(self, request: AdmissionRequest) -> list[Issue]:
        version = self._of_policy.version_for(request)
        if version is None or self._of_binding.version_for(request) is None:
            return []
        selected = (self._of_policy.selects(request), self._of_binding.selects(request))
        if False in selected:
            return []
        heeded = [one for one in self._objections(request, version) if self._is_heeded(one)]
        if heeded and None in selected:
            problem = f"{self._name} objects if it selects the Namespace {request.namespace!r}, which is not at hand"
            return [unchecked((), f"{problem}: {heeded[0].text}", "pass the Namespace with --against")]
        return list(map(self._issue, heeded))

    def _objections(self, request: AdmissionRequest, version: str) -> Iterator[Objection]:
        try:
            # Under a binding that is already in force, a new object cannot be its own param.
            absent = request.member if self._is_in_force and not request.held else None
            runs = self._params.for_namespace(request.request_namespace, absent)
        except NoParamsError as error:
            yield Objection("error", f"{error}; add it, or pass it with --against", heeds_actions=False)
            return
        variables = request.variables(version)
        for params in runs:
            yield from self._evaluation.objections(variables | {"params": params})

    def _is_heeded(self, objection: Objection) -> bool:
        if objection.cause == "error" and self._ignores_errors:
            return False
        return not objection.heeds_actions or "Deny" in self._actions or "Warn" in self._actions

    def _issue(self, objection: Objection) -> Issue:
        if objection.cause == "unknown":
            hint = "try it with kubectl apply --dry-run=server"
            return unchecked((), f"{self._name} was not checked in full, since it needs {objection.text}", hint)
        if objection.heeds_actions and "Deny" not in self._actions:
            return warning((), Code.POLICY, f"{self._name} warns: {objection.text}")
        return Issue((), Code.POLICY, f"{self._name} denies it: {objection.text}")


class _BindingIndex:
    """Finds the bindings that may match a request. Trying each on each object would take quadratic time."""

    def __init__(self, bindings: Sequence[_Binding]) -> None:
        self._bindings = bindings
        self._by_trait: defaultdict[Trait, list[int]] = defaultdict(list)
        shared = Counter(demand for binding in bindings for demand in set(binding.demands))
        for position, binding in enumerate(bindings):
            # One that demands nothing goes under the empty trait, which every request has.
            for trait in min(binding.demands, key=shared.__getitem__, default=[()]):
                self._by_trait[trait].append(position)

    def candidates(self, request: AdmissionRequest) -> list[_Binding]:
        positions = {position for trait in ((), *traits_of(request)) for position in self._by_trait.get(trait, ())}
        return [self._bindings[position] for position in sorted(positions)]
