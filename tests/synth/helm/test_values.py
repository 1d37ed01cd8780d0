"""A chart with values, judged by the real helm."""

import json
import random
import shutil
import subprocess

import pytest
import yaml

from cluster.objects import crd
from k8scdk import ApiObject, App, Chart, Construct, HelmValues, Include, K8sCdkError, Overlay, k8s, plus
from k8scdk.base import decrypted
from k8scdk.base.data import dig
from support import ROOT, need_tool, run_faults

DIGEST = ("spec", "template", "metadata", "annotations", "k8scdk/config-digest")
TEXTS = [
    *("", " ", "yes", "null", "~", "007", "1e3", "12345678901234567890", "a: b # c", "- x", "'\"\\", "é😀"),
    *(
        "{{ .Release.Name }}",
        "}} {{",
        "<no value>",
        "a\n---\nkind: Secret\n",
        "  two\n\n\n",
        "\t\r\x7f\x85\x9f\u2028\ufeff",
    ),
]
SCRIPT = "{{ kept }} <no value>\n  as text  \n\n"


def workload(chart, name="web", *, image="shop/web:1.0", **pod):
    labels = {"app": name}
    container = {"name": "main", "image": image, **pod.pop("container", {})}
    template = {"metadata": {"labels": labels}, "spec": {"containers": [container], **pod}}
    spec = {"selector": {"matchLabels": labels}, "template": template}
    return k8s.KubeDeployment(chart, name, metadata={"name": name}, spec=spec)


def service(chart):
    spec = {"selector": {"app": "web"}, "ports": [{"port": 80}]}
    return k8s.KubeService(chart, "service", metadata={"name": "web"}, spec=spec)


def ingress(chart):
    spec = {"defaultBackend": {"service": {"name": "web", "port": {"number": 80}}}}
    return k8s.KubeIngress(chart, "ingress", metadata={"name": "web"}, spec=spec)


def shop(app, given, namespace="shop"):
    """Build an app with the given values written into its code, and declare those values."""
    given = {
        "replicas": 2,
        "text": SCRIPT,
        "flag": "-v",
        "tag": "1.0",
        "repository": "shop/web",
        "extras": True,
    } | given
    chart = Chart(app, "shop", namespace=namespace)
    config = k8s.KubeConfigMap(
        chart, "config", metadata={"name": "config"}, data={"a": SCRIPT, "b.txt": given["text"], "c": SCRIPT}
    )
    image = f"{given['repository']}:{given['tag']}"
    container = {"args": [SCRIPT, given["flag"]], "env": [{"name": "DB", "value": f"db.{namespace}.svc:5432"}]}
    if "cpu" in given:
        container["resources"] = {"limits": {"cpu": given["cpu"]}}
    web = workload(
        chart,
        image=image,
        container=container,
        initContainers=[{"name": "first", "image": image}, {"name": "other", "image": "shop/web-tools:2"}],
        tolerations=given.get("tolerations"),
        volumes=[{"name": "tmp", "emptyDir": {"medium": given["medium"]} if "medium" in given else {}}],
    )
    web.add_merge_patch({"spec": {"replicas": given["replicas"]}})
    worker = plus.Deployment(chart, "worker", replicas=given["replicas"], containers=[{"image": image}])
    extras = Construct(chart, "extras")
    if given["extras"]:
        ApiObject(extras, "odd", api_version="example.com/v1", kind="Odd", spec={"note": given["text"], "z": SCRIPT})
    subjects = [
        {"kind": "ServiceAccount", "name": "default", "namespace": namespace},
        {"kind": "ServiceAccount", "name": "default", "namespace": "shop-other"},
        {"kind": "Group", "name": f"system:serviceaccounts:{namespace}"},
    ]
    role = {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": "view"}
    k8s.KubeClusterRoleBinding(chart, "view", role_ref=role, subjects=subjects)
    hook = {
        "name": "a.example.com",
        "sideEffects": "None",
        "admissionReviewVersions": ["v1"],
        "clientConfig": {"service": {"name": "web", "namespace": namespace}},
        "namespaceSelector": {
            "matchExpressions": [{"key": "kubernetes.io/metadata.name", "operator": "NotIn", "values": [namespace]}]
        },
    }
    metadata = {"annotations": {"cert-manager.io/inject-ca-from": f"{namespace}/web"}, "labels": {"namespace": "shop"}}
    k8s.KubeValidatingWebhookConfiguration(chart, "hook", metadata=metadata, webhooks=[hook])

    values = HelmValues(app)
    for target in (web, worker):
        values.add_field("replicas", target, "spec.replicas", description="Line one\nkey: {{ two }}\x85")
    values.add_field("app-settings.Text", config, 'data["b.txt"]')
    values.add_field("flag", web, "spec.template.spec.containers[0].args[1]")
    values.add_field("cpu", web, "spec.template.spec.containers.main.resources.limits.cpu")
    values.add_field("tolerations", web, "spec.template.spec.tolerations")
    values.add_field("medium", web, "spec.template.spec.volumes.tmp.emptyDir.medium")
    values.add_image("image", "shop/web")
    values.add_switch("extras", extras)
    values.add_field("app-settings.Text", extras, "spec.note")
    values.follow_release_namespace("shop")
    return app


def by_name(app):
    return {f"{one['kind']}/{one['metadata']['name']}": one for one in yaml.safe_load_all(app.synth_yaml())}


def random_values(dice):
    def text():
        return "".join(dice.choices(TEXTS, k=dice.randint(1, 3)))

    choices = {
        "replicas": dice.choice([0, 1, 20_000_000]),
        "text": text(),
        "flag": text(),
        "cpu": dice.choice(["500m", "2"]),
        "medium": dice.choice(["Memory", ""]),
        "tolerations": [{"key": text(), "tolerationSeconds": dice.randrange(10**9)} for _ in range(dice.randint(0, 2))],
        "repository": "mirror.example.com:5000/web",
        "tag": dice.choice(["1.10", "20240101", 20240101, "0123", "1e3"]),
        "extras": False,
    }
    return {name: value for name, value in choices.items() if dice.random() < 0.6}


def test_random_values_give_the_app_with_those_fields_changed(app, helm):
    shop(app, {}).synth()
    helm.run("lint", "--strict")
    assert helm.template() == by_name(app)
    dice = random.Random(21)
    for given in [{"text": "".join(TEXTS)}, *(random_values(dice) for _ in range(12))]:
        namespace = dice.choice(["shop", "other", "123", "true"])
        values = {name: value for name, value in given.items() if name not in ("text", "repository", "tag")}
        values["image"] = {name: given[name] for name in ("repository", "tag") if name in given}
        values["app-settings"] = {"Text": given["text"]} if "text" in given else {}
        assert helm.template(values=values, namespace=namespace) == by_name(shop(App(), given, namespace)), given


def test_helm_refuses_what_does_not_fit_and_keeps_text_as_text(project, app, helm):
    shop(app, {}).synth()
    for flag in ("replicas=many", "replica=1", "extras=maybe", "tolerations[0].kee=a", "image.tag=a b", "image=null"):
        assert "don't meet the specifications of the schema" in helm.refusal("--set", flag), flag
    for tag in ("1.10", "1.0"):
        project.write("tag.yaml", f"image: {{tag: {tag}}}")
        assert "tag" in helm.refusal("-f", "tag.yaml")
    web = helm.template("--set", "image.tag=12345678,flag=true,replicas=null")["Deployment/web"]["spec"]
    container = web["template"]["spec"]["containers"][0]
    assert (container["image"], container["args"][1], "replicas" in web) == ("shop/web:12345678", "true", False)


def test_a_custom_resource_has_its_crds_schema(project, app, helm):
    chart = Chart(app, "shop")
    Include(chart, "crd", url=str(ROOT / "examples/shop/crd.yaml"))
    project.write(
        "cache.yaml", "{apiVersion: shop.example.com/v1, kind: Cache, metadata: {name: a}, spec: {memory: 1}}"
    )
    cache = Include(chart, "cache", url="cache.yaml")
    for name in ("eviction", "memory"):
        HelmValues(app).add_field(name, cache, f"spec.{name}")
    app.synth()
    assert project.read("dist/values.yaml") == (
        "# Sets spec.eviction of the Cache a. What to drop when a shard is full.\neviction: null\n"
        "# Sets spec.memory of the Cache a. How much each shard may hold.\nmemory: 1\n"
    )
    assert helm.template("--set", "eviction=Random")["Cache/a"]["spec"] == {"memory": 1, "eviction": "Random"}
    assert "eviction" in helm.refusal("--set", "eviction=Oldest")
    assert "memory" in helm.refusal("--set", "memory=null")


def test_a_number_does_not_get_past_a_pattern(app, helm):
    chart, interval = Chart(app, "shop"), {"type": "string", "pattern": "^[0-9]+s$"}
    ApiObject.from_manifest(chart, "crd", crd("shop.example.com", interval=interval))
    widget = ApiObject(chart, "a", api_version="shop.example.com/v1", kind="Widget", spec={"interval": "5s"})
    HelmValues(app).add_field("interval", widget, "spec.interval")
    app.synth()
    assert "interval" in helm.refusal("--set", "interval=30")


def test_another_tag_drops_the_digest_of_the_default(app, helm):
    workload(Chart(app, "shop"), image="web:1@sha256:aa")
    HelmValues(app).add_image("image", "web")
    app.synth()
    cases = {
        "image.tag=1": "web:1@sha256:aa",
        "image.tag=2": "web:2",
        "image.tag=2,image.digest=sha256:bb": "web:2@sha256:bb",
    }
    for flags, image in cases.items():
        assert (
            dig(helm.template("--set", flags), "Deployment/web", "spec", "template", "spec", "containers", 0, "image")
            == image
        )


def test_a_secret_is_never_a_default(project, app, helm, monkeypatch):
    monkeypatch.setitem(decrypted.SPELLINGS, "db.internal.example", decrypted.Decrypted("a.yaml", "host", False))
    chart = Chart(app, "shop")
    secret = k8s.KubeSecret(chart, "db", metadata={"name": "db"}, string_data={"password": "hunter2-hunter2"})
    config = k8s.KubeConfigMap(chart, "config", metadata={"name": "config"}, data={"url": "db.internal.example:1"})
    values = HelmValues(app)
    values.add_field("password", secret, "stringData.password")
    values.add_field("url", config, "data.url")
    app.synth()
    assert not [name for name, data in project.files("dist").items() if b"hunter2" in data or b"db.internal" in data]
    helm.run("lint", "--strict")
    assert "set password, which is secret" in helm.refusal("--set", "url=a")
    assert helm.template("--set", "url=a,password=123")["Secret/db"]["stringData"] == {"password": "123"}


def test_git_may_track_a_chart_only_once_it_holds_no_secret(project, app):
    subprocess.run([need_tool("git"), "init", "-q", project.path], check=True)
    secret = k8s.KubeSecret(Chart(app, "shop", namespace="shop"), "db", string_data={"a": "one", "b": "two"})
    values = HelmValues(app)
    values.add_field("a", secret, "stringData.a")
    values.add_switch("on", secret)
    values.follow_release_namespace("shop")
    with pytest.raises(K8sCdkError, match="allowTrackedSecrets"):
        app.synth()
    values.add_field("b", secret, "stringData.b")
    app.synth()
    assert "kind: Secret" in project.read("dist/templates/shop.k8s.yaml")


def test_the_config_digest_follows_the_values(app, helm):
    chart, values = Chart(app, "shop", namespace="shop"), HelmValues(app)
    for name in ("web", "worker"):
        config = k8s.KubeConfigMap(chart, f"{name}-config", metadata={"name": name}, data={"a": "<é>"})
        values.add_field(name, config, "data.a")
        user = workload(chart, name, container={"envFrom": [{"configMapRef": {"name": name}}]})
    values.add_field("podAnnotations", user, "spec.template.metadata.annotations")
    Overlay(app).restart_on_config_change()
    app.synth()
    assert helm.template() == by_name(app)

    def digests(flags):
        found = helm.template("--set", flags)
        return [dig(found[f"Deployment/{name}"], *DIGEST) for name in ("web", "worker")]

    web, worker = zip(*map(digests, ["podAnnotations.a=b", "web=x", "web=y", "worker=x"]), strict=True)
    assert [len(set(web)), web[0] == web[3], len(set(worker)), len(set(worker[:3]))] == [3, True, 2, 1]


def test_the_namespace_follows_only_where_it_is_meant(app, helm):
    followed = ["--watch-namespace=@", "http://web.@/a", "web.@:80", "a.@.svc.cluster.local b.@.svc"]
    others = ["shop", "--namespace=shop-2", "http://web.shop.example.com", "http://my.shop", "a.workshop.svc"]
    chart, values = Chart(app, "shop", namespace="shop"), HelmValues(app)
    env = [{"name": name, "value": "shop"} for name in ("POD_NAMESPACE", "TEAM")]
    web = workload(chart, container={"args": [text.replace("@", "shop") for text in followed] + others, "env": env})
    service(chart)
    values.add_field("url", web, "spec.template.spec.containers[0].args[1]")
    values.follow_release_namespace("shop")
    app.synth()
    main = ("Deployment/web", "spec", "template", "spec", "containers", 0)
    container = dig(helm.template(namespace="eu"), *main)
    assert container["args"] == [text.replace("@", "eu") for text in followed] + others
    assert [variable["value"] for variable in container["env"]] == ["eu", "shop"]
    assert dig(helm.template("--set", "url=a", namespace="eu"), *main, "args", 1) == "a"


def with_secret_digest(values, chart, web):
    secret = k8s.KubeSecret(chart, "db", metadata={"name": "db"}, string_data={"a": "b"})
    workload(chart, "user", container={"envFrom": [{"secretRef": {"name": "db"}}]})
    Overlay(chart).restart_on_config_change(key="a long random text")
    values.add_field("password", secret, "stringData.a")


LABEL = "spec.template.metadata.labels"
MISTAKES = {
    "unknown field; did you mean 'replicas'": lambda v, chart, web: v.add_field("a", web, "spec.replica"),
    "has no item 'mian'; did you mean": lambda v, chart, web: v.add_field(
        "a", web, "spec.template.spec.containers.mian"
    ),
    "has no item 0": lambda v, chart, web: v.add_field("a", web, "spec.template.spec.tolerations[0].key"),
    "so it has no fields": lambda v, chart, web: v.add_field("a", web, "metadata.name.first"),
    "kind cannot be a value": lambda v, chart, web: v.add_field("a", web, "kind"),
    "write the path as": lambda v, chart, web: v.add_field("a", web, "/spec/replicas"),
    "a value's name is keys": lambda v, chart, web: v.add_field("a b", web, "spec.replicas"),
    "holds several objects": lambda v, chart, web: (service(chart), v.add_field("a", chart, "spec.type")),
    "httpGet without port": lambda v, chart, web: v.add_field(
        "a", web, "spec.template.spec.containers[0].livenessProbe.httpGet.path"
    ),
    "spec.selector: .* no longer select the Deployment": lambda v, chart, web: v.add_field("a", web, f"{LABEL}.app"),
    "or only a label that nothing selects": lambda v, chart, web: v.add_field("a", web, LABEL),
    r"Service\)\n  spec.selector": lambda v, chart, web: v.add_field("a", service(chart), "spec.selector.tier"),
    "no longer find the Service web": lambda v, chart, web: (
        ingress(chart),
        v.add_field("a", service(chart), "spec.ports[0].port"),
    ),
    "refers to the Service web, which": lambda v, chart, web: (ingress(chart), v.add_switch("a", service(chart))),
    "refers to the Deployment web, which": lambda v, chart, web: (service(chart), v.add_switch("a", web)),
    "would do nothing": lambda v, chart, web: v.add_switch("a", Construct(chart, "empty")),
    "no container has the image 'shop/wbe'; did you": lambda v, chart, web: v.add_image("a", "shop/wbe"),
    "the app uses shop/web:1.0, shop/web:2": lambda v, chart, web: (
        workload(chart, "b", image="shop/web:2"),
        v.add_image("a", "shop/web"),
    ),
    "has no one default": lambda v, chart, web: [v.add_field("a", web, f"metadata.{x}") for x in ("name", "uid")],
    "already sets": lambda v, chart, web: [v.add_field(name, web, "spec.replicas") for name in "ab"],
    "inside the other": lambda v, chart, web: (v.add_switch("a", web), v.add_field("a.b", web, "spec.replicas")),
    "nothing is in the namespace 'shpo'": lambda v, chart, web: v.follow_release_namespace("shpo"),
    "cannot restart these pods": with_secret_digest,
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_is_reported_at_its_line(project, app, message):
    chart, mistake = Chart(app, "shop", namespace="shop"), MISTAKES[message]
    with pytest.raises(K8sCdkError, match=message) as caught:
        mistake(HelmValues(app), chart, workload(chart))
        app.synth()
    assert caught.value.place.line in {line for _, _, line in mistake.__code__.co_lines()} | {
        mistake.__code__.co_firstlineno
    }
    assert not (project.path / "dist").exists()


def test_what_breaks_nothing_is_allowed(project, app):
    chart, values = Chart(app, "shop"), HelmValues(app)
    secret = k8s.KubeSecret(chart, "db", metadata={"name": "db"})
    web, front, route = (
        workload(chart, container={"envFrom": [{"secretRef": {"name": "db"}}]}),
        service(chart),
        ingress(chart),
    )
    values.add_field("team", web, f"{LABEL}.team")
    values.add_field("secret.name", web, "spec.template.spec.containers[0].envFrom[0].secretRef.name")
    values.add_switch("secret.create", secret, allow_dangling=True)
    values.add_field("port", front, "spec.ports[0].port")
    values.add_field("port", route, "spec.defaultBackend.service.port.number")
    for target in (front, route):
        values.add_switch("public", target)
    app.synth()
    expected = {"team": None, "secret": {"name": "db", "create": True}, "port": 80, "public": True}
    assert yaml.safe_load(project.read("dist/values.yaml")) == expected
    assert json.loads(project.read("dist/values.schema.json"))["required"] == ["secret", "port", "public"]


def test_the_setting_decides_unless_a_flag_does(project):
    shutil.copytree(ROOT / "examples/chart", project.path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("dist"))
    project.python("app.py")
    project.cli("synth", "--check")
    assert "a chart with values are no manifests" in project.cli("diff", status=2).stderr
    project.cli("synth", "--chart-version", "2.0.0")
    assert project.read("dist/Chart.yaml") == "apiVersion: v2\nname: notes\ntype: application\nversion: 2.0.0\n"
    project.cli("synth", "--format", "plain")
    assert list(project.files("dist")) == [".k8scdk-output", "notes.k8s.yaml"]


def test_the_recorded_faults():
    run_faults("shipping/")
