"""`read_settings`, and the untyped context that it is built on."""

import dataclasses
import enum
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, NewType

import attrs
import pytest

from k8scdk import App, Chart, Duration, K8sCdkError, Size, read_settings
from k8scdk.synth.host import serving
from k8scdk.synth.mailbox import Mailbox
from k8scdk.synth.request import Request
from support import run_faults


@pytest.fixture
def app_with(project, monkeypatch):
    """Make an app as a command would, from the text of k8scdk.yaml and the `-c` flags."""
    monkeypatch.chdir(project.path)

    def make(settings="", *flags, environment=None):
        project.write("k8scdk.yaml", settings)
        context = dict(flag.split("=", 1) for flag in flags)
        request = Request(str(project.path), environment, context=context)
        with tempfile.TemporaryDirectory() as folder, serving(request, Mailbox(folder)):
            return App()

    return make


class Tier(enum.Enum):
    FREE = "free"
    PAID = 2


@dataclasses.dataclass
class Database:
    host: str
    port: int = 5432


READ = [
    (str, "1.10", "1.10"),
    (str, "012345670123", "012345670123"),
    (str, "NO", "NO"),
    (str, "123456789012345678901234", "123456789012345678901234"),
    (int, "3", 3),
    (int, "0o644", 420),
    (float, "0.50", 0.5),
    (float, "2", 2.0),
    (bool, "false", False),
    (bool, "Yes", True),
    (Tier, "free", Tier.FREE),
    (Tier, "2", Tier.PAID),
    (Tier, "PAID", Tier.PAID),
    (Literal["1.10", "1.1"], "1.10", "1.10"),
    (Literal[1, False], "no", False),
    (Path, "a/b", Path("a/b")),
    (Size, "256Mi", Size.mebibytes(256)),
    (int | None, "4", 4),
    (int | str, "80", 80),
    (str | int, "80", 80),
    (float | str, "1.10", "1.10"),
    (list[str], "[1.10, on]", ["1.10", "on"]),
    (list[int | None], "[1, null]", [1, None]),
    (tuple[int, ...], "[1, 2]", (1, 2)),
    (tuple[int, str], "[1, 2]", (1, "2")),
    (frozenset[str], "[a]", frozenset("a")),
    (dict[int, str], "{80: 1.0}", {80: "1.0"}),
    (dict[str, Any], "{a: [1, b]}", {"a": [1, "b"]}),
    (list[Any], "[1, a]", [1, "a"]),
    (tuple, "[1]", (1,)),
    (Sequence[str], "[1]", ("1",)),
    (Mapping[str, list[float]], "{a: [1]}", {"a": [1.0]}),
    (Annotated[int, "a note"], "1", 1),
    (NewType("Tag", str), "1.10", "1.10"),
    (dict, "{a: 1}", {"a": 1}),
    (Database, "{host: 10.10}", Database("10.10")),
    (list[Database], "[{host: a, port: 1}]", [Database("a", 1)]),
    (Database | str, "{host: a}", Database("a")),
]


@pytest.mark.parametrize(("kind", "text", "expected"), READ)
def test_the_declared_type_decides_how_text_is_read(app_with, kind, text, expected):
    by_attrs = attrs.make_class("Settings", {"value": attrs.field(type=kind)})
    by_dataclass = dataclasses.make_dataclass("Settings", [("value", kind)])
    for app, cls in (
        (app_with(f"context: {{value: {text}}}"), by_attrs),
        (app_with("", f"value={text}"), by_dataclass),
    ):
        assert repr(read_settings(app, cls).value) == repr(expected)


@attrs.frozen
class Settings:
    tag: str
    database: Database
    replicas: int = attrs.field(default=1, validator=attrs.validators.gt(0))
    cache_size: int = 64
    public: bool = False
    hosts: list[str] = attrs.Factory(list)
    tier: Literal["free", "paid"] = "free"
    timeout: Duration | None = None


LAYERS = """
context:
  tag: &tag 1.10
  database: {host: shared, port: 1}
  hosts: [a, b]
  cacheSize: 128
environments:
  dev:
    context: {database: {host: dev}, hosts: [c], public: true, cacheSize: null}
  "pr-*":
    extends: dev
    context: {tag: *tag, for-other-code: 1}
"""


def test_layers_flags_and_code(app_with):
    app = app_with(LAYERS, "database.port=2", "public=false", environment="pr-7")
    app.node.set_context("replicas", 2)
    app.node.set_context("tag", "from the code")
    chart = Chart(app, "shop")
    chart.node.set_context("timeout", Duration.seconds(1))
    assert read_settings(chart, Settings) == Settings(
        "1.10", Database("dev", 2), 2, hosts=["c"], timeout=Duration.seconds(1)
    )
    assert app.node.get_context("environment") == "pr-7"


@pytest.mark.parametrize("value", [Tier.PAID, 2, "2"])
def test_code_gives_an_enum_as_a_member_or_a_value(app_with, value):
    (app := app_with()).node.set_context("tier", value)
    assert read_settings(app, dataclasses.make_dataclass("Settings", [("tier", Tier)])).tier is Tier.PAID


def test_each_layer_may_spell_a_field_in_its_own_way(app_with):
    app = app_with("context: {tag: a, database: {host: a}, cacheSize: 1}", "cache_size=2")
    assert read_settings(app, Settings).cache_size == 2
    app.synth()
    with pytest.raises(K8sCdkError, match="is also given as 'cache"):
        read_settings(app_with("context: {tag: a, database: {host: a}, cacheSize: 1, cache-size: 2}"), Settings)


def test_all_that_is_wrong_comes_at_once_with_its_place(app_with):
    text = "context:\n  replica: 2\n  cache_size: 010\n  hosts: a\n  tier: fre\n  database:\n    prot: hunter2\n"
    with pytest.raises(K8sCdkError) as refusal:
        read_settings(app_with(text, "public=maybe", "tga=1"), Settings)
    first, *lines = str(refusal.value).splitlines()
    assert (first, sorted(line.split(": ", 1)[1] if "test_settings.py" in line else line for line in lines)) == (
        "9 problems",
        [
            "-c public: public: must be true or false",
            "-c tga: 'tga' is no field of Settings; did you mean 'tag'?",
            "k8scdk.yaml:2: 'replica' is no field of Settings; did you mean 'replicas'?",
            "k8scdk.yaml:3: cache_size: must be a whole number, with no leading zero",
            "k8scdk.yaml:4: hosts: must be a list, such as [a, b]",
            "k8scdk.yaml:5: tier: must be one of free, paid; did you mean 'free'?",
            "k8scdk.yaml:6: database.host: is missing, and has no default; run `k8scdk synth -c database.host=VALUE`,"
            " or call node.set_context",
            "k8scdk.yaml:7: database.prot: is no field of Database; did you mean 'port'?",
            "tag: is missing, and has no default; run `k8scdk synth -c tag=VALUE`, or call node.set_context",
        ],
    )


def test_a_validator_and_a_type_that_text_cannot_give_are_reported(app_with):
    with pytest.raises(K8sCdkError, match="the settings: 'replicas' must be > 0"):
        read_settings(app_with("", "tag=1", "database.host=a", "replicas=0"), Settings)
    with pytest.raises(K8sCdkError, match="-c timeout: timeout: read_settings cannot read the type Duration"):
        read_settings(app_with("", "tag=1", "database.host=a", "timeout=5s"), Settings)


UNTYPED = [
    ("false", "v=true", True),
    ("true", "v=false", False),
    ("1", "v=3", 3),
    ("1", "v=0.5", 0.5),
    ("1.10", "v=1.11", 1.11),
    ("'1'", "v=1.10", "1.10"),
    ("null", "v=3", "3"),
    ("[a]", "v=[b, 1]", ["b", 1]),
    ("{a: 1, b: {c: false, d: x}}", "v.b.c=on", {"a": 1, "b": {"c": True, "d": "x"}}),
    ("{a: 1}", "v={b: 2}", {"a": 1, "b": 2}),
    ("{a.b: 1}", "v.a.b=2", {"a.b": 2}),
    ("{}", "v.example.com/team=a", {"example.com/team": "a"}),
    ("1.0", "other=", 1.0),
]


@pytest.mark.parametrize(("written", "flag", "expected"), UNTYPED)
def test_a_flag_takes_the_type_of_the_value_that_it_replaces(app_with, written, flag, expected):
    assert repr(app_with(f"context: {{v: {written}}}", flag).node.get_context("v")) == repr(expected)


def test_a_null_takes_an_inherited_entry_back(app_with):
    base, dev = "{pools: {a: x, b: z}, db: {host: x}}", "{pools: {a: null}, db: {host: null}}"
    app = app_with(f"context: {base}\nenvironments: {{dev: {{context: {dev}}}}}", environment="dev")
    assert app.node.get_context("pools") == {"b": "z"}
    database = dataclasses.make_dataclass("Database", [("host", str, "localhost")])
    typed = dataclasses.make_dataclass("Typed", [("db", database)])
    assert read_settings(app, typed).db.host == "localhost"
    assert read_settings(app_with("context: {db: {host: null}}"), typed).db.host == "localhost"


def test_keys_stay_as_they_are_written(app_with):
    text = (
        "context:\n  owners:\n    no: a\n    1.10: b\n    012345670123: c\n  ports: {80: http}\nenvironments: {no: {}}"
    )
    app = app_with(text, "owners={on: d}", environment="no")
    owners = {"no": "a", "1.10": "b", "012345670123": "c", "on": "d"}
    assert (app.node.get_context("owners"), app.node.get_context("environment")) == (owners, "no")
    typed = dataclasses.make_dataclass("Typed", [("owners", dict[str, str]), ("ports", dict[int, str])])
    assert read_settings(app, typed) == typed(owners, {80: "http"})
    with pytest.raises(K8sCdkError, match=r"k8scdk.yaml:3: no is written as 1.10"):
        app_with("context:\n  other: 1\n  no: 1.10").node.get_context("no")


def test_a_flag_takes_the_type_of_a_default_in_the_code_and_may_have_dots(app_with):
    app = app_with("", "public=no", "db.port=2", "example.com/team=a")
    app.node.set_context("public", True)
    app.node.set_context("db", {"port": 1, "host": "a"})
    assert app.node.get_all_context() == {"public": False, "db": {"port": 2, "host": "a"}, "example.com/team": "a"}


REFUSED = [
    ("1.10", "other=", 'k8scdk.yaml:1: v is written as 1.10, which YAML reads as the number 1.1; quote it, as "1.10"'),
    ("{a: [017]}", "other=", r"k8scdk.yaml:1: v.a\[0\] is written as 017, which YAML reads as the number 15"),
    ("1e3", "other=", "v is written as 1e3"),
    ("false", "v=maybe", "-c v: .* must be true or false"),
    ("1.9", "v=1.10", "-c v: .* must be a number"),
    ("[a]", "v=a,b", "-c v: .* must be a list"),
    ("{port: 1}", "v.prot=2", "-c v.prot: the map has no key 'prot'; did you mean 'port'"),
]


@pytest.mark.parametrize(("written", "flag", "message"), REFUSED)
def test_a_value_that_would_change_is_refused_when_it_is_read(app_with, written, flag, message):
    app = app_with(f"context: {{v: {written}}}", flag)
    with pytest.raises(K8sCdkError, match=message):
        app.node.get_context("v")


def test_false_that_replaces_nothing_is_text_but_no_condition(app_with):
    public = app_with("", "public=false").node.get_context("public")
    assert (public, f"{public}") == ("false", "false")
    with pytest.raises(K8sCdkError, match=r"settings.py:\d+: -c gave the text 'false', which would count as true"):
        bool(public)


@pytest.mark.parametrize("default", [None, 1])
def test_a_misspelt_flag_keeps_the_app_from_writing(app_with, project, default):
    app = app_with("", "replica=3")
    app.node.set_context("replicas", default)
    Chart(app, "shop").node.try_get_context("replicas")
    with pytest.raises(K8sCdkError, match=r"-c replica: the app never read .* did you mean 'replicas'"):
        app.synth()
    assert not (project.path / "dist").exists()


def test_the_recorded_faults():
    run_faults("settings/")
