"""A render from the cache is the one that helm would give now."""

import os
import random
import shutil
import subprocess

import pytest

from k8scdk import App, Chart, Helm, K8sCdkError
from k8scdk.base import decrypted
from k8scdk.base.system import cache
from k8scdk.helm.inputs import reads_clock
from support import need_tool

ABOUT = "{apiVersion: v2, name: %s, version: 1.0.0, appVersion: '%s'}"
CONFIG_MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: %s}\ndata: {text: {{ %s | toJson | quote }} }\n"
EVERYTHING = 'list .Values .Release .Chart .Capabilities (.Files.Glob "**.txt").AsConfig (include "helper" .)'


class Bench:
    """A chart, and a helm that counts its renders."""

    def __init__(self, project):
        self.project, self.options = project, {}
        self.wrap_helm("")
        project.write("chart/Chart.yaml", ABOUT % ("shop", 0))
        project.write("chart/templates/_helpers.tpl", '{{ define "helper" }}{{ end }}')
        self.write_template(EVERYTHING)

    def wrap_helm(self, more):
        script = f'#!/bin/sh\necho "$1" >> calls\n{need_tool("helm")} "$@" {more}\n'
        self.project.write("helm", script)
        os.chmod("helm", 0o755)

    def write_template(self, expression):
        self.project.write("chart/templates/main.yaml", CONFIG_MAP % ("main", expression))

    def render(self, **options):
        """Return the objects, and how often helm rendered."""
        self.project.write("calls", "")
        options = {"chart": "./chart", "helm_executable": "./helm", "namespace": "shop"} | self.options | options
        release = Helm(Chart(App(), "shop"), "release", **options)
        return [obj.to_json() for obj in release.api_objects], self.project.read("calls").count("template")

    def stored(self):
        return [file.read_bytes() for file in self.project.path.glob("cache/k8scdk/*")]


@pytest.fixture
def bench(project, monkeypatch):
    monkeypatch.chdir(project.path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(project.path / "cache"))
    monkeypatch.setenv("HELM_CACHE_HOME", str(project.path / "helm-cache"))
    return Bench(project)


def package(folder, destination):
    subprocess.run(["helm", "package", folder, "-d", destination], check=True, capture_output=True)


def edits(bench):
    """Each kind of edit, as a function of a digit, so that no file changes its size."""
    write, flags = bench.project.write, {"-f": "given.yaml", "--set-file": "file=given.txt"}
    write("given.yaml", "given: 0")
    write("given.txt", "0")
    write("shared/linked.txt", "0")
    os.symlink("../shared", "chart/shared")

    def flag(name, value):
        flags[name] = value
        bench.options["helm_flags"] = [word for pair in flags.items() for word in pair]

    def packed_subchart(digit):
        write("packed/Chart.yaml", ABOUT % ("packed", 0))
        write("packed/templates/main.yaml", CONFIG_MAP % ("packed", digit))
        package("packed", "chart/charts")

    def other_helm(digit):
        bench.wrap_helm(f"| sed 's/name: main/name: main-{digit}/'")

    flag("--set", "flag=0")
    return [
        lambda digit: write("chart/Chart.yaml", ABOUT % ("shop", digit)),
        lambda digit: write("chart/values.yaml", f"default: {digit}"),
        lambda digit: write("chart/templates/_helpers.tpl", '{{ define "helper" }}%s{{ end }}' % digit),  # noqa: UP031
        lambda digit: write(f"chart/templates/{digit}.yaml", CONFIG_MAP % (f"added-{digit}", digit)),
        lambda digit: write("chart/.hidden/note.txt", str(digit)),
        lambda digit: write("chart/.helmignore", f"templates/{digit}.yaml\nshared/*"),
        lambda digit: (bench.project.path / "chart/.helmignore").unlink(missing_ok=True),
        lambda digit: write("shared/linked.txt", str(digit)),
        lambda digit: write("given.yaml", f"given: {digit}"),
        lambda digit: write("given.txt", str(digit)),
        lambda digit: flag("--set", f"flag={digit}"),
        lambda digit: flag("--kube-version", f"1.3{digit}.0"),
        lambda digit: flag("--api-versions", f"example.com/v{digit}"),
        lambda digit: bench.options.update(values={"own": digit}),
        lambda digit: bench.options.update(namespace=f"shop-{digit}"),
        lambda digit: bench.options.update(release_name=f"shop-{digit}"),
        packed_subchart,
        other_helm,
    ]


def test_after_every_kind_of_edit_the_cache_gives_what_helm_does(bench, monkeypatch):
    seeded, kinds = random.Random(1), edits(bench)
    for edit in seeded.sample(kinds, len(kinds)):
        edit(seeded.randint(1, 2))
        cached, _ = bench.render()
        assert bench.render() == (cached, 0)
        with monkeypatch.context() as patch:
            patch.setenv(cache.OFF, "1")
            assert bench.render(ignore=["changes"])[0] == cached


def test_the_flag_reaches_an_app_in_another_process(bench, project):
    app = "from k8scdk import *\napp = App()\nHelm(Chart(app, 'a', namespace='a'), 'b', chart='chart')\napp.synth()"
    project.write("app.py", app)
    project.write("k8scdk.yaml", "environments: {dev: {}}")
    project.cli("synth", "--no-cache")
    assert not bench.stored()
    project.cli("synth", "--check")
    assert len(bench.stored()) == 1


def test_warnings_are_repeated_and_errors_are_not_stored(bench, capsys):
    bench.wrap_helm("&& echo 'this chart is deprecated' >&2")
    assert [bench.render()[1], bench.render()[1]] == [2, 0]
    assert capsys.readouterr().err == "this chart is deprecated\n" * 2
    bench.write_template('fail "no way"')
    with pytest.raises(K8sCdkError, match=r"(?s)test_cache.py:\d+: shop/release: helm failed.*no way"):
        bench.render()
    assert len(bench.stored()) == 1


@pytest.mark.parametrize("expression", ["randAlphaNum 16", 'now | date "2006"'])
def test_what_depends_on_chance_or_the_time_is_not_stored(bench, expression):
    bench.write_template(expression)
    assert bench.render(ignore=["changes"])[1] <= 2
    assert not bench.stored()


def test_an_unknown_flag_may_bring_in_anything(bench):
    assert bench.render(helm_flags=["--enable-dns"])[1] == 2
    assert not bench.stored()


@pytest.mark.parametrize("value", ["a long password", "pin"])
def test_a_render_from_decrypted_values_is_not_stored(bench, monkeypatch, value):
    monkeypatch.setattr(decrypted, "SPELLINGS", {})
    monkeypatch.setattr(decrypted, "SHORT_VALUES", set())
    monkeypatch.setattr(decrypted, "HIDDEN_TEXTS", set())
    decrypted.remember(value, decrypted.Decrypted("secrets.yaml", "password", is_confined=False))
    bench.write_template(".Values.password | sha256sum")
    bench.render(values={"password": value})
    assert not bench.stored()
    bench.render(values={"password": "public"})
    assert bench.stored()


def test_a_secret_is_stored_encrypted(bench, project):
    secret = "{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {a: {{ .Values.password }} }}"
    project.write("chart/templates/secret.yaml", secret)
    objects, _ = bench.render(values={"password": "correct-horse"})
    assert bench.render(values={"password": "correct-horse"}) == (objects, 0)
    assert not any(b"correct-horse" in data for data in bench.stored())


def test_a_download_is_known_by_its_content_and_a_floating_one_is_not_stored(bench, project, website):
    def publish():
        package("chart", website.root)
        subprocess.run(["helm", "repo", "index", website.root], check=True)

    publish()
    bench.options = {"chart": "shop", "repo": website.url, "version": "1.0.0"}
    shutil.move("chart", "elsewhere")
    bench.render(version="^1.0.0")
    assert not bench.stored()
    assert [bench.render()[1], bench.render()[1]] == [2, 0]
    shutil.move("elsewhere", "chart")
    bench.write_template('"published again"')
    publish()
    assert "published again" in bench.render()[0][0]["data"]["text"]


CLOCKS = {
    "{{ now }}": True,
    '{{- $day := date "2006" "" -}}': True,
    '{{ printf "}} %s" (now) }}': True,
    '{{ tpl "{{ now }}" . }}': True,
    "now: {{ .Values.date }} {{ $now }}": False,
    "{{/* It isn't read now. */}}{{- /* \" now */ -}}": False,
    '{{ fail "this is now elsewhere" }}{{ `{"to": "now"}` }}': False,
}


@pytest.mark.parametrize("template", CLOCKS)
def test_a_use_of_the_clock_is_told_from_the_word(template):
    assert reads_clock(template.encode()) == CLOCKS[template]


def test_the_clock_is_found_in_a_packed_subchart(bench, project):
    package("chart", "steady")
    bench.write_template("now")
    package("chart", "timed")
    found = [reads_clock((project.path / name / "shop-1.0.0.tgz").read_bytes()) for name in ("steady", "timed")]
    assert found == [False, True]
