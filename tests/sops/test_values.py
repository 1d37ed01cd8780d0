"""`Sops`, with the real program."""

import base64
import html
import inspect
import json
import shlex
import textwrap
import urllib.parse
import xml.sax.saxutils

import pytest

from k8scdk import ApiObject, App, Chart, Helm, K8sCdkError, K8sCdkWarning, Sops, Testing, k8s
from support import need_tool

PASSWORD = "plum/quince+4471"
YAML = f"""
db: {{user: storefront, password: {PASSWORD}, port: 5432, tls: true}}
hosts: [a, b]
pin: short
note_unencrypted: readable-text
"""


@pytest.fixture
def project(project):
    project.encrypt("secrets.yaml", YAML)
    return project


def test_every_value_is_a_string_in_a_read_only_map(project):
    secrets = Sops("secrets.yaml")
    assert dict(secrets["db"]) == {"user": "storefront", "password": PASSWORD, "port": "5432", "tls": "true"}
    assert (secrets["hosts"], secrets.get("absent"), "pin" in secrets) == (("a", "b"), None, True)
    assert repr(secrets["db"]) == "<secrets.yaml['db'] with the keys user, password, port, tls>"
    with pytest.raises(K8sCdkError, match=r"test_values.py:\d+: .*has no key 'pasword'; did you mean 'password'"):
        secrets["db"]["pasword"]
    with pytest.raises(K8sCdkError, match="is a map, not text"):
        f"{secrets['db']}"


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.json", '{"KEY": "a b\\nc"}'), ("a.env", "# note\nKEY=a b\\nc\n"), ("a.yaml", 'KEY: "a b\\nc"')],
)
def test_each_format_under_any_name_and_after_a_windows_checkout(project, name, text):
    data = project.encrypt(name, text).read_bytes()
    (project.path / "a.enc").write_bytes(b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"))
    assert dict(Sops(name)) == dict(Sops("a.enc")) == {"KEY": "a b\nc"}


DAMAGE = {
    "was changed without sops": lambda text: text.replace("readable-text", "edited"),
    "is damaged": lambda text: f"added: {PASSWORD}\n{text}",
    "sops has not encrypted this file": lambda text: YAML,
    "has several documents": lambda text: f"{text}---\n{text}",
}


@pytest.mark.parametrize("message", DAMAGE)
def test_a_damaged_file_gets_a_short_error(project, message):
    project.write("secrets.yaml", DAMAGE[message](project.read("secrets.yaml")))
    with pytest.raises(K8sCdkError, match=rf"test_values.py:\d+: secrets.yaml: .*{message}") as caught:
        Sops("secrets.yaml")
    assert PASSWORD not in str(caught.value)
    assert "\n" not in str(caught.value)


def encoded(text):
    return base64.b64encode(text.encode()).decode()


SPELLINGS = {
    "in text": lambda value: f"postgres://me:{value}@db",
    "in a URL": lambda value: urllib.parse.quote(value, safe=""),
    "in hex": lambda value: value.encode().hex(),
    "in JSON": lambda value: json.dumps({"password": value}),
    **{
        f"in base64 after {count} bytes": lambda value, count=count: encoded("x" * count + value + "y")
        for count in range(3)
    },
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_value_outside_a_secret_stops_synth_at_its_line(project, spelling):
    chart, text = Testing.chart(), SPELLINGS[spelling](Sops("secrets.yaml")["db"]["password"])
    k8s.KubeSecret(chart, "fine", string_data={"url": text})
    options = k8s.KubeConfigMap(chart, "options")
    assert Testing.validate(chart) == []
    options.add_merge_patch({"data": {"url": text}})
    line = inspect.currentframe().f_lineno - 1
    with pytest.raises(
        K8sCdkError, match=rf"py:{line}: test/options .*\n  data.url: holds the value of db.password from"
    ):
        chart.node.root.synth_yaml()


ESCAPES = {
    "a shell": shlex.quote,
    "XML": xml.sax.saxutils.escape,
    "HTML": html.escape,
    "SQL": lambda value: value.replace("'", "''"),
    "Go's JSON": lambda value: value.replace("&", "\\u0026"),
}


@pytest.mark.parametrize("language", ESCAPES)
def test_an_escaped_value_is_found(project, language):
    project.encrypt("marks.yaml", "password: plum&quince's")
    chart = Testing.chart()
    k8s.KubeConfigMap(chart, "options", data={"a": ESCAPES[language](Sops("marks.yaml")["password"])})
    with pytest.raises(K8sCdkError, match=r"data.a: holds the value of password from marks.yaml"):
        chart.node.root.synth_yaml()


@pytest.mark.parametrize("value", ["[default]\nkey = plum quince\n", "plum quince " * 9 + "pear"])
def test_a_value_that_is_indented_or_folded_is_found(project, value):
    project.encrypt("long.json", json.dumps({"no": value}))
    chart = Testing.chart()
    k8s.KubeConfigMap(chart, "options", data={"a": textwrap.indent(textwrap.fill(Sops("long.json")["no"]), "  ")})
    with pytest.raises(K8sCdkError, match=r"data.a: holds the value of no from long.json"):
        chart.node.root.synth_yaml()


def test_two_words_are_not_taken_for_a_value(project):
    project.encrypt("names.yaml", "db: orderservice")
    chart = Testing.chart()
    k8s.KubeSecret(chart, "login", string_data=dict(Sops("names.yaml")))
    k8s.KubeConfigMap(chart, "options", data={"a": "for the order service"})
    assert "order service" in chart.node.root.synth_yaml()


def test_a_merge_key_and_a_comment_in_a_list(project):
    text = "base: &base {smtp: a}\nprod: {<<: *base, db: b}\nusers:\n  # the admin\n  - {password: plum-quince}"
    project.encrypt("more.yaml", text)
    chart, values = Testing.chart(), Sops("more.yaml")
    assert dict(values["prod"]) == {"smtp": "a", "db": "b"}
    k8s.KubeConfigMap(chart, "options", data={"a": values["users"][0]["password"]})
    with pytest.raises(K8sCdkError, match=r"holds the value of users\.0\.password"):
        chart.node.root.synth_yaml()


def test_text_that_starts_with_white_space_is_read_whole(project):
    values = {"tabs": "\tpassword = a\n\tuser = b\n", "lines": ("  a\nb",)}
    project.encrypt("spaces.json", json.dumps(values))
    assert dict(Sops("spaces.json")) == values


def test_a_constructs_id_is_outside_a_secret(project):
    chart, user = Testing.chart(), Sops("secrets.yaml")["db"]["user"]
    k8s.KubeSecret(chart, user, metadata={"name": "login"})
    with pytest.raises(K8sCdkError, match=r"test/\(hidden\) .*\n  id: holds the value of db.user"):
        chart.node.root.synth_yaml()


def test_a_secrets_metadata_and_a_key_are_outside_it(project):
    chart, user = Testing.chart(), Sops("secrets.yaml")["db"]["user"]
    k8s.KubeSecret(chart, "a", metadata={"labels": {"user": user}})
    k8s.KubeConfigMap(chart, "b", data={user: "a"})
    with pytest.raises(K8sCdkError, match=r"(?s)2 problems.*metadata.labels.user.*data.\(hidden\)"):
        chart.node.root.synth_yaml()


def test_what_is_allowed_short_or_unencrypted_may_stand_anywhere(project):
    chart, secrets = Testing.chart(), Sops("secrets.yaml", allow_outside_secrets=["db.user"])
    k8s.KubeConfigMap(
        chart, "a", data={"a": secrets["db"]["user"], "b": secrets["pin"], "c": secrets["note_unencrypted"]}
    )
    assert "a: storefront\n  b: short\n  c: readable-text\n" in chart.node.root.synth_yaml()
    with pytest.raises(K8sCdkError, match=r"has 'db.usr', which is no encrypted key; did you mean 'db.user'"):
        Sops("secrets.yaml", allow_outside_secrets=["db.usr"])


def test_helm_gets_a_value_only_through_a_pipe(project):
    need_tool("helm")
    project.write("chart/Chart.yaml", "{apiVersion: v2, name: a, version: 1.0.0}")
    secret = "{apiVersion: v1, kind: Secret, metadata: {name: a}, data: {a: {{ .Values.db.password | b64enc }} } }"
    project.write("chart/templates/a.yaml", secret)
    chart, db = Testing.chart(), Sops("secrets.yaml")["db"]
    Helm(chart, "a", chart="chart", values={"db": db})
    assert encoded(PASSWORD) in chart.node.root.synth_yaml()
    with pytest.raises(K8sCdkError, match="a decrypted value would be on the command line of helm"):
        Helm(chart, "b", chart="chart", helm_flags=["--set", f"db.password={db['password']}"])


def test_without_the_key_tests_go_on_and_still_find_a_leak(project):
    project.lose_key()
    with pytest.warns(K8sCdkWarning, match="its values are stand-ins"):
        secrets = Sops("secrets.yaml")
    chart, db = Testing.chart(), secrets["db"]
    k8s.KubeSecret(chart, "a", type="kubernetes.io/dockerconfigjson", string_data={".dockerconfigjson": db["password"]})
    k8s.KubeSecret(chart, "b", data={"encoded": db["password"]})
    k8s.KubeService(chart, "c", spec={"ports": [{"port": int(db["port"])}]}, metadata={"labels": {"a": secrets["pin"]}})
    assert Testing.validate(chart) == []
    k8s.KubeConfigMap(chart, "d", data={"a": db["password"]})
    with pytest.raises(K8sCdkError, match=r"holds the value of db\.password"):
        Testing.validate(chart)
    app = App()
    ApiObject(Chart(app, "a"), "a", api_version="v1", kind="ConfigMap")
    with pytest.raises(K8sCdkError, match=r"secrets\.yaml: none of the keys at hand decrypts this file"):
        app.synth()
    assert not (project.path / "dist").exists()


APP = """
    from k8scdk import App, Chart, Sops, k8s
    app = App()
    k8s.KubeSecret(Chart(app, "shop"), "login", string_data={"password": Sops("secrets.yaml")["db"]["password"]})
    app.synth()
"""


@pytest.mark.parametrize(
    ("command", "goes_on"), [("validate", True), ("ls", True), ("graph", True), ("synth", False), ("diff", False)]
)
def test_only_commands_that_read_go_on_without_the_key(project, command, goes_on):
    project.write("app.py", APP)
    project.lose_key()
    stderr = project.cli(command, status=0 if goes_on else 2 if command == "diff" else 1).stderr
    assert ("are stand-ins" if goes_on else "app.py:3: secrets.yaml: none of the keys") in stderr
    assert not (project.path / "dist").exists()


def test_a_missing_sops_is_named(project):
    project.write("app.py", APP)
    assert "the program 'sops' was not found; install" in project.cli("synth", env={"PATH": ""}, status=1).stderr
