import keyword
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from k8scdk.kube.schema.spellings import key_spellings, python_names

KEYWORDS = {
    "containerPort": ("container_port",),
    "baseURL": ("base_url",),
    "TTLSeconds": ("ttl_seconds",),
    "openAPIV3Schema": ("open_apiv3_schema",),
    "x509Subject": ("x509_subject",),
    "sizeMiB": ("size_mib",),
    "clusterIPs": ("cluster_ips", "cluster_i_ps"),
    "podCIDRs": ("pod_cidrs", "pod_cid_rs"),
    "enableIPv6": ("enable_ipv6", "enable_i_pv6"),
    "sha256sum": ("sha256sum", "sha256_sum"),
    "k8sCluster": ("k8s_cluster", "k8_s_cluster"),
    "max-age": ("max_age",),
    "example.com/tier": ("example_com_tier",),
    "$ref": ("ref",),
    "__private": ("private",),
    "from": ("from_",),
    "None": ("none",),
    "type": ("type",),
    "self": ("self",),
    "404": ("field_404",),
    "*": ("asterisk",),
    "": ("field",),
    "größe": ("größe",),
    "ﬁle": ("file",),
}


@pytest.mark.parametrize("wire", KEYWORDS)
def test_keywords(wire):
    assert python_names([wire]) == {wire: KEYWORDS[wire]}


TWINS = {
    "camelCase comes first": {"peerURL": ("peer_url_2",), "peerUrl": ("peer_url",)},
    "a wire name means itself": {"maxRate": ("max_rate_2",), "max_rate": ("max_rate",), "max-rate": ("max_rate_3",)},
    "keyword": {"from": ("from_2",), "from_": ("from_",)},
    "equal under NFKC": {"ﬁle": ("file_2",), "file": ("file",)},
    "a number is taken": {"a-b": ("a_b_3",), "aB": ("a_b",), "a.b.2": ("a_b_2", "a_b2")},
    "cdk8s's spelling is taken": {"clusterIPs": ("cluster_ips",), "cluster_i_ps": ("cluster_i_ps",)},
}


@pytest.mark.parametrize("case", TWINS)
def test_twins(case):
    assert python_names(TWINS[case]) == TWINS[case]


def test_dict_keys():
    assert key_spellings(["hostIP", "clusterIPs"]) == {
        **dict.fromkeys(["hostIP", "hostIp", "host_ip"], "hostIP"),
        **dict.fromkeys(["clusterIPs", "cluster_ips", "cluster_i_ps"], "clusterIPs"),
    }


@given(st.lists(st.text("aAsİﬁ2_-$ ·ª", max_size=3) | st.text(max_size=4), unique=True))
def test_any_fields_get_distinct_keywords_that_agree_with_dict_keys(wires):
    names, spellings = python_names(wires), key_spellings(wires)
    assert names == python_names(reversed(wires))
    for wire in wires:
        assert spellings[wire] == wire
        for name in names[wire]:
            assert name.isidentifier() and not keyword.iskeyword(name) and not name.startswith("_")
            assert unicodedata.is_normalized("NFKC", name)
            assert spellings[name] == wire
