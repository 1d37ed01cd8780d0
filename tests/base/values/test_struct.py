import copy
import inspect
import pickle

import attrs
import pytest

from k8scdk.base.values.capture import capture
from k8scdk.base.values.struct import Struct, undeclared, wire
from k8scdk.errors import K8sCdkError


class Service(Struct):
    name: str = wire("name")
    cluster_ips: list | None = wire("clusterIPs", default=None)
    cluster_i_ps: list | None = wire("clusterIPs", default=None)
    self: str | None = wire("self", default=None)
    others: dict | None = undeclared(default=None)


def test_both_spellings_are_one_field():
    service = Service(cluster_i_ps=["a"])
    assert service == Service(cluster_ips=["a"], name=None) != Service(cluster_ips=["b"])
    assert (service.cluster_ips, service.cluster_i_ps, service.name) == (["a"], ["a"], None)
    assert repr(service) == "Service(cluster_ips=['a'])"


def test_fields_are_written_under_their_wire_names():
    assert capture(Service(self="s", cluster_ips=[], others={"a_b": 1})) == {"self": "s", "clusterIPs": [], "a_b": 1}


def assign_after_use():
    service = Service()
    capture(service)
    service.name = "late"


MISTAKES = {
    "Service has no field 'nmae'; did you mean 'name'": lambda: Service(nmae="a"),
    "Service has no field 'namee'; did you mean 'name'": lambda: setattr(Service(), "namee", "a"),
    "two spellings of one field; pass only 'cluster_ips'": lambda: Service(cluster_ips=[], cluster_i_ps=[]),
    "already part of an object": assign_after_use,
}


@pytest.mark.parametrize("message", MISTAKES)
def test_mistakes(message):
    with pytest.raises(K8sCdkError, match=rf"test_struct.py:\d+: .*{message}"):
        MISTAKES[message]()


def test_attrs_sees_a_class_before_its_first_instance():
    class Fresh(Struct):
        size: int = wire("size")
        unit: str | None = wire("unit", default=None)

    assert [(field.name, field.default) for field in attrs.fields(Fresh)] == [("size", attrs.NOTHING), ("unit", None)]
    assert attrs.asdict(Fresh(size=1)) == {"size": 1, "unit": None}


def test_signature():
    expected = "(*, name, cluster_ips=None, self=None, others=None, cluster_i_ps=None)"
    assert str(inspect.signature(Service)) == expected


@pytest.mark.parametrize("clone", [attrs.evolve, copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_of_a_used_struct_may_change(clone):
    used = Service(name="a", self="s")
    capture(used)
    changed = clone(used)
    changed.name = "b"
    assert (used.name, capture(changed)) == ("a", {"name": "b", "self": "s"})


def test_a_subclass_keeps_its_own_init_and_may_add_fields():
    attrs.fields(Service)

    class Headless(Service):
        weight: int | None = wire("x-weight", default=None)

        def __init__(self, name):
            super().__init__(name=name, cluster_i_ps=["None"], weight=1)

    assert capture(Headless("db")) == {"name": "db", "clusterIPs": ["None"], "x-weight": 1}
    assert [field.name for field in attrs.fields(Headless)] == ["name", "cluster_ips", "self", "others", "weight"]


@pytest.mark.parametrize("slots", [True, False])
def test_a_subclass_made_with_attrs_loses_no_field(slots):
    @attrs.define(kw_only=True, slots=slots)
    class Weighted(Service):
        load_weight: int = attrs.field(default="3", converter=int)

    weighted = Weighted(name="db")
    assert (weighted.name, capture(weighted)) == ("db", {"name": "db", "loadWeight": 3})
