"""A `None` may leave a value out, but may not leave a selector or a list of peers empty."""

import attrs
import pytest

from k8scdk import NULL, ApiObject, JsonPatch, K8sCdkError, Lazy, Testing, k8s

Rule, Selector = k8s.NetworkPolicyIngressRule, k8s.LabelSelector
OFFICE = {"ipBlock": {"cidr": "10.0.0.0/8"}}


def written(rule):
    policy = k8s.KubeNetworkPolicy(Testing.chart(), "p", spec={"pod_selector": {}, "ingress": [rule]})
    return policy.to_json()["spec"]["ingress"][0]


def peers(selector):
    return {"from": [{"podSelector": selector}]}


OPENED = {
    "the only label": (peers({"matchLabels": {"app": None}}), "from[0].podSelector.matchLabels.app"),
    "a lazy label": (peers(Selector(match_labels={"app": Lazy(lambda: None)})), "from[0].podSelector.matchLabels.app"),
    "the labels": (peers(Selector(match_labels=None)), "from[0].podSelector.matchLabels"),
    "the labels, in a dict": (peers({"match_labels": None}), "from[0].podSelector.matchLabels"),
    "the only expression": (peers(Selector(match_expressions=[None])), "from[0].podSelector.matchExpressions[0]"),
    "a peer's pods": ({"from": [{"namespaceSelector": {}, "podSelector": None}]}, "from[0].podSelector"),
    "the only peer": (Rule(from_=[None]), "from[0]"),
    "the peers": (Rule(from_=None, ports=[{"port": 80}]), "from"),
    "lazy peers": (Rule(from_=Lazy(lambda: None)), "from"),
    "the only port": (Rule(from_=[OFFICE], ports=[None]), "ports[0]"),
    "a port's number": (Rule(ports=[k8s.NetworkPolicyPort(port=None, protocol="TCP")]), "ports[0].port"),
}


@pytest.mark.parametrize("case", OPENED)
def test_a_none_that_opens_a_policy_is_refused(case):
    rule, field = OPENED[case]
    with pytest.raises(K8sCdkError) as refusal:
        written(rule)
    assert f"spec.ingress[0].{field}: is None" in str(refusal.value)


@pytest.mark.parametrize("rule", [Rule(from_=None), {"from": None}, peers({"matchLabels": {"app": None}})])
@pytest.mark.parametrize("is_merged", [True, False])
def test_a_patch_does_not_open_a_policy_by_none(rule, is_merged):
    policy = k8s.KubeNetworkPolicy(Testing.chart(), "p", spec={"podSelector": {}})
    if is_merged:
        policy.add_merge_patch({"spec": {"ingress": [rule]}})
    else:
        policy.add_json_patch(JsonPatch.add("/spec/ingress", [rule]))
    with pytest.raises(K8sCdkError, match=r"\[0\]\.from\S*: is None"):
        policy.to_json()


@pytest.mark.parametrize("field", ["from", "ports/0/port"])
def test_none_as_a_json_patchs_whole_value_opens_no_policy(field):
    rule = {"from": [OFFICE], "ports": [{"port": 80}]}
    policy = k8s.KubeNetworkPolicy(Testing.chart(), "p", spec={"podSelector": {}, "ingress": [rule]})
    policy.add_json_patch(JsonPatch.replace(f"/spec/ingress/0/{field}", None))
    with pytest.raises(K8sCdkError, match="the value is None, so the rule would allow every"):
        policy.to_json()


def test_a_merge_patch_still_deletes_a_label_by_none():
    policy = k8s.KubeNetworkPolicy(Testing.chart(), "p", spec={"podSelector": {"matchLabels": {"a": "1", "b": "2"}}})
    policy.add_merge_patch({"spec": {"podSelector": {"matchLabels": {"a": None}}}})
    assert policy.to_json()["spec"]["podSelector"] == {"matchLabels": {"b": "2"}}


ALLOWED = {
    "an empty selector": (peers(Selector()), peers({})),
    "empty labels": (peers(Selector(match_labels={}, match_expressions=None)), peers({"matchLabels": {}})),
    "one label of two": (peers({"matchLabels": {"a": "b", "c": None}}), peers({"matchLabels": {"a": "b"}})),
    "labels without expressions": (
        peers(Selector(match_labels={"a": "b"}, match_expressions=[None])),
        peers({"matchLabels": {"a": "b"}, "matchExpressions": []}),
    ),
    "one peer of two": (Rule(from_=[OFFICE, None], ports=None), {"from": [OFFICE]}),
    "addresses": ({"from": [OFFICE | {"podSelector": None}]}, {"from": [OFFICE]}),
    "no peers": (Rule(from_=[]), {"from": []}),
    "a copy": (attrs.evolve(Rule(), ports=[{"port": 80}]), {"ports": [{"port": 80}]}),
}


@pytest.mark.parametrize("case", ALLOWED)
def test_what_is_open_on_purpose_or_still_narrow_is_written(case):
    rule, expected = ALLOWED[case]
    assert written(rule) == expected


def test_a_policy_does_not_select_every_pod_by_none():
    with pytest.raises(K8sCdkError, match=r"spec.podSelector: is None"):
        k8s.KubeNetworkPolicy(Testing.chart(), "p", spec=k8s.NetworkPolicySpec(pod_selector=None)).to_json()


def test_a_raw_object_needs_null_spelt_out_and_a_manifest_does_not():
    kind = {"api_version": "networking.k8s.io/v1", "kind": "NetworkPolicy"}
    with pytest.raises(K8sCdkError, match=r"spec.ingress\[0\].from: is None"):
        ApiObject(Testing.chart(), "p", **kind, spec={"ingress": [{"from": None}]}).to_json()
    manifest = ApiObject(Testing.chart(), "p", **kind, spec={"ingress": [{"from": NULL}]}).to_json()
    assert ApiObject.from_manifest(Testing.chart(), "p", manifest).to_json()["spec"] == {"ingress": [{"from": None}]}


def test_other_conditions_are_kept_from_emptying():
    chart = Testing.chart()
    k8s.KubeService(chart, "service", spec={"selector": {"app": None}})
    k8s.KubeRole(chart, "role", rules=[{"verbs": ["get"], "resource_names": [None]}])
    with pytest.raises(K8sCdkError, match=r"(?s)spec.selector.app: is None.*rules\[0\].resourceNames\[0\]: is None"):
        Testing.synth(chart)
