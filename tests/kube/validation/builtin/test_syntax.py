from fractions import Fraction

import pytest

from k8scdk.base.name_rules import name_problem
from k8scdk.kube.validation import syntax

CHECKS = {
    syntax.qualified_name_problem: (
        ["a", "A_b.c", "example.com/a"],
        ["", "a/", "/a", "A.com/a", "a/b/c", "a" * 64, "a\n"],
    ),
    syntax.label_value_problem: (["", "A_b.c", "a" * 63], ["-a", "a b", "é", "a" * 64]),
    syntax.port_name_problem: (["http", "2a", "a-b"], ["", "80", "HTTP", "a--b", "a-", "a" * 16]),
    syntax.config_key_problem: ([".a", "a..b", "A_b-c"], ["", ".", "..a", "a/b", "a" * 254]),
}


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_syntax(check):
    good, bad = CHECKS[check]
    assert [text for text in good + bad if check(text)] == bad


QUANTITIES = {
    "500m": Fraction(1, 2),
    "1.5Gi": 3 * 2**29,
    "-1e3": -1000,
    "1E": 10**18,
    ".5": Fraction(1, 2),
    0.25: Fraction(1, 4),
    "Mi": 0,
    "0.1n": Fraction(1, 10**9),
    "1e-999999999": Fraction(1, 10**9),
    **dict.fromkeys(["", "1K", "1 Gi", "1GB", "1e", "1.2.3", "١"]),
}


def test_quantities():
    assert {text: syntax.parse_quantity(text) for text in QUANTITIES} == QUANTITIES


def test_addresses():
    addresses = {"010.0.0.1": "10.0.0.1", "::ffff:1.2.3.4": "1.2.3.4", "fe80::1%eth0": "None", "1.2.3": "None"}
    ranges = {"10.0.0.1/8": "10.0.0.0/8", "10.0.0.0": "None", "10.0.0.0/255.0.0.0": "None", "::/129": "None"}
    assert {text: str(syntax.parse_ip(text)) for text in addresses} == addresses
    assert {text: str(syntax.parse_cidr(text)) for text in ranges} == ranges


@pytest.mark.parametrize(
    ("group", "kind", "good", "bad"),
    [
        ("", "ConfigMap", "a." + "b" * 100, "a_b"),
        ("", "Service", "a1", "1a"),
        ("", "Namespace", "1a", "a.b"),
        ("apps", "StatefulSet", "a" * 63, "a" * 64),
        ("batch", "CronJob", "a" * 52, "a" * 53),
        ("rbac.authorization.k8s.io", "Role", "System:A b", "a/b"),
        ("example.com", "Service", "1.a", "A"),
    ],
)
def test_names_by_kind(group, kind, good, bad):
    assert name_problem(group, kind, good) is None
    assert name_problem(group, kind, bad)
