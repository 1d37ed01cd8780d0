import pytest

from k8scdk.kube.schema.kinds import KindFacts, KindSet
from k8scdk_codegen.members import enum_members
from k8scdk_codegen.naming import helm_class_name, kind_class_names, module_path, nested_name

MODULES = {
    "toy-shop.example.com": "com.example.toy_shop",
    "log-router.3d.example.com": "com.example._3d.log_router",
    "import.example.in": "in_.example.import_",
    "../../etc/passwd": "_etc_passwd._",
    "__pycache__.io": "io._pycache__",
    "": "core",
}


@pytest.mark.parametrize("group", MODULES)
def test_module_path(group):
    assert ".".join(module_path(group)) == MODULES[group]


NESTED = {
    "clientTLSConfig": "HttpRuleClientTlsConfig",
    "upstream-pool": "HttpRuleUpstreamPool",
    "clusterIPs": "HttpRuleClusterIPs",
    "example.com/tier": "HttpRuleExampleComTier",
    "$defs": "HttpRuleDefs",
}


@pytest.mark.parametrize("field", NESTED)
def test_nested_name(field):
    assert nested_name("HTTPRule", field) == NESTED[field]


def test_helm_class_name():
    assert [helm_class_name(name) for name in ("redis", "cert-manager", "3scale")] == [
        "Redis",
        "Certmanager",
        "Type3scale",
    ]


def test_kind_names():
    kinds = [
        ("a.io/v2alpha1", "HTTPRule", False),
        ("a.io/v1", "HTTPRule", False),
        ("a.io/v1", "None", False),
        ("v1", "Event", True),
        ("events.k8s.io/v1", "Event", True),
        ("autoscaling/v2", "HorizontalPodAutoscaler", True),
    ]
    facts = [
        KindFacts(api_version=version, kind=kind, definition=f"{version.partition('.')[0]}.v1.{kind}", builtin=builtin)
        for version, kind, builtin in kinds
    ]
    names = kind_class_names(KindSet(facts, {}))
    assert [names[version, kind] for version, kind, _ in kinds] == [
        "HttpRule",
        "HttpRuleV1",
        "None_",
        "KubeCoreEvent",
        "KubeEvent",
        "KubeHorizontalPodAutoscalerV2",
    ]


MEMBERS = {
    "words": {"EXTRA_LARGE": "ExtraLarge", "TWO_WORDS": "two words", "HTTP_HEADER": "HTTPHeader", "NONE": "None"},
    "symbols": {"IP_HYPHEN_HASH": "ip-hash", "TL_SV1_UNDERSCORE_3": "TLSv1_3", "A_PERIOD_B": "a.b"},
    "operators": {"VALUE_EQUALS": "=", "VALUE_NOT_EQUALS_TO": "!=", "VALUE_EQUAL_TILDE": "=~"},
    "digits": {"VALUE_1_2": "1.2", "VALUE_2XX": "2xx", "VALUE_301": 301, "VALUE_HYPHEN_1": -1, "VALUE_0_5": 0.5},
    "twins": {"A_B": "a+b", "A_B_2": "a:b", "VALUE": "日", "VALUE_2": "本"},
}


@pytest.mark.parametrize("case", MEMBERS)
def test_enum_members(case):
    assert enum_members(MEMBERS[case].values()) == MEMBERS[case]


def test_cdk8s_gives_no_member_to_the_empty_string_or_to_another_case():
    assert enum_members(["", "keep", "Keep"]) == {"KEEP": "keep"}
