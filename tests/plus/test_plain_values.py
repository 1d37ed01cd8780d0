"""Plain values give what the library's own classes give."""

import enum
import inspect
import re
import sys
import typing
from datetime import timedelta

import pytest

from k8scdk import Duration, K8sCdkError, Lazy, Size, Testing, plus


def manifests(*, env, cpu, memory, time, pull, surge, mode):
    chart = Testing.chart()
    strategy = plus.DeploymentStrategy.rolling_update(max_surge=surge[0], max_unavailable=surge[1])
    web = plus.Deployment(chart, "web", min_ready=time, strategy=strategy)
    container = web.add_container(
        image="i",
        env_variables={"A": env[0]},
        image_pull_policy=pull,
        resources={"cpu": {"request": cpu[0], "limit": cpu[1]}, "memory": {"limit": memory}},
        readiness=plus.Probe.from_command(["ok"], period_seconds=time),
    )
    container.env.add_variable("B", env[1])
    web.limit_disruption(max_unavailable=surge[0])
    claim = plus.PersistentVolumeClaim(chart, "claim", storage=memory, access_modes=[mode])
    return Testing.synth(chart), container.image_pull_policy, web.min_ready, claim.storage


def test_plain_values_and_classes_give_the_same():
    assert manifests(
        env=("b", Lazy(lambda: "c")),
        cpu=("100m", 0.5),
        memory="256Mi",
        time=timedelta(minutes=1),
        pull="IfNotPresent",
        surge=("25%", 0),
        mode="READ_WRITE_ONCE",
    ) == manifests(
        env=(plus.EnvValue.from_value("b"), plus.EnvValue.from_value("c")),
        cpu=(plus.Cpu.millis(100), plus.Cpu.units(0.5)),
        memory=Size.mebibytes(256),
        time=Duration.minutes(1),
        pull=plus.ImagePullPolicy.IF_NOT_PRESENT,
        surge=(plus.PercentOrAbsolute.percent(25), plus.PercentOrAbsolute.absolute(0)),
        mode=plus.PersistentVolumeAccessMode.READ_WRITE_ONCE,
    )


@pytest.mark.parametrize("size", ["500M", "1.5G", "1000000"])
def test_a_decimal_size_is_written_as_given(chart, size):
    claim = plus.PersistentVolumeClaim(chart, "claim", storage=size)
    assert claim.api_object.to_json()["spec"]["resources"]["requests"] == {"storage": size}


REFUSED = {
    "limit: '256MB' is not a size such as '256Mi'": lambda: plus.MemoryResources(limit="256MB"),
    "limit: '100m' is not a size": lambda: plus.MemoryResources(limit="100m"),
    "limit takes a Size": lambda: plus.MemoryResources(limit=256),
    "request: '1Gi' is not an amount of CPU": lambda: plus.CpuResources(request="1Gi"),
    "request takes a Cpu": lambda: plus.CpuResources(request=True),
    "'Alway' is no ImagePullPolicy; did you mean 'Always'?": lambda: plus.Container(
        image="i", image_pull_policy="Alway"
    ),
    "max_surge: '2' is not a share": lambda: plus.DeploymentStrategy.rolling_update(max_surge="2"),
    "env_variables['A'] takes an EnvValue": lambda: plus.Container(image="i", env_variables={"A": True}),
    "period_seconds takes a Duration": lambda: plus.Probe.from_command(["ok"], period_seconds=5),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_plain_value_that_is_unclear_is_refused_at_its_line(message):
    with pytest.raises(K8sCdkError, match=rf"values.py:\d+: .*{re.escape(message)}"):
        REFUSED[message]()


CLASSES = [getattr(plus, name) for name in plus.__all__ if name != "k8s"]
ENUMS = [cls for cls in CLASSES if issubclass(cls, enum.Enum)]


@pytest.mark.parametrize("cls", ENUMS, ids=lambda cls: cls.__name__)
def test_the_types_list_each_text_of_an_enum(cls):
    own, texts = typing.get_args(getattr(sys.modules[cls.__module__], f"{cls.__name__}Like"))
    assert own is cls and (texts is str or typing.get_args(texts) == tuple(member.value for member in cls))


def test_every_argument_that_takes_a_plain_value_says_so():
    names = {"Duration", "Size", "Cpu", "EnvValue", "PercentOrAbsolute", *(cls.__name__ for cls in ENUMS)}
    own = [cls for cls in CLASSES if cls not in ENUMS and not getattr(cls, "_is_protocol", False)]
    methods = [
        one for cls in own for _, one in inspect.getmembers(cls, inspect.isroutine) if hasattr(one, "__wrapped__")
    ]
    arguments = [one for function in (*own, *methods) for one in inspect.signature(function).parameters.values()]
    assert len(arguments) > 1000
    assert [one for one in arguments if names & set(re.findall(r"\w+", str(one.annotation)))] == []
