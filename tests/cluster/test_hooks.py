"""Helm charts on the real cluster: hooks beside real helm, `lookup`, made-up values and adoption."""

import json
import os
import subprocess
import time

import pytest

from cluster.objects import config, crd, deployment, job, stream, thing
from k8scdk.cluster.client.session import in_parallel
from support import need_tool

APP = """
from k8scdk import App, Chart, Helm

app = App()
values = {"tag": app.node.get_context("tag")}
Helm(Chart(app, "shop", namespace=NAMESPACE), "store", chart="./store", release_name="store", values=values,
     install_hooks_only=False)
app.synth()
"""
TAG = "v{{ .Values.tag }}"


def hook(manifest, events, weight=None, policy=None):
    given = {"helm.sh/hook": events, "helm.sh/hook-weight": weight, "helm.sh/hook-delete-policy": policy}
    manifest["metadata"]["annotations"] = {key: value for key, value in given.items() if value}
    return manifest


class Release:
    def __init__(self, live):
        self.live, self.namespace = live, live.use_namespace()
        live.project.write("k8scdk.yaml", f"name: {live.name}")
        live.project.write("app.py", APP.replace("NAMESPACE", repr(self.namespace)))
        live.project.write("store/Chart.yaml", "{apiVersion: v2, name: store, version: 1.0.0}")

    def templates(self, text):
        self.live.project.write("store/templates/all.yaml", text)

    def helm(self, *words):
        options = {"cwd": self.live.project.path, "env": os.environ | self.live.env, "text": True}
        return subprocess.check_output([need_tool("helm"), *words, "-n", self.namespace], **options)

    def run(self, tag, *words, status=0):
        return self.live.project.cli(*words, "-c", f"tag={tag}", status=status, env=self.live.env)

    def apply(self, tag, *flags, status=0):
        return self.run(tag, "apply", "--yes", *flags, status=status)

    def data(self, what):
        return self.live.get(f"{what} -n {self.namespace}")["data"]


@pytest.fixture
def release(live):
    need_tool("helm")
    return Release(live)


def test_hooks_run_in_the_order_of_real_helm(release, live):
    both = "pre-install,pre-upgrade"
    objects = [
        config("h-main", tag=TAG),
        hook(job("h-migrate", f"db:{TAG}"), both, policy="before-hook-creation,hook-succeeded"),
        hook(config("h-b"), both, "10", "hook-succeeded"),
        hook(config("h-c"), both, "9"),
        hook(config("h-same"), both, "-1", "hook-succeeded"),
        hook(thing("ServiceAccount", "h-same"), both, "-1", "hook-succeeded"),
        hook(config("h-a"), "pre-install, POST-upgrade", "heavy"),
        hook(config("h-twice"), "pre-upgrade,post-upgrade"),
        hook(config("h-seed"), "post-install"),
        *(hook(config(f"h-{event}"), event) for event in ("test", "pre-delete", "pre-rollback", "pre-nothing")),
    ]
    release.templates(stream(objects))

    def effects(action):
        """Return what an action makes and deletes, in the order of the server's own revisions."""
        roots = [("/api/v1", "configmaps"), ("/api/v1", "serviceaccounts"), ("/apis/batch/v1", "jobs")]
        paths = [f"{root}/namespaces/{release.namespace}/{plural}" for root, plural in roots]
        starts = [live.server.send("GET", path, None, {}).json()["metadata"]["resourceVersion"] for path in paths]
        action()
        urls = [f"{path}?watch=1&timeoutSeconds=1&resourceVersion={at}" for path, at in zip(paths, starts, strict=True)]
        replays = in_parallel(lambda url: live.server.send("GET", url, None, {}).data, urls)
        events = [json.loads(line) for replay in replays for line in replay.splitlines()]
        events.sort(key=lambda event: int(event["object"]["metadata"]["resourceVersion"]))
        seen = [f"{one['type']} {one['object']['kind']} {one['object']['metadata']['name']}" for one in events]
        return [line for line in seen if " h-" in line and (not line.startswith("MODIFIED") or "h-main" in line)]

    def names():
        return [name for name in live.names("configmaps,sa,jobs", release.namespace) if "/h-" in name]

    def helm(verb, tag):
        return lambda: release.helm(verb, "store", "./store", "--set", f"tag={tag}")

    expected = [effects(helm("install", 1)), effects(helm("upgrade", 2)), names()]
    assert ("ADDED Job h-migrate" in expected[0], "ADDED ConfigMap h-seed" in expected[1]) == (True, False)
    live.kubectl(f"delete -n {release.namespace} {' '.join(names())}")
    live.kubectl(f"delete secrets --all -n {release.namespace}")
    assert [effects(lambda: release.apply(1)), effects(lambda: release.apply(2)), names()] == expected
    assert effects(lambda: release.apply(2, "--prune")) == []
    release.run(2, "diff", "--cluster")


def test_a_failed_hook_stops_the_release_and_an_install_stays_one(release, live):
    objects = [
        config("main"),
        hook(thing("ServiceAccount", "rights"), "post-install", "-1", "hook-succeeded"),
        hook(job("seed", "db:{{ .Values.tag }}"), "post-install", policy="hook-failed"),
        hook(job("convert"), "pre-upgrade"),
    ]
    release.templates(stream(objects))
    assert "/seed: container main: it exited with status 1" in release.apply("crash", status=1).stderr
    assert live.names("sa,jobs", release.namespace) == []
    assert "the next apply runs it as a post-install hook" in release.run("crash", "status", status=1).stdout
    release.apply(1)
    assert live.names("sa,jobs", release.namespace) == ["job.batch/seed"]


SECRETS = """
{{- $old := lookup "v1" "Secret" .Release.Namespace "looked-up" }}
{{- $random := randAlphaNum 12 }}
apiVersion: v1
kind: Secret
metadata: {name: looked-up}
data: {key: {{ if $old }}{{ $old.data.key }}{{ else }}{{ randAlphaNum 12 | b64enc }}{{ end }}}
---
apiVersion: v1
kind: Secret
metadata: {name: random}
stringData: {key: "{{ $random }}", url: "db://app:{{ $random }}@{{ eq (toString .Values.tag) "moved" }}"}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: facts, annotations: {checksum: "{{ sha256sum $random }}"}}
data: {tag: "{{ .Values.tag }}", upgrade: "{{ .Release.IsUpgrade }}", found: "{{ not (empty $old) }}"}
"""


def test_live_secrets_stay_and_an_adopted_release_ends(release, live):
    release.templates(SECRETS + "---\n" + stream([config("extra")]))
    release.helm("install", "store", "./store", "--set", "tag=1")
    before = release.data("secret/looked-up"), release.data("secret/random")
    release.templates(SECRETS)
    assert (
        "the Helm release store stays, since this run does not adopt"
        in release.run(1, "apply", "--adopt=helm", status=1).stderr
    )
    live.kubectl(f"delete configmap extra -n {release.namespace}")
    assert "it leaves `helm list`" in release.apply(1, "--adopt=helm").stdout
    assert release.helm("list", "-q").strip() == ""
    assert release.data("configmap/facts") == {"tag": "1", "upgrade": "true", "found": "true"}
    assert release.apply(1).stdout == ""
    assert "the chart makes up data.url, and other parts of that value" in release.apply("moved", status=1).stdout
    assert (release.data("secret/looked-up"), release.data("secret/random")) == before


def test_a_chart_that_brings_its_crd_is_an_install_until_it_changes(release, live):
    live.project.write("store/crds/widget.yaml", json.dumps(crd("blind.example.com")))
    widget = thing("Widget", "a", "blind.example.com/v1")
    release.templates(SECRETS.replace(', found: "{{ not (empty $old) }}"', "") + "---\n" + stream([widget]))
    release.apply(1)
    before = release.data("secret/looked-up"), release.data("secret/random")
    live.kubectl(f"delete configmap facts -n {release.namespace}")
    live.project.cli("rollback", "1", "--yes", env=live.env)
    assert release.apply(1).stdout == ""
    release.apply(2)
    assert release.data("configmap/facts") == {"tag": "2", "upgrade": "true"}
    assert (release.data("secret/looked-up"), release.data("secret/random")) == before


def looked_up(release):
    """A chart as many are written: its checksum renders the Secret again, and so has other random values."""
    secret = """
{{- $old := lookup "v1" "Secret" .Release.Namespace "login" }}
apiVersion: v1
kind: Secret
metadata: {name: login}
data:
  key: {{ if $old }}{{ $old.data.key }}{{ else }}{{ randAlphaNum 12 | b64enc }}{{ end }}
  {{ if ne (toString .Values.tag) "none" }}tag: {{ toString .Values.tag | b64enc }}{{ end }}
"""
    release.live.project.write("store/templates/secret.yaml", secret)
    web = deployment("web")
    web["spec"]["template"]["metadata"]["annotations"] = {"checksum": "CHECKSUM"}
    checksum = '{{ include (print .Template.BasePath "/secret.yaml") . | sha256sum | quote }}'
    release.templates(json.dumps(web).replace('"CHECKSUM"', f" {checksum} "))


def test_a_checksum_of_what_is_looked_up_restarts_pods_only_for_a_change(release, live):
    looked_up(release)
    release.apply(1)
    assert release.apply(1).stdout == ""
    time.sleep(1)  # The server notes the time of a write in seconds.
    refusal = 403, json.dumps({"kind": "Status", "message": "no"}).encode(), {}
    live.intercept(lambda request: request.is_write and request.name == "web" and refusal)
    assert "not applied: Deployment" in release.apply("none", status=1).stderr
    live.intercept()
    assert "restarts:" in release.apply("none").stdout
    assert release.apply("none").stdout == ""


def test_adopting_such_a_chart_restarts_nothing(release, live):
    looked_up(release)
    release.helm("install", "store", "./store", "--set", "tag=1")
    assert "restarts:" not in release.apply(1, "--adopt=helm").stdout
    assert release.apply(1).stdout == ""


def test_a_new_field_that_is_made_from_a_kept_value_stops_the_apply(release):
    release.templates(SECRETS)
    release.apply(1)
    release.templates(SECRETS.replace("stringData: {", 'stringData: {copy: "{{ $random }}", '))
    assert "data.copy, and this new field would not match the values in use" in release.apply(1, status=1).stdout


def test_a_hook_that_is_made_only_if_absent_is_not_pruned(release, live):
    key = json.dumps(
        hook(thing("Secret", "key", stringData={"key": "{{ randAlphaNum 12 }}"}), "pre-install,pre-upgrade")
    )
    condition = '{{ if not (lookup "v1" "Secret" .Release.Namespace "key") }}'
    release.templates(f"{condition}\n{key}\n{{{{ end }}}}\n---\n{json.dumps(config('main', tag=TAG))}")
    release.apply(1)
    made = release.data("secret key")
    for tag in (1, 2, 3):
        release.apply(tag, "--prune")
        assert release.data("secret key") == made
        live.project.write("app.py", live.project.read("app.py").replace('"store", chart', '"renamed", chart'))


def test_a_rollback_prunes_no_hook(release, live):
    main = config("main", tag=TAG)
    release.templates(stream([main]))
    release.apply(1)
    release.templates(stream([main, hook(thing("ServiceAccount", "backup"), "pre-upgrade")]))
    release.apply(2)
    live.project.cli("rollback", "--yes", "--prune", env=live.env)
    assert release.data("configmap main") == {"tag": "v1"}
    assert live.names("sa", release.namespace) == ["serviceaccount/backup"]


def test_earlier_values_do_not_make_an_upgrade_an_install_again(release):
    main = json.dumps(config("main", is_install="{{ .Release.IsInstall }}", tag=TAG))
    release.templates(f"{main}\n---\n{{{{ if .Release.IsInstall }}}}\n{json.dumps(config('seed'))}\n{{{{ end }}}}")
    for tag, expected in ((1, "true"), (2, "false"), (1, "false")):
        release.apply(tag)
        assert release.data("configmap main")["is_install"] == expected


def test_a_failed_hook_is_still_owed_after_a_rename(release, live):
    release.templates(stream([config("main"), hook(job("seed", "db:{{ .Values.tag }}"), "post-install")]))
    release.apply("crash", status=1)
    live.project.write("app.py", live.project.read("app.py").replace('"store", chart', '"renamed", chart'))
    assert "runs: it is a post-install hook" in release.apply(1).stdout


def test_a_releases_install_hook_is_destroyed_only_once_it_is_adopted(release, live):
    release.templates(stream([config("main"), hook(config("seed"), "post-install")]))
    release.helm("install", "store", "./store")
    release.apply(1)
    live.project.cli("destroy", "--yes", env=live.env)
    assert live.names("configmaps", release.namespace) == ["configmap/main", "configmap/seed"]
    release.apply(1, "--adopt", "helm")
    live.project.cli("destroy", "--yes", env=live.env)
    assert live.names("configmaps", release.namespace) == []


HOLDS_THE_VALUE = "{apiVersion: v1, kind: Secret, metadata: {name: a}, data: {a: {{ include `v` . | b64enc }} }}"


@pytest.mark.parametrize(
    "value",
    ["https://HOST/hooks/{{ randAlphaNum 20 }}", "{{ (genSelfSignedCert `HOST` nil nil 9).Cert }}"],
    ids=["url", "cert"],
)
def test_another_host_in_a_made_up_value_stops_the_apply(release, value):
    def apply(host, **options):
        text = value.replace("HOST", host)
        release.templates(f"{{{{ define `v` }}}}{text}{{{{ end }}}}\n" + HOLDS_THE_VALUE)
        return release.apply(1, **options)

    apply("old.example.com")
    assert "no changes" in apply("old.example.com").stderr
    assert "other parts of that value have changed" in apply("new.example.com", status=1).stdout
