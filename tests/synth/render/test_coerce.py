import datetime
import enum
from pathlib import Path

import pytest

from k8scdk import NULL, Cron, Duration, IntOrString, K8sCdkError, K8sCdkWarning, Quantity, Size, Testing, k8s
from k8scdk.base.data import same


class Policy(enum.Enum):
    ALWAYS = "Always"


BERLIN = datetime.timezone(datetime.timedelta(hours=1))
NOON = datetime.datetime(2026, 1, 2, 13, tzinfo=BERLIN)


def container(**fields):
    pod = k8s.KubePod(Testing.chart(), "pod", spec={"containers": [{"name": "web", **fields}]})
    written = pod.to_json()["spec"]["containers"][0]
    del written["name"]
    return written


WRITTEN = {
    "int-or-string keeps its type": (
        {"startupProbe": {"tcpSocket": {"port": IntOrString.from_string("80")}, "httpGet": {"port": 80}}},
        {"startupProbe": {"tcpSocket": {"port": "80"}, "httpGet": {"port": 80}}},
    ),
    "quantities": (
        {"resources": {"limits": {"a": Quantity.from_number(0.5), "b": "500m", "c": 2, "d": Size.gibibytes(2)}}},
        {"resources": {"limits": {"a": 0.5, "b": "500m", "c": 2, "d": "2Gi"}}},
    ),
    "values that are text": (
        {"args": (Cron.daily(), Duration.seconds(30), datetime.timedelta(seconds=30), NOON, Path("/a/b"))},
        {"args": ["0 0 * * *", "30s", "30s", "2026-01-02T12:00:00Z", "/a/b"]},
    ),
    "an enum member": ({"imagePullPolicy": Policy.ALWAYS}, {"imagePullPolicy": "Always"}),
    "three spellings": (
        {"ports": [{"container_port": 1, "hostIp": "a"}, {"containerPort": 2, "host_ip": "b"}]},
        {"ports": [{"containerPort": 1, "hostIP": "a"}, {"containerPort": 2, "hostIP": "b"}]},
    ),
    "a map's keys stay": ({"resources": {"limits": {"a_b": 1, 80: 2}}}, {"resources": {"limits": {"a_b": 1, "80": 2}}}),
    "None is unset": ({"image": None, "args": ["a", None]}, {"args": ["a"]}),
    "NULL is null": ({"image": NULL, "resources": NULL}, {"image": None, "resources": None}),
    "empty values stay": (
        {"resources": {}, "args": [], "image": "", "tty": False, "securityContext": {"runAsUser": 0}},
        {"resources": {}, "args": [], "image": "", "tty": False, "securityContext": {"runAsUser": 0}},
    ),
    "a generator": ({"args": (word for word in "ab")}, {"args": ["a", "b"]}),
}


@pytest.mark.parametrize("case", WRITTEN)
def test_written(case):
    given, expected = WRITTEN[case]
    assert same(container(**given), expected)


def test_a_whole_float_becomes_an_integer():
    assert repr(container(securityContext={"runAsUser": 10 / 2})) == "{'securityContext': {'runAsUser': 5}}"


def test_bytes_become_base64():
    assert k8s.KubeSecret.manifest(data={"a": b"hi", "b": "aGk="})["data"] == {"a": "aGk=", "b": "aGk="}


def test_a_micro_time_has_six_decimals():
    assert k8s.KubeLease.manifest(spec={"renew_time": NOON})["spec"] == {"renewTime": "2026-01-02T12:00:00.000000Z"}


REFUSED = {
    "True for an integer": ({"securityContext": {"runAsUser": True}}, "runAsUser: must be an integer, not a boolean"),
    "a fraction": ({"securityContext": {"runAsUser": 1.5}}, "runAsUser: must be an integer, not a number"),
    "5 for a string": ({"image": 5}, r"containers\[0\].image: must be a string, not an integer; put it in quotes"),
    "a string for a list": ({"args": "serve"}, "args: must be an array, not a string; put it in a list"),
    "a list for a struct": ({"resources": []}, "resources: must be an object, not an array"),
    "an unknown key": ({"imagee": "a"}, "imagee: unknown field; did you mean 'image'"),
    "an unknown snake_case key": ({"working_dirs": "a"}, "did you mean 'working_dir'"),
    "two spellings": ({"working_dir": "a", "workingDir": "b"}, "both 'working_dir' and 'workingDir'"),
    "the wrong struct": ({"resources": k8s.Probe(period_seconds=1)}, r"periodSeconds: unknown .*test_coerce.py:\d+"),
    "a Duration for seconds": ({"startupProbe": {"periodSeconds": Duration.seconds(1)}}, r"to_...\(\) methods"),
    "bytes for text": ({"image": b"a"}, "decode it"),
    "a naive datetime": ({"image": datetime.datetime(2026, 1, 2)}, "without a time zone"),
    "NaN": ({"resources": {"limits": {"cpu": float("nan")}}}, "infinite or NaN"),
    "a set": ({"args": {"a"}}, r"sorted\("),
    "a function": ({"image": lambda: "a"}, r"wrap a function in Lazy"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refused(case):
    given, message = REFUSED[case]
    with pytest.raises(K8sCdkError, match=rf"test_coerce.py:\d+: test/pod \(v1 Pod\)\n  spec.*{message}"):
        container(**given)


def test_every_fault_of_every_object_is_reported_without_its_value():
    chart = Testing.chart()
    k8s.KubeSecret(chart, "a", string_data={"pin": 987654, "other": [987654]})
    k8s.KubeSecret(chart, "b", immutable="987654")
    with pytest.raises(K8sCdkError) as error:
        chart.to_json()
    assert all(part in str(error.value) for part in ("stringData.pin", "stringData.other", "immutable"))
    assert "987654" not in str(error.value)


def test_a_missing_required_field_is_a_warning():
    pod = k8s.KubePod(Testing.chart(), "pod", spec=k8s.PodSpec())
    with pytest.warns(K8sCdkWarning, match="spec.containers: is required"):
        assert pod.to_json()["spec"] == {}


def test_a_value_that_contains_itself():
    loop = {}
    loop["a"] = loop["b"] = [loop]
    with pytest.raises(K8sCdkError, match=r"test_coerce.py:\d+: a value contains itself"):
        k8s.KubeConfigMap(Testing.chart(), "loop", data=loop)
