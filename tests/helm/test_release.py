"""`Helm` on both major versions of helm, wherever `helm template` is not what `helm install` would do."""

import contextlib
import json
import os
import subprocess
import warnings

import pytest

from k8scdk import ApiObject, App, Chart, Helm, JsonPatch, K8sCdkError, Lazy, Overlay, Testing
from support import put_helm_on_path

OWN_NAMESPACE = {"namespace": "{{ .Release.Namespace }}"}


@pytest.fixture(autouse=True, params=[3, 4], ids="helm{}".format)
def major(request, project, monkeypatch, tmp_path_factory):
    put_helm_on_path(request.param, tmp_path_factory.mktemp("helm"), monkeypatch)
    monkeypatch.chdir(project.path)
    write_chart(project, "store")
    return request.param


def write_chart(project, folder, **about):
    name = folder.rpartition("/")[2]
    project.write(f"{folder}/Chart.yaml", json.dumps({"apiVersion": "v2", "name": name, "version": "1.0.0", **about}))


def write(project, file, *manifests):
    # Templates are not JSON, so the quotes inside their actions must not be escaped.
    project.write(f"store/{file}.yaml", "\n---\n".join(json.dumps(one).replace('\\"', '"') for one in manifests))


def settings(name, hook=None, weight=0, data=None, **metadata):
    if hook:
        metadata["annotations"] = {"helm.sh/hook": hook, "helm.sh/hook-weight": str(weight)}
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name, **metadata}, "data": data or {}}


def crd(kind, scope="Namespaced", group="example.com", **metadata):
    version = {"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": {"type": "object"}}}
    plural = f"{kind.lower()}s"
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural}.{group}", **metadata},
        "spec": {"group": group, "scope": scope, "names": {"kind": kind, "plural": plural}, "versions": [version]},
    }


def render(outer=None, chart="./store", **options):
    """Return the manifests of a release in a Chart with the namespace `outer`, and the text of its warnings."""
    scope = Chart(App(), "shop", namespace=outer)
    with warnings.catch_warnings(record=True, action="always") as caught:
        Helm(scope, "store", chart=chart, release_name="demo", **options)
    return scope.to_json(), "\n".join(str(one.message).partition("shop/store: ")[2] for one in caught)


def names(manifests):
    return sorted(one["metadata"]["name"] for one in manifests)


def namespaces(manifests):
    return {one["metadata"]["name"]: one["metadata"].get("namespace") for one in manifests}


def test_the_kube_context_changes_nothing_but_a_warning(project, monkeypatch):
    write(project, "templates/a", settings("a", **OWN_NAMESPACE))
    manifests, said = render()
    assert (namespaces(manifests), said) == ({"a": "default"}, "")
    context = {"name": "own", "context": {"cluster": "own", "namespace": "mine"}}
    cluster = {"name": "own", "cluster": {"server": "https://127.0.0.1:1"}}
    config = {"apiVersion": "v1", "kind": "Config", "current-context": "own", "contexts": [context]}
    monkeypatch.setenv("KUBECONFIG", str(project.write("config", json.dumps(config | {"clusters": [cluster]}))))
    assert render() == (
        manifests,
        "the chart writes the release's namespace as 'default', not 'mine' from the kube context or HELM_NAMESPACE;"
        " pass namespace='mine'",
    )
    assert render(namespace="default") == (manifests, "")


def test_capabilities_follow_the_projects_version(project):
    apis = ["apps/v1/Deployment", "policy/v1beta1/PodDisruptionBudget", "networking.k8s.io/v1/ServiceCIDR"]
    has = " ".join(f'{{{{ .Capabilities.APIVersions.Has "{api}" }}}}' for api in apis)
    write(project, "templates/a", settings("a", data={"has": f"{{{{ .Capabilities.KubeVersion }}}} {has}"}))

    def capabilities(version, **options):
        project.write("k8scdk.yaml", f"kubeVersion: '{version}'")
        return render(**options)[0][0]["data"]["has"]

    assert render()[0][0]["data"]["has"] == "v1.34.0 true false true"
    assert capabilities("1.33", helm_flags=["--kube-version", "1.31.1"]) == "v1.31.1 true false false"
    assert capabilities("1.31") == "v1.31.0 true false false"
    assert capabilities("v1.33.4") == "v1.33.4 true false true"
    assert capabilities("1.99") == "v1.99.0 true false true"
    assert capabilities("1.33", helm_flags=["--kube-version", "1.29.1"]) == "v1.29.1 false false false"


SCALER = """apiVersion: {{ if $.Capabilities.APIVersions.Has "autoscaling/v2beta2" }}autoscaling/v2beta2
  {{- else if .Capabilities.APIVersions.Has `autoscaling/v2beta1` }}autoscaling/v2beta1
  {{- else if .Capabilities.APIVersions.Has "autoscaling/v2" }}autoscaling/v2{{ end }}
kind: HorizontalPodAutoscaler
metadata: {name: scaler, annotations: {note: {{ .Files.Get "note.txt" | quote }}}}
{{- if .Capabilities.APIVersions.Has "policy/v1beta1" }}
---
{apiVersion: policy/v1beta1, kind: PodSecurityPolicy, metadata: {name: policy}}
{{- end }}
"""


@pytest.mark.parametrize("chart", ["./inner", "./store", "./store-1.0.0.tgz"])
def test_capabilities_lack_what_the_version_does_not_serve(project, chart):
    note = 'APIVersions.Has "policy/v1beta1"'
    write_chart(project, "inner")
    project.write("inner/templates/scaler.yaml", SCALER)
    project.write("inner/note.txt", note)
    for words in (["inner", "--destination=store/charts"], ["store"]):
        subprocess.run(["helm", "package", *words], check=True, capture_output=True)
    scaler = {"apiVersion": "autoscaling/v2", "kind": "HorizontalPodAutoscaler"}
    assert render(chart=chart) == ([scaler | {"metadata": {"name": "scaler", "annotations": {"note": note}}}], "")
    told = render(chart=chart, helm_flags=["--api-versions", "policy/v1beta1"])[0]
    assert sorted(one["apiVersion"] for one in told) == ["autoscaling/v2", "policy/v1beta1"]
    assert (project.path / "inner/templates/scaler.yaml").read_text() == SCALER


def kite_if_served(project, otherwise=""):
    condition = '{{ if .Capabilities.APIVersions.Has "example.com/v1/Kite" }}'
    kite = "{apiVersion: example.com/v1, kind: Kite, metadata: {name: kite}}"
    project.write("store/templates/kite.yaml", f"{condition}\n{kite}\n{{{{ else }}}}{otherwise}{{{{ end }}}}")


@pytest.mark.parametrize("otherwise", ["", '{{ fail "no kites" }}'], ids=["asks", "insists"])
def test_capabilities_have_the_charts_own_crds(project, otherwise):
    kite_if_served(project, otherwise)
    write_chart(project, "store", dependencies=[{"name": "operator", "version": "1.0.0", "condition": "operator.on"}])
    write_chart(project, "store/charts/operator")
    write(project, "charts/operator/crds/kite", crd("Kite"))
    assert names(render()[0]) == ["kite", "kites.example.com"]
    for options in ({"values": {"operator": {"on": False}}}, {"include_crds": False}):
        with pytest.raises(K8sCdkError, match="no kites") if otherwise else contextlib.nullcontext():
            assert render(**options) == ([], "")


def test_capabilities_have_the_apps_crds(project):
    kite_if_served(project)
    chart = Testing.chart()
    Helm(chart, "early", chart="./store")
    Helm(chart, "resigned", chart="./store", ignore=["later-crds"])
    ApiObject.from_manifest(chart, "other", crd("Sky"))
    assert names(chart.to_json()) == ["skys.example.com"]
    ApiObject.from_manifest(chart, "crd", crd("Kite"))
    assert [obj.kind for obj in Helm(chart, "late", chart="./store").api_objects] == ["Kite"]
    with pytest.raises(K8sCdkError, match=r"early\] the chart asks whether .* example.com/v1, .* the Kite kite; make"):
        chart.to_json()
    chart.node.try_remove_child("early")
    assert names(chart.to_json()) == ["kite", "kites.example.com", "skys.example.com"]


def test_a_chart_that_compares_with_a_float_gets_one(project):
    write(
        project,
        "templates/a",
        settings("a", data={"size": "{{ if gt .Values.size 0.0 }}{{ int .Values.size }}{{ end }}"}),
    )
    assert render(values={"size": 10485760})[0][0]["data"] == {"size": "10485760"}


def test_large_integers_keep_their_digits(project):
    fields = {"top": ".Values.top", "odd": 'index .Values "a.b,c=[d]" "x" 1 0', "huge": ".Values.huge"}
    write(project, "templates/a", settings("a", data={name: f"{{{{ {one} }}}}" for name, one in fields.items()}))
    values = {"top": 10485760, "a.b,c=[d]": {"x": ["kept", [-1000000]]}, "huge": 2**62 + 1}
    expected = {"top": "10485760", "odd": "-1000000", "huge": str(2**62 + 1)}
    project.write("prod.yaml", "top: 20000000")
    winners = {
        "10485760": [],
        "20000000": ["-f", "prod.yaml"],
        "5": ["--set", "top=5"],
        "off": ["--set-json", 'top="off"'],
    }
    for top, flags in winners.items():
        assert render(values=values, helm_flags=flags)[0][0]["data"] == expected | {"top": top}


HOOKS = {
    "plain": None,
    "prepare": "pre-install,pre-delete",
    "migrate": "pre-upgrade,pre-rollback",
    "smoke": " Test-Success",
    "undo": "post-rollback",
    "wipe": "pre-delete, post-delete",
}


def test_hooks_that_no_install_creates(project):
    write(project, "templates/all", *(settings(name, hook) for name, hook in HOOKS.items()))
    assert names(render(install_hooks_only=False)[0]) == sorted(HOOKS)
    chart = Testing.chart()
    release = Helm(chart, "store", chart="./store")
    assert sorted(obj.name for obj in release.api_objects) == sorted(HOOKS)
    Overlay(release, name="wipe").remove()
    assert names(chart.to_json()) == ["migrate", "plain", "prepare"]
    release.find("ConfigMap", "smoke").add_json_patch(JsonPatch.remove("/metadata/annotations"))
    assert names(chart.to_json()) == ["migrate", "plain", "prepare", "smoke"]


NAMESPACES = {
    "for helm alone": (None, {"namespace": "cache"}, "cache"),
    "in the flags": ("retail", {"helm_flags": ["-ncache"]}, "cache"),
    "the Chart's alone": ("retail", {}, "retail"),
    "a lazy one": (Lazy(lambda: "retail"), {}, "retail"),
}


@pytest.mark.parametrize("case", NAMESPACES)
def test_a_release_is_in_one_namespace(project, case):
    outer, options, target = NAMESPACES[case]
    role = {"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "ClusterRole", "metadata": {"name": "role"}}
    fixed = settings("fixed", namespace="kube-system")
    write(project, "templates/all", settings("own", **OWN_NAMESPACE), settings("bare"), fixed, role)
    manifests, said = render(outer, **options)
    assert (namespaces(manifests), said) == ({"own": target, "bare": target, "fixed": "kube-system", "role": None}, "")


def test_a_release_that_is_whole_gets_no_warning(project):
    write(project, "templates/a", settings("bare", data={"mode": "default"}))
    manifests, said = render()
    assert (namespaces(manifests), said) == ({"bare": None}, "")
    manifests, said = render("retail", namespace="cache", fill_namespace=False)
    assert (namespaces(manifests), said) == ({"bare": "retail"}, "")


def test_a_namespace_that_is_only_in_a_text(project):
    write(project, "templates/a", settings("a", data={"host": "db.{{ .Release.Namespace }}.svc"}))
    assert render("retail") == ([settings("a", namespace="retail", data={"host": "db.retail.svc"})], "")
    assert render()[1].endswith("but ConfigMap a will go wherever the output is applied; pass namespace='default'")
    assert render(fill_namespace=False)[1] == ""


def test_the_scope_of_the_releases_own_kinds(project):
    write(project, "crds/all", crd("Sky", "Cluster"), crd("Kite"))
    kinds = (
        {"apiVersion": "example.com/v1", "kind": kind, "metadata": {"name": kind.lower()}} for kind in ("Sky", "Kite")
    )
    write(project, "templates/all", *kinds)
    found = namespaces(render(namespace="air")[0])
    assert {name: namespace for name, namespace in found.items() if namespace} == {"kite": "air"}


def test_crds_of_subcharts_and_archives(project):
    write_chart(project, "store", dependencies=[{"name": "operator", "version": "1.0.0", "condition": "operator.on"}])
    write_chart(project, "store/charts/operator")
    write(project, "charts/operator/crds/kite", crd("Kite"))
    subprocess.run(["helm", "package", "store"], check=True, capture_output=True)
    assert render(chart="store-1.0.0.tgz") == ([crd("Kite")], "")
    assert render(values={"operator": {"on": False}}) == ([], "")


def test_crds_have_one_order(project):
    write_chart(project, "store", dependencies=[{"name": name, "version": "1.0.0"} for name in "ba"])
    for name in "abcdefghijkl":
        write_chart(project, f"store/charts/{name}")
        write(project, f"charts/{name}/crds/own", crd(name.upper()))
    write(project, "crds/own", crd("Z"))
    manifests, said = render()
    assert ("".join(one["spec"]["names"]["kind"] for one in manifests), said) == ("ZCDEFGHIJKLBA", "")


def test_equal_copies_are_written_once(project):
    write(project, "crds/all", crd("Kite"), crd("Kite"))
    hooks = settings("a", "pre-install"), settings("a", "pre-delete", data={"never": "written"})
    write(project, "templates/all", settings("a"), settings("a", **OWN_NAMESPACE), *hooks)
    assert render("retail") == ([crd("Kite"), settings("a", namespace="retail")], "")


def test_differing_copies_are_an_error(project):
    write(project, "templates/all", settings("a"), settings("a", **OWN_NAMESPACE, labels={"copy": "last"}))
    with pytest.raises(K8sCdkError, match="the chart has differing copies of ConfigMap a; turn one off"):
        render("retail")
    assert render("retail", ignore=["repeats"]) == ([settings("a", namespace="retail", labels={"copy": "last"})], "")


def test_the_output_is_what_helm_install_leaves(project, apiserver, major, monkeypatch):
    copies = {
        "after": [("post-install", 0), (None, 0)],
        "upgrade": [("pre-install", 0), ("pre-upgrade", 0), ("pre-delete", 0)],
        "weights": [("pre-install", 5), ("pre-install", -1)],
        "smoke": [("test", 0)],
        "undo": [("pre-rollback", 0)],
        "bare": [(None, 0)],
        # helm 3 refuses these, since it creates objects where helm 4 applies them.
        **({"before": [(None, 0), ("pre-install", 0)], "twice": [(None, 0), (None, 0)]} if major > 3 else {}),
    }
    for name, hooks in copies.items():
        for index, hook in enumerate(hooks):
            copy = settings(name, *hook, data={"copy": str(index)}, labels={"from": "chart"})
            write(project, f"templates/{name}{index}", copy)
    write(project, "crds/all", *[crd("Kite", group=f"helm{major}.example.com")] * 2)
    namespace = f"helm-install-{major}"
    manifests, said = render(namespace=namespace, ignore=["repeats"])
    monkeypatch.setenv("KUBECONFIG", str(apiserver.kubeconfig))
    subprocess.run(["helm", "install", "demo", "./store", "-n", namespace, "--create-namespace"], check=True)
    get = ["kubectl", "get", "configmaps", "--all-namespaces", "--selector=from=chart", "-o", "json"]
    held = json.loads(
        subprocess.run([*get, f"--field-selector=metadata.namespace={namespace}"], capture_output=True).stdout
    )

    def summary(objects):
        found = {(one["metadata"]["namespace"], one["metadata"]["name"]): one["data"]["copy"] for one in objects}
        # Which of two ordinary copies helm 4 leaves differs from one install to the next.
        return {key: key[1] == "twice" or copy for key, copy in found.items()}

    assert (summary(manifests[1:]), said) == (summary(held["items"]), "")


def test_output_that_changes_is_named_without_its_value(project):
    data = {"user": "admin", "password": "{{ randAlphaNum 20 }}"}
    times = {"unix": "{{ now | unixEpoch }}", "date": '{{ now | date "2006-01-02T15:04" }}', "old": "2020-01-02T15:04"}
    write(project, "templates/a", settings("login", data=data), settings("times", data=times))
    write(project, "templates/b", settings("run-{{ randNumeric 12 }}"), settings("t{{ randNumeric 9 }}", "test"))
    assert render()[1] == (
        "the chart's output changes on every run, so each apply would change data.password of ConfigMap login,"
        " data.unix of ConfigMap times, data.date of ConfigMap times, metadata.name of a ConfigMap;"
        " give the chart fixed values, or pass ignore=['changes']"
    )
    assert render(ignore=["changes"])[1] == ""


NOTICES = """
Pulled: 127.0.0.1:1/charts/store:1.0.0_b7
Digest: sha256:00
127.0.0.1:1/charts/store:1.0.0_b7 contains an underscore.

Saving 1 charts
"""


@pytest.mark.parametrize("filter_", ["cat", "sed 1,2d"], ids=["as it is", "without a first marker"])
def test_notices_ahead_of_the_manifests(project, filter_):
    write(project, "templates/all", settings("a"), settings("b"))
    project.write("notices", NOTICES)
    wrapper = project.write("wrapper", f"#!/bin/sh\ncat notices\nhelm template demo ./store | {filter_}")
    os.chmod(wrapper, 0o755)
    manifests, said = render(chart="oci://127.0.0.1:1/charts/store", helm_executable="./wrapper")
    assert (names(manifests), said) == (["a", "b"], "")


def test_misspelt_values_of_a_packaged_subchart(project):
    write_chart(project, "store", dependencies=[{"name": "redis", "version": "1.0.0", "alias": "cache"}])
    write_chart(project, "redis")
    project.write("redis/values.yaml", "replicaCount: 1")
    subprocess.run(["helm", "package", "redis", "--destination", "store/charts"], check=True, capture_output=True)
    with pytest.raises(K8sCdkError, match=r"ignore=\['values'\]\n  cache.replicas: did you mean 'replicaCount'"):
        render(values={"cache": {"replicas": 2}})
    assert render(values={"cache": {"replicas": 2}}, ignore={"values", "changes"})[1] == ""
