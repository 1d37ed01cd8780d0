import pytest

from kube.checks.random_admission import PREFIX, workload
from kube.checks.sets import found, make, put, said

CONTEXT = {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}}
TEMPLATE = {
    "metadata": {"labels": {"app": "a"}},
    "spec": {
        "securityContext": {"runAsNonRoot": True, "seccompProfile": {"type": "RuntimeDefault"}},
        "containers": [{"name": "a", "image": "a:1", "securityContext": CONTEXT}],
    },
}
OWN = "containers.0.securityContext"


def namespace(**labels):
    labels = {PREFIX + mode.replace("_", "-"): value for mode, value in labels.items()}
    return make("Namespace shop", {"metadata": {"labels": labels}})


def with_(path, value, kind="Pod", template=TEMPLATE):
    return workload(kind, put(template, f"spec.{path}", value), namespace="shop")


def is_refused(pod, kube_version=None, **labels):
    return bool(found([namespace(**labels), pod], "pod-security", kube_version=kube_version))


def sysctl(name):
    return [{"name": name, "value": "1"}]


CONTROLS = [
    # The edit, the laxest level that refuses it, and the first version of that level to do so.
    ("hostNetwork", True, "baseline", 0),
    ("hostPID", True, "baseline", 0),
    ("volumes", [{"name": "a", "hostPath": {"path": "/"}}], "baseline", 0),
    ("containers.0.ports", [{"containerPort": 80, "hostPort": 80}], "baseline", 0),
    ("containers.0.livenessProbe", {"tcpSocket": {"port": 80, "host": "a"}}, "baseline", 34),
    (OWN, {"privileged": True}, "baseline", 0),
    (f"{OWN}.capabilities.add", ["NET_RAW"], "baseline", 0),
    (f"{OWN}.seLinuxOptions", {"type": "spc_t"}, "baseline", 0),
    (f"{OWN}.appArmorProfile", {"type": "Unconfined"}, "baseline", 0),
    (f"{OWN}.seccompProfile", {"type": "Unconfined"}, "baseline", 19),
    ("securityContext.sysctls", sysctl("kernel.msgmax"), "baseline", 0),
    ("volumes", [{"name": "a", "nfs": {"server": "a", "path": "/"}}], "restricted", 0),
    ("securityContext.runAsNonRoot", None, "restricted", 0),
    ("securityContext.runAsUser", 0, "restricted", 23),
    ("securityContext.seccompProfile", None, "restricted", 19),
    (f"{OWN}.allowPrivilegeEscalation", None, "restricted", 8),
    (f"{OWN}.capabilities.drop", ["all"], "restricted", 22),
    (f"{OWN}.capabilities.add", ["CHOWN"], "restricted", 22),
]


@pytest.mark.parametrize(("path", "value", "level", "since"), CONTROLS)
def test_each_control(path, value, level, since):
    pod = with_(path, value)
    assert is_refused(pod, enforce=level, enforce_version=f"v1.{since}")
    assert is_refused(pod, enforce="restricted")
    assert not is_refused(pod, enforce="baseline" if level == "restricted" else "privileged")
    assert not (since and is_refused(pod, enforce=level, enforce_version=f"v1.{since - 1}"))


def test_a_later_version_allows_more_sysctls():
    pod = with_("securityContext.sysctls", sysctl("net.ipv4.tcp_rmem"))
    assert not is_refused(pod, enforce="restricted")
    assert is_refused(pod, enforce="restricted", enforce_version="v1.31")
    assert is_refused(pod, "1.31", enforce="restricted", enforce_version="v1.34")
    pod = with_("securityContext.sysctls", sysctl("net.ipv4.tcp_notsent_lowat"))
    assert [is_refused(pod, version, enforce="baseline") for version in ("1.36", "1.37")] == [True, False]


def test_a_field_that_the_cluster_drops_is_not_held_against_a_pod():
    pod = with_(f"{OWN}.procMount", "Unmasked", template=put(TEMPLATE, "spec.hostUsers", False))
    assert [is_refused(pod, version, enforce="baseline") for version in ("1.32", "1.33")] == [False, True]


def test_windows_is_spared_the_controls_of_linux():
    spec = {"os": {"name": "windows"}, "securityContext": {"runAsNonRoot": True}}
    pod = with_("containers", [{"name": "a", "image": "a:1"}], template=TEMPLATE | {"spec": spec})
    assert not is_refused(pod, enforce="restricted")
    assert is_refused(pod, enforce="restricted", enforce_version="v1.24")


@pytest.mark.parametrize(
    ("kind", "labels", "start", "effect"),
    [
        ("Pod", {"enforce": "baseline"}, "error: spec", "refuses this Pod"),
        ("Pod", {"warn": "baseline"}, "warning: spec", "warns of it"),
        (
            "Deployment",
            {"enforce": "baseline", "warn": "privileged"},
            "defect: spec.template.spec",
            "will refuse its Pods",
        ),
        ("CronJob", {"warn": "baseline"}, "warning: spec.jobTemplate.spec.template.spec", "warns of it"),
    ],
)
def test_only_a_pod_is_refused(kind, labels, start, effect):
    assert said([with_("hostPID", True, kind)], "pod-security", previous=[namespace(**labels)]) == [
        f"{kind}: {start}.hostPID: is forbidden by Pod Security baseline, so the namespace 'shop' {effect}; remove it"
    ]


def test_audit_and_an_unknown_namespace_say_nothing():
    assert not is_refused(with_("hostPID", True), audit="restricted")
    assert said([with_("hostPID", True)], "pod-security") == []


def test_a_running_pod_is_not_judged_again():
    pod = with_("hostPID", True)
    assert said([pod], "pod-security", previous=[namespace(enforce="baseline"), pod]) == []


def test_an_operator_may_add_to_a_part_of_a_pod():
    part = {"metadata": {}, "spec": {"hostPID": True, "containers": [{"name": "a", "env": []}]}}
    issues = found(
        [namespace(enforce="restricted"), put(make("Rollout shop/a"), "spec.template", part)], "pod-security"
    )
    assert [issue.path for _, issue in issues] == ["spec.template.spec.hostPID"]


def test_malformed_labels_are_refused():
    assert [
        (one.severity, one.hint)
        for _, one in found([namespace(enforce="restrict", warn_version="1.30")], "pod-security")
    ] == [
        ("error", "did you mean 'restricted'?"),
        ("error", "write 'latest', or a version such as 'v1.34'"),
    ]
