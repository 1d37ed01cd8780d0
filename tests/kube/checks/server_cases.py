"""Asking a real server about random admission cases. A row holds what it said, what we say, and the case."""

import random
import time

from k8scdk import validate, validate_all
from kube.checks import random_admission
from kube.validation.oracle import schemas_of

SCHEMAS = schemas_of(random_admission.GADGETS)
_UPDATED = ("Deployment", "Secret", "Service", "Gadget")


def _url(manifest):
    facts = SCHEMAS.kind_of(manifest).facts
    namespace = f"/namespaces/{manifest['metadata']['namespace']}" if facts.namespaced else ""
    return f"/{'apis' if facts.group else 'api'}/{facts.api_version}{namespace}/{facts.plural}"


def _create(oracle, manifest):
    status, reply = oracle.send("POST", _url(manifest), manifest)
    assert status == 201, reply
    return reply


def _remove(oracle, manifest):
    oracle.send("DELETE", f"{_url(manifest)}/{manifest['metadata']['name']}")


def _dry_run(oracle, manifest, warning_mark, stored=None):
    if stored:
        metadata = manifest["metadata"] | {"resourceVersion": stored["metadata"]["resourceVersion"]}
        status, _ = oracle.send(
            "PUT", f"{_url(manifest)}/{metadata['name']}?dryRun=All", manifest | {"metadata": metadata}
        )
    else:
        status, _ = oracle.send("POST", f"{_url(manifest)}?dryRun=All", manifest)
    return "refused" if status > 201 else "warned" if warning_mark in str(oracle.warnings) else "fine"


def _ours(manifest, cluster, code, version):
    [issues] = validate_all([manifest], SCHEMAS, previous=cluster, kube_version=version)
    if any(issue.severity == "error" for issue in issues):
        return "refused"
    codes = {issue.code for issue in issues}
    return "unchecked" if "unchecked" in codes else "warned" if code in codes else "fine"


def _is_valid(manifest, version):
    return all(issue.severity != "error" for issue in validate(manifest, SCHEMAS, kube_version=version))


def pod_security(oracle, seed, namespaces, each):
    seeded, rows, version = random.Random(seed), [], oracle.version()
    for number in range(namespaces):
        name = f"secured-{seed}-{number}"
        _create(oracle, namespace := random_admission.secured_namespace(seeded, name))
        for _ in range(each):
            template, kind = (
                random_admission.pod_template(seeded),
                seeded.choice(["Pod", "Pod", "Deployment", "CronJob"]),
            )
            made, pod = (random_admission.workload(one, template, namespace=name) for one in (kind, "Pod"))
            if _is_valid(made, version) and _is_valid(pod, version):
                said = _dry_run(oracle, made, "PodSecurity")
                # We also warn of a workload whose Pods will be refused.
                said = "warned" if said == "fine" and _dry_run(oracle, pod, "PodSecurity") == "refused" else said
                rows.append((said, _ours(made, [namespace], "pod-security", version), namespace, made))
    return rows


def _subjects(seeded, case, number):
    """Return an object for a policy, and sometimes an earlier form of it for the cluster to hold."""
    kind = seeded.choice(random_admission.KINDS)
    new, old = (random_admission.subject(seeded, case, kind) for _ in range(2))
    if kind not in _UPDATED or seeded.random() < 0.5:
        return new, None
    for one in (new, old):
        one["metadata"] |= {"name": f"w-{case}-{number}", "namespace": new["metadata"]["namespace"]}
    if kind in ("Deployment", "Service"):
        old["spec"] = new["spec"] | seeded.choice([{}, {"minReadySeconds": 1} if kind == "Deployment" else {}])
    return new, old


def policies(oracle, seed, count, each):
    """Return the rows for the policies themselves, and those for objects under the ones that the server took."""
    seeded, of_policies, of_objects, bound = random.Random(seed), [], [], {}
    version = oracle.version()
    oracle.install(random_admission.GADGETS)
    for one in random_admission.GIVEN:
        oracle.send("POST", _url(one), one)
    for number in range(count):
        policy, binding = random_admission.policy_and_binding(seeded, name := f"case-{seed}-{number}")
        of_policies.append((_dry_run(oracle, policy, "never"), _ours(policy, [], "never", version), policy))
        if of_policies[-1][0] == "fine":
            bound[name] = [policy, binding]
    cases = [(pair, *_subjects(seeded, name, number)) for name, pair in bound.items() for number in range(each)]
    cases = [case for case in cases if all(_is_valid(one, version) for one in case[1:] if one)]
    stored = [old and _create(oracle, old) for _, _, old in cases]
    # Once the last one denies, the server has loaded them all.
    rule = {"apiGroups": ["*"], "apiVersions": ["*"], "operations": ["*"], "resources": ["*"]}
    policy, binding = random_admission.policy_and_binding(seeded, name := f"last-{seed}")
    policy["spec"] = {"matchConstraints": {"resourceRules": [rule]}, "validations": [{"expression": "false"}]}
    selector = {"objectSelector": {"matchLabels": {"case": name}}}
    binding["spec"] = {"policyName": name, "validationActions": ["Deny"], "matchResources": selector}
    probe = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "probe", "labels": {"case": name}}}
    installed = [*(one for pair in bound.values() for one in pair), policy, binding]
    try:
        for one in installed:
            _create(oracle, one)
        deadline = time.monotonic() + 60
        while _dry_run(oracle, probe, "never") != "refused":
            assert time.monotonic() < deadline, "the policies did not take effect"
            time.sleep(0.1)
        for (pair, made, old), live in zip(cases, stored, strict=True):
            # The cluster's objects may be given as they were written, or as the server returns them.
            held = [seeded.choice([old, live])] if old else []
            ours = _ours(made, random_admission.GIVEN + pair + held, "policy", version)
            of_objects.append((_dry_run(oracle, made, "ValidatingAdmissionPolicy", live), ours, pair, made, held))
    finally:
        for one in (*installed, *filter(None, stored), random_admission.GADGETS):
            _remove(oracle, one)
    return of_policies, of_objects
