"""A planted value must turn up only where it belongs, whatever the command and however that ends."""

import base64
import os
import signal
import subprocess
import sys
import time
import urllib.parse

import pytest

from support import need_tool, run_faults

VALUE, NEXT = "plum/quince+4471", "pear/medlar+9902"
APP = """
    from k8scdk import App, Chart, Helm, Include, Overlay, Sops, k8s

    secrets = Sops("secrets.yaml", allow_outside_secrets=["shared"])
    app = App()
    chart, mistake = Chart(app, "shop", namespace="default"), app.node.try_get_context("mistake")
    name = app.node.get_context("name")
    login = k8s.KubeSecret(chart, "login", metadata={"name": name}, string_data={"password": secrets["password"]})
    k8s.KubeConfigMap(chart, "options", metadata={"name": name}, data={"url": f"db://{secrets['shared']}@db"})
    values = {"password": secrets["password"], "fail": mistake}
    Helm(chart, "release", chart="chart", release_name=f"{name}-a", values=values)
    Include(Chart(app, "keys"), "included", url="included.yaml")
    if mistake == "leak":
        k8s.KubeConfigMap(chart, "leak", metadata={"name": secrets["password"]})
    if mistake == "python":
        int(secrets["password"])
    if mistake == "invalid":
        login.add_merge_patch({"data": {"raw": secrets["password"] + "!"}})
    app.synth()
"""
TEMPLATE = """
    {{ if eq (toString .Values.fail) "helm" }}{{ fail .Values.password }}{{ end }}
    {apiVersion: v1, kind: Secret, metadata: {name: {{ .Release.Name }} }, data: {a: {{ .Values.password | b64enc }} } }
"""
INCLUDED = "{apiVersion: v1, kind: Secret, metadata: {name: %s-b}, stringData: {a: %s}}"
SPY = '#!/bin/sh\necho "$@" >> "$ARGUMENT_LOG"\nexec %s "$@"\n'


def spellings(*values):
    return [
        form
        for value in values
        for form in (value, base64.b64encode(value.encode()).decode()[:20], urllib.parse.quote(value, safe=""))
    ]


def test_no_command_gives_a_value_away(project, live, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    for tool in ("helm", "sops", "kubectl", "git"):
        (outside / tool).write_text(SPY % need_tool(tool))
        (outside / tool).chmod(0o755)
    env = live.env | {"PATH": f"{outside}{os.pathsep}{os.environ['PATH']}", "ARGUMENT_LOG": str(outside / "arguments")}
    env |= {"TMPDIR": str(outside), "XDG_CACHE_HOME": str(outside)}
    project.write("app.py", APP)
    project.write("k8scdk.yaml", f"{{name: {live.name}, encryptSecrets: true, context: {{name: {live.name}}}}}")
    project.write("chart/Chart.yaml", "{apiVersion: v2, name: a, version: 1.0.0}")
    project.write("chart/templates/a.yaml", TEMPLATE)

    def plant(value):
        project.encrypt("secrets.yaml", f"password: {value}\nshared: shared-{value[::-1]}")
        project.encrypt("included.yaml", INCLUDED % (live.name, f"also-{value}"), "--encrypted-regex=^stringData$")

    printed = []

    def run(command, status=0):
        done = project.cli(*command.split(), status=status, env=env)
        printed.append(done.stdout + done.stderr)

    plant(VALUE)
    for command in ("synth", "apply --yes", "validate --format=json", "ls", "graph", "blame shop/options"):
        run(command)
    stored = live.get(f"secret {live.name}-b -n default")["data"]["a"]
    assert base64.b64decode(stored).decode() == f"also-{VALUE}"
    plant(NEXT)
    for command in ("synth --check", "diff", "diff --format=json", "diff --cluster --format=markdown"):
        run(command, status=1)
    assert "data.url\n-     (hidden)\n+     (hidden)" in printed[-3]
    for mistake in ("leak", "python", "helm", "invalid"):
        run(f"apply --yes -c mistake={mistake}", status=1)
    files = [
        path.read_text(errors="replace")
        for folder in (project.path, outside)
        for path in folder.rglob("*")
        if path.is_file()
    ]
    assert "template" in (outside / "arguments").read_text()
    assert [form for form in spellings(VALUE, NEXT) if any(form in text for text in (*printed, *files))] == []
    # The value that is allowed outside Secrets is in the output, and nowhere else.
    assert [form for form in spellings(VALUE[::-1], NEXT[::-1]) if form in "".join(printed)] == []


@pytest.mark.parametrize("name", ["diff", "synth"])
def test_a_kill_leaves_no_value_in_the_temporary_folder(project, tmp_path_factory, name):
    scratch = tmp_path_factory.mktemp("scratch")
    secret = f"k8s.KubeSecret(Chart(app, 'a'), 'a', string_data={{'a': {VALUE!r}}})"
    project.write("app.py", f"from k8scdk import App, Chart, k8s\napp = App()\n{secret}\napp.synth()")
    command = [sys.executable, "-m", "k8scdk", name, "--app", f"{sys.executable} app.py && touch ready && sleep 30"]
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(scratch)}, process_group=0) as process:
        while process.poll() is None and not (project.path / "ready").exists():
            time.sleep(0.02)
        os.killpg(process.pid, signal.SIGKILL)
    left = [path.read_bytes() for path in scratch.rglob("answer-*")]
    assert len(left) == 1
    assert VALUE.encode() not in left[0]


def test_the_recorded_faults():
    for tool in ("git", "kustomize", "kubectl", "kube-controller-manager"):
        need_tool(tool)
    run_faults("secrets/")
