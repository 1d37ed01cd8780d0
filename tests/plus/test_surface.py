"""The public names: all that cdk8s-plus-34 has (data/plus/api.txt), each explained, and none loaded before its use."""

import ast
import enum
import inspect
import re

import attrs
import pytest

from k8scdk import k8s, plus
from k8scdk.plus import options
from k8scdk.plus.core.arguments import _Call
from k8scdk.plus.core.props import _parameters
from support import DATA, ROOT

ENTRIES = re.findall(
    r"^(?:abstract )?(class|struct|enum|protocol) (\w+)(.*)\n((?:    .*\n)*)", (DATA / "plus/api.txt").read_text(), re.M
)
CLASSES = [getattr(plus, name) for name in plus.__all__ if name != "k8s"]


def declared(text):
    """Return the positional names, whether more may follow, and whether each named argument is required."""
    arguments = ast.parse(f"def f{text}: ...").body[0].args
    required = {
        one.arg: index < len(arguments.args) - len(arguments.defaults) for index, one in enumerate(arguments.args)
    }
    required |= {
        one.arg: default is None for one, default in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
    }
    return [one.arg for one in arguments.args], bool(arguments.vararg), required


def parameters(function):
    return [one for one in inspect.signature(function).parameters.values() if one.name not in ("self", "cls")]


def assert_takes(function, text):
    ours, (positional, has_rest, required) = parameters(function), declared(text)
    assert [one.name for one in ours if one.kind is one.POSITIONAL_OR_KEYWORD][: len(positional)] == positional
    assert any(one.kind is one.VAR_POSITIONAL for one in ours) == has_rest
    named = {one.name: one.default is one.empty for one in ours if one.kind is not one.VAR_POSITIONAL}
    assert named == dict.fromkeys(named, False) | required


def test_the_listing_was_read_whole():
    assert (len(ENTRIES), sum(kind == "class" for kind, *_ in ENTRIES)) == (232, 70)


@pytest.mark.parametrize(("kind", "name", "rest", "members"), ENTRIES, ids=[entry[1] for entry in ENTRIES])
def test_the_signatures_are_those_of_cdk8s_plus(kind, name, rest, members):
    ours = getattr(plus, name)
    if kind == "enum":
        assert [member.name for member in ours] == rest.removeprefix(": ").split(", ")
        return
    for base in re.findall(r"\w+", re.match(r"(\(.*?\))?", rest)[0]):
        assert base in {one.__name__ for one in ours.__mro__}
    for protocol in re.findall(r"\bI[A-Z]\w+", rest.partition("implements")[2]):
        assert {one for one in dir(getattr(plus, protocol)) if one[0] != "_"} - {"node"} <= set(dir(ours))
    for prefix, member, text in re.findall(r"^    (\w+ )?(\w+)(.*)", members, re.M):
        if member == "__init__":
            assert_takes(ours, text)
        elif "property" in prefix:
            assert member in dir(ours) or member in inspect.get_annotations(ours)
        else:
            assert inspect.ismethod(getattr(ours, member)) == (prefix == "classmethod ")
            assert_takes(getattr(ours, member), text)


def test_the_stub_lists_the_public_names():
    stub = ast.parse((ROOT / "k8scdk/plus/__init__.pyi").read_text("utf-8"))
    assert sorted(name.asname for line in stub.body for name in line.names) == plus.__all__
    assert plus.k8s is k8s


def explanations(text):
    return dict(re.findall(r"^    \**(\w+): (.*(?:\n        .*)*)", text, re.M))


def unexplained(function, text):
    """Return the arguments that a docstring leaves out, or whose default it does."""
    said = explanations(text)
    return [
        one.name
        for one in parameters(function)
        if one.name not in said or (one.default is not one.empty and "default" not in said[one.name].lower())
    ]


@pytest.mark.parametrize("cls", CLASSES, ids=lambda cls: cls.__name__)
def test_each_argument_and_default_is_explained(cls):
    assert cls.__doc__
    if issubclass(cls, enum.Enum) or cls.__module__ == options.__name__:
        return
    if attrs.has(cls):
        assert unexplained(cls, "\n".join(inspect.cleandoc(base.__doc__) for base in cls.__mro__[:-2])) == []
    elif cls.__init__.__module__.startswith("k8scdk.") if hasattr(cls.__init__, "__module__") else False:
        assert unexplained(cls, inspect.getdoc(cls)) == []
    for name, member in inspect.getmembers(cls):
        if name[0] != "_" and (inspect.isroutine(member) or isinstance(member, property)):
            assert inspect.getdoc(member), name
        if name[0] != "_" and (inspect.isfunction(member) or inspect.ismethod(member)):
            assert unexplained(member, inspect.getdoc(member)) == [], name


@pytest.mark.parametrize(
    "cls", [cls for cls in CLASSES if cls.__module__ == options.__name__], ids=lambda cls: cls.__name__
)
def test_a_struct_of_options_has_the_keywords_of_its_method(cls):
    owner, method = re.search(r"`(\w+)\.(\w+)`", cls.__doc__).groups()
    keywords = {
        one.name: one.annotation.removesuffix(" | None") for one in parameters(getattr(getattr(plus, owner), method))
    }
    assert {one.name: one.annotation.removesuffix(" | None") for one in parameters(cls)}.items() <= keywords.items()


@pytest.mark.parametrize("cls", CLASSES, ids=lambda cls: cls.__name__)
def test_each_annotation_can_be_checked(cls):
    methods = [member for _, member in inspect.getmembers(cls, inspect.isroutine) if hasattr(member, "__wrapped__")]
    if attrs.has(cls) and cls is not plus.HttpRouteSpec:
        assert set(_parameters(cls)._accepted) == {one.name for one in parameters(cls)}
    for method in (one for one in methods if one.__name__[0] != "_" or one.__name__ == "__init__"):
        named = {one.name for one in parameters(method) if one.kind is not one.VAR_POSITIONAL}
        assert set(_Call(method.__wrapped__, "").parameters._accepted) == named


def test_structs_are_attrs_classes():
    port = plus.ServicePort(port=80, name="http")
    assert attrs.evolve(port, port=81) == plus.ServicePort(port=81, name="http")
    assert attrs.asdict(plus.Sysctl(name="a", value="1")) == {"name": "a", "value": "1"}


def test_every_resource_has_the_ways_out():
    kinds = [cls for cls in CLASSES if issubclass(cls, plus.Resource) and isinstance(cls.resource_type, str)]
    ways = ("api_object", "add_json_patch", "add_merge_patch", "extra_fields")
    assert (len(kinds), [cls for cls in kinds if not all(hasattr(cls, way) for way in ways)]) == (30, [])


def test_an_area_is_loaded_only_when_it_is_used(project):
    loaded = "print(sorted(name[12:] for name in sys.modules if name.startswith('k8scdk.plus')))"
    program = f"import sys; from k8scdk import App, k8s; {loaded}; from k8scdk.plus import ConfigMap; {loaded}"
    core = [f"core.{name}" for name in ("arguments", "expected", "members", "props", "protocols", "resource")]
    modules = ["", "config", "config.config_map", "config.files", "core", *core]
    assert project.python("-c", program).stdout == f"[]\n{modules}\n"


def test_the_api_reference_has_every_public_name():
    page = (ROOT / "docs/api/plus.md").read_text("utf-8")
    assert set(re.findall(r"^::: k8scdk\.plus\.(\w+)$", page, re.M)) == set(plus.__all__) - {"k8s"}
