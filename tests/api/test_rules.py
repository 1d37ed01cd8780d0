"""The rules of an overlay: images, containers, transforms, removal and restarts."""

import itertools

import pytest
from yaml import safe_load, safe_load_all

from k8scdk import ApiObject, App, Chart, Include, JsonPatch, Lazy, Overlay, Testing, k8s, plus
from k8scdk.base.data import dig
from k8scdk.errors import K8sCdkError, K8sCdkWarning, OffSchemaPatchError, PatchError
from k8scdk.kube.schema.pods import find_containers

DIGEST = "sha256:" + "a" * 64
MIRROR = "mirror.example.com"


def deployment(scope, name="web", image="shop/web:1", cls=k8s.KubeDeployment, namespace=None, **pod):
    pod = {"containers": [{"name": name, "image": image}], **pod}
    spec = {"selector": {}, "template": {"spec": pod}}
    return cls(scope, name, metadata={"name": name, "namespace": namespace}, spec=spec)


def containers(manifests):
    return [one.fields for manifest in manifests for one in find_containers(manifest, None)]


def images(chart):
    return [one["image"] for one in containers(Testing.synth(chart))]


@pytest.fixture
def chart():
    return Chart(App(), "shop")


def test_rules_reach_every_sort_of_object_and_later_containers(chart, project):
    rules = Overlay(chart.node.root, final=True)
    rules.set_registry(MIRROR)
    rules.add_container_patch({"securityContext": k8s.SecurityContext(run_as_non_root=Lazy(lambda: True))})
    web = deployment(chart, initContainers=[{"name": "init", "image": "busybox"}])
    web.add_merge_patch({"spec": {"template": {"spec": {"containers": [{"name": "proxy", "image": "quay.io/p:2"}]}}}})
    job = "{spec: {template: {spec: {containers: [{name: a, image: 'cron:1'}]}}}}"
    text = f"{{apiVersion: batch/v1, kind: CronJob, metadata: {{name: a}}, spec: {{jobTemplate: {job}}}}}"
    Include(chart, "cron", url=str(project.write("cron.yaml", text)))
    ApiObject(chart, "task", api_version="tekton.dev/v1", kind="Task", spec={"steps": [{"name": "s", "image": "a/b"}]})
    paths = ["library/busybox", "shop/web:1", "p:2", "library/cron:1", "a/b"]
    assert images(chart) == [f"{MIRROR}/{path}" for path in paths]
    assert [one["securityContext"] for one in containers(chart.to_json())] == [{"runAsNonRoot": True}] * 5


def test_final_patches_go_last_in_the_order_added(chart):
    config = k8s.KubeConfigMap(chart, "config", data={"order": ""})

    def append(letter, **options):
        Overlay(chart, **options).add_transform(lambda one: one["data"].update(order=one["data"]["order"] + letter))

    append("c", final=True)
    append("a")
    append("d", final=True)
    config.add_json_patch(JsonPatch.test("/data/order", "a"))
    append("b")
    assert config.to_json()["data"] == {"order": "abcd"}


def test_an_overlay_by_name_or_label_sees_what_earlier_patches_left(chart):
    config = k8s.KubeConfigMap(chart, "config", metadata={"name": "old"})
    Overlay(chart, name="new", optional=True).add_merge_patch({"data": {"early": ""}})
    Overlay(chart, name="old").add_merge_patch({"metadata": {"name": "new", "labels": {"a": "b"}}})
    Overlay(chart, name="old", optional=True).add_merge_patch({"data": {"late": ""}})
    Overlay(chart, name="new").add_merge_patch({"data": {"name": ""}})
    Overlay(chart, label_selector="a=b").add_merge_patch({"data": {"label": ""}})
    assert config.to_json()["data"] == {"name": "", "label": ""}


SET_IMAGE = [
    ("nginx:1", "nginx", {"tag": "2"}, "nginx:2"),
    (f"nginx:1@{DIGEST}", "nginx", {"tag": "2"}, "nginx:2"),
    ("nginx:1", "nginx", {"digest": DIGEST}, f"nginx@{DIGEST}"),
    (f"nginx:1@{DIGEST}", "nginx", {"name": "a.io:5000/n"}, f"a.io:5000/n:1@{DIGEST}"),
    ("localhost:5000/web", "localhost:5000/web", {"tag": "2"}, "localhost:5000/web:2"),
    ("docker.io/library/nginx:1", "nginx", {"tag": "2"}, "docker.io/library/nginx:2"),
    ("shop/web", "index.docker.io/shop/web", {"tag": "2"}, "shop/web:2"),
    ("nginx:1", "nginx:1", {"tag": "2"}, "nginx:2"),
    ("nginx:3", "nginx:1", {"tag": "2"}, "nginx:3"),
    ("quay.io/nginx:1", "nginx", {"tag": "2"}, "quay.io/nginx:1"),
    ("nginx:5000/web", "nginx", {"tag": "2"}, "nginx:5000/web"),
]


@pytest.mark.parametrize(("before", "image", "arguments", "after"), SET_IMAGE)
def test_set_image(chart, before, image, arguments, after):
    deployment(chart, image=before)
    Overlay(chart, optional=True).set_image(image, **arguments)
    assert images(chart) == [after]


MIRRORED = {
    "nginx": "m.io:5000/hub/library/nginx",
    "docker.io/nginx:1": "m.io:5000/hub/library/nginx:1",
    f"shop/web:1@{DIGEST}": f"m.io:5000/hub/shop/web:1@{DIGEST}",
    "registry.k8s.io/pause:3": "m.io:5000/hub/pause:3",
    "localhost/a": "m.io:5000/hub/a",
    "[::1]:5000/a/b:1": "m.io:5000/hub/a/b:1",
    "m.io:5000/hub/a": "m.io:5000/hub/a",
    "m.io:5000/hubs/a": "m.io:5000/hub/hubs/a",
    "web:{{inputs.tag}}": "m.io:5000/hub/library/web:{{inputs.tag}}",
}


@pytest.mark.parametrize("image", MIRRORED)
def test_set_registry(chart, image):
    deployment(chart, image=image)
    Overlay(chart).set_registry("m.io:5000/hub/")
    assert images(chart) == [MIRRORED[image]]


def test_set_registry_leaves_istios_placeholder(chart):
    deployment(chart, image="auto")
    Overlay(chart).set_registry(MIRROR)
    assert images(chart) == ["auto"]


def test_set_registry_tells_of_an_image_that_it_cannot_read(chart):
    deployment(chart, image="$(params.image)")
    deployment(chart, "quiet", image=f"{MIRROR}/$(params.image)")
    Overlay(chart).set_registry(MIRROR)
    with pytest.warns(K8sCdkWarning, match=r"containers\[0\].image: is no image reference") as caught:
        assert images(chart) == ["$(params.image)", f"{MIRROR}/$(params.image)"]
    assert len(caught) == 1


def test_a_container_patch_merges_as_in_a_pod_and_can_pick_one(chart):
    step = {"name": "build", "image": "cc", "env": [{"name": "A"}]}
    ApiObject(chart, "t", api_version="tekton.dev/v1", kind="Task", spec={"steps": [step, {"name": "b", "image": "b"}]})
    Overlay(chart).add_container_patch({"env": [{"name": "B"}]}, name="build")
    assert [one.get("env") for one in containers(chart.to_json())] == [[{"name": "A"}, {"name": "B"}], None]


NOTHING = {
    "set_image shop/wbe matches nothing in shop: it found no container with that image; did you mean 'shop/web'?": (
        {},
        lambda rules: rules.set_image("shop/wbe", tag="2"),
    ),
    "it found no container named 'proxy'; the containers there are web": (
        {},
        lambda rules: rules.add_container_patch({"tty": True}, name="proxy"),
    ),
    "for kind='Secret' matches nothing in shop: it found no container with an image": (
        {"kind": "Secret"},
        lambda rules: rules.set_registry(MIRROR),
    ),
    "it found no pod template": ({"kind": "Secret"}, lambda rules: rules.restart_on_config_change()),
    "the overlay for name='wbe' matches nothing in shop; the nearest: Deployment web": (
        {"name": "wbe"},
        Overlay.remove,
    ),
}


@pytest.mark.parametrize("message", NOTHING)
def test_matching_nothing_is_an_error_unless_optional(chart, message):
    conditions, add = NOTHING[message]
    deployment(chart)
    k8s.KubeSecret(chart, "secret")
    before = chart.to_json()
    add(Overlay(chart, optional=True, **conditions))
    assert chart.to_json() == before
    add(Overlay(chart, **conditions))
    with pytest.raises(PatchError) as caught:
        chart.to_json()
    assert message in caught.value.message
    assert caught.value.place.file == __file__


async def coroutine(manifest):
    pass


MISTAKES = {
    "changes nothing": lambda rules: rules.set_image("web:2"),
    "a value of type number is not an image's tag": lambda rules: rules.set_image("web", tag=1.4),
    "'web:2' is not an image's name": lambda rules: rules.set_image("web", name="web:2"),
    "is not an image's digest": lambda rules: rules.set_image("web", digest="abc"),
    "takes the image's name as text": lambda rules: rules.set_image(None, tag="1"),
    "no scheme": lambda rules: rules.set_registry("https://mirror.example.com"),
    "a host with a dot": lambda rules: rules.set_registry("mirror"),
    "a merge patch is a dict": lambda rules: rules.add_container_patch([]),
    "a plain function": lambda rules: rules.add_transform(coroutine),
    "pass name=": lambda rules: rules.add_container_patch({"name": "web", "tty": True}),
    "cannot delete its container": lambda rules: rules.add_container_patch({"$patch": "delete"}),
    r"transform: \S*test_rules.py:\d+ raised KeyError: 'labels'": lambda rules: rules.add_transform(
        lambda one: one["metadata"]["labels"]
    ),
    "returned a new dict": lambda rules: rules.add_transform(lambda one: one | {"status": {}}),
    "edit its argument in place": lambda rules: rules.add_transform(lambda one: {"spec": {"replicas": 2}}),
    "function of one manifest": lambda rules: rules.add_transform(lambda: None),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_mistakes(chart, message):
    deployment(chart)
    with pytest.raises(K8sCdkError, match=message) as caught:
        MISTAKES[message](Overlay(chart))
        chart.to_json()
    assert caught.value.place.file == __file__


def test_a_transform_runs_once_and_may_put_in_structs(chart):
    calls = itertools.count()

    def edit(manifest):
        manifest["spec"] |= {"strategy": k8s.DeploymentStrategy(type=Lazy(lambda: "Recreate")), "replica": next(calls)}
        return manifest

    deployment(chart)
    Overlay(chart).add_transform(edit)
    with pytest.warns(K8sCdkWarning, match=r"did you mean 'replicas'\?\n  this patch \(transform edit\)"):
        assert chart.to_json()[0]["spec"]["strategy"] == {"type": "Recreate"}
    assert next(calls) == 1


def test_a_transform_may_return_a_part_of_the_manifest(chart):
    deployment(chart)
    Overlay(chart).add_transform(lambda one: one["spec"].setdefault("template", {}))
    Overlay(chart).add_transform(lambda one: one["spec"].setdefault("strategy", {"type": "Recreate"}))
    Overlay(chart).add_transform(lambda one: one["spec"].pop("strategy"))
    assert chart.to_json()[0]["spec"].keys() == {"selector", "template"}


def test_strict_mode_judges_a_rule():
    chart = Chart(App(), "shop", strict=True)
    deployment(chart)
    Overlay(chart).add_container_patch({"newer": True}, allow_off_schema=True)
    Overlay(chart).add_container_patch({"securityContxt": {}})
    with pytest.raises(OffSchemaPatchError, match=r"'securityContext'\?\n  this patch \(container patch\)") as caught:
        chart.to_json()
    assert "newer" not in str(caught.value)


def test_remove(chart):
    deployment(chart)
    gone = deployment(chart, "migrate")
    Overlay(chart, name="migrate").remove()
    gone.add_json_patch(JsonPatch.remove("/no/such/path"))
    assert [one["metadata"]["name"] for one in safe_load_all(chart.node.root.synth_yaml())] == ["web"]
    assert len(Testing.synth(chart)) == 1
    assert gone.to_json()["metadata"] == {"name": "migrate"}


class WithSidecar(k8s.KubeDeployment):
    def to_json(self):
        manifest = super().to_json()
        manifest["spec"]["template"]["spec"]["containers"].append({"name": "sidecar", "image": "a.io/sidecar"})
        return manifest


class FromScratch(k8s.KubeDeployment):
    def to_json(self):
        return safe_load(
            "{apiVersion: v1, kind: Pod, metadata: {name: own}, spec: {containers: [{name: a, image: a}]}}"
        )


class Reversed(Chart):
    def to_json(self):
        return super().to_json()[::-1]


def test_rules_work_through_overrides():
    app = App()
    chart = Reversed(app, "shop")
    deployment(chart, cls=WithSidecar)
    deployment(chart, "gone", cls=WithSidecar)
    deployment(chart, "own", cls=FromScratch)
    Overlay(chart, final=True).set_registry(MIRROR)
    Overlay(chart).set_image("a", tag="2")
    Overlay(chart, name="gone").remove()
    expected = [f"{MIRROR}/{path}" for path in ("library/a:2", "shop/web:1", "sidecar")]
    assert images(chart) == [one["image"] for one in containers(safe_load_all(app.synth_yaml()))] == expected


def digest(edit=lambda configs, web: None, options=(("key", "a long random text"),), **pod):
    app = App()
    Overlay(app).restart_on_config_change(**dict(options))
    web = deployment(Chart(app, "shop"), **pod)
    configs = Chart(app, "configs")
    k8s.KubeConfigMap(configs, "config", metadata={"name": "a"}, data={"level": "1"})
    k8s.KubeSecret(configs, "secret", metadata={"name": "s"}, string_data={"pin": "1"})
    k8s.KubeConfigMap(configs, "other", metadata={"name": "a", "namespace": "other"})
    edit(configs, web)
    assert web.to_json() == Testing.synth(web.chart)[0] == next(safe_load_all(app.synth_yaml()))
    return dig(web.to_json(), "spec", "template", "metadata", "annotations", "k8scdk/config-digest")


USES = {"volumes": [{"name": "a", "configMap": {"name": "a"}}, {"name": "s", "secret": {"secretName": "s"}}]}


def test_a_digest_of_a_secret_needs_a_key_or_leaves_it_out():
    with pytest.raises(K8sCdkError, match=r"the Secret 's' would let whoever reads .* pass key= .* or secrets=False"):
        digest(options={}, **USES)
    assert digest(**USES) != digest(options={"key": "another text"}, **USES)
    only_config = {"volumes": USES["volumes"][:1]}
    assert digest(options={"secrets": False}, **USES) == digest(options={}, **only_config) == digest(**only_config)


def patching(patch, **conditions):
    return lambda configs, web: Overlay(configs, final=True, **conditions).add_merge_patch(patch)


def test_the_digest_is_stable():
    # A change here restarts the pods of everyone who upgrades.
    assert digest(**USES) == "bb6c6593b6b485207a56279486c3a9a64556a97486b74699054b5db21cee829f"


def test_the_digest_follows_the_final_data_of_what_the_pod_uses():
    changed = [
        digest(**USES),
        digest(patching({"data": {"level": "2"}}, kind="ConfigMap", namespace=""), **USES),
        digest(patching({"stringData": {"pin": "2"}}, kind="Secret"), **USES),
        digest(lambda configs, web: Overlay(configs, kind="Secret").remove(), **USES),
        digest(initContainers=[{"name": "i", "envFrom": [{"secretRef": {"name": "s"}}]}]),
    ]
    assert len(set(changed) - {None}) == 5


def test_the_digest_ignores_all_else():
    assert digest() is digest(imagePullSecrets=[{"name": "s"}]) is digest(namespace="third", **USES) is None
    same = [
        digest(patching({"data": {"level": "2"}}, namespace="other"), **USES),
        digest(patching({"metadata": {"labels": {"a": "b"}}}), **USES),
        digest(patching({"stringData": None, "data": {"pin": "MQ=="}}, kind="Secret"), **USES),
        digest(lambda configs, web: web.add_merge_patch({"spec": {"template": {"spec": USES}}})),
        digest(
            lambda configs, web: k8s.KubeConfigMap(configs, "copy", data={"a": Lazy(lambda: web.to_json()["kind"])}),
            **USES,
        ),
    ]
    assert set(same) == {digest(**USES)}


def test_the_digest_is_of_the_data_that_is_written():
    calls = itertools.count(1)

    class Counted(k8s.KubeConfigMap):
        def to_json(self):
            return super().to_json() | {"data": {"level": str(next(calls))}}

    app = App()
    chart = Chart(app, "shop")
    deployment(chart, volumes=USES["volumes"][:1])
    Counted(chart, "config", metadata={"name": "a"})
    k8s.KubeConfigMap(Chart(app, "for-another-cluster"), "config", metadata={"name": "a"})
    Overlay(chart).restart_on_config_change()
    web, config = chart.to_json()
    assert config["data"] == {"level": "1"}
    assert web["spec"]["template"]["metadata"]["annotations"] == {
        "k8scdk/config-digest": digest(volumes=USES["volumes"][:1])
    }


def test_blame_shows_each_rule(project):
    project.write(
        "app.py",
        """
        from k8scdk import App, Chart, Overlay, k8s
        app = App()
        k8s.KubePod(Chart(app, "shop"), "web", spec={"containers": [{"name": "web", "image": "web:1"}]})
        Overlay(app, final=True).set_registry("m.io")
        Overlay(app).set_image("web", tag="2")
        Overlay(app).add_container_patch({"tty": True})
        Overlay(app).add_transform(lambda manifest: manifest["spec"].update(hostname="h"))
        Overlay(app, final=True).remove()
        app.synth()
        """,
    )
    assert [" ".join(line.split()) for line in project.cli("blame", "shop/web", "spec").stdout.splitlines()[5:]] == [
        'set_image web app.py:5 spec.containers[0].image: "web:2"',
        "container patch app.py:6 spec.containers[0].tty: true",
        'transform app.py:7 spec.hostname: "h"',
        'set_registry m.io app.py:4 spec.containers[0].image: "m.io/library/web:2"',
        "remove the object app.py:8 (unset)",
    ]


def test_rules_reach_high_level_constructs():
    def pod_template(level):
        chart = Testing.chart()
        rules = Overlay(chart, final=True)
        rules.set_image("shop/web", tag="1.4")
        rules.set_registry("mirror.example.com")
        rules.restart_on_config_change()
        settings = plus.ConfigMap(chart, "settings", data={"LEVEL": level})
        web = plus.Deployment(chart, "web", restricted=True)
        web.add_container(image="shop/web", env_from=[plus.Env.from_config_map(settings)])
        web.add_init_container(image="busybox")
        return Testing.synth(chart)[1]["spec"]["template"]

    info, debug = pod_template("info"), pod_template("debug")
    assert info["spec"]["containers"][0]["image"] == "mirror.example.com/shop/web:1.4"
    assert info["spec"]["initContainers"][0]["image"] == "mirror.example.com/library/busybox"
    assert info["spec"] == debug["spec"]
    assert info["metadata"]["annotations"] != debug["metadata"]["annotations"]
