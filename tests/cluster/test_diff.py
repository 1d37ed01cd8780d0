"""`diff --cluster`, on the real cluster."""

import pytest

from cluster.objects import config, crd, deployment, outline, thing, write_app

FLUX = {"labels": {"kustomize.toolkit.fluxcd.io/name": "shop", "kustomize.toolkit.fluxcd.io/namespace": "flux-system"}}
ARGO = {"labels": {"app.kubernetes.io/instance": "shop"}, "annotations": {"argocd.argoproj.io/tracking-id": "shop:x"}}
HELM = {
    "labels": {"app.kubernetes.io/managed-by": "Helm"},
    "annotations": {"meta.helm.sh/release-name": "shop", "meta.helm.sh/release-namespace": "default"},
}
TOOLS = {
    "client-side": ("apply", {}),
    "server-side": ("apply --server-side", {}),
    "created": ("create", {}),
    "flux": ("apply --server-side --field-manager=kustomize-controller", FLUX),
    "argo": ("apply --field-manager=argocd-controller", ARGO),
    "helm3": ("create --field-manager=helm", HELM),
    "helm4": ("apply --server-side --field-manager=helm", HELM),
}


CHANGES = """\
~ changed Deployment default/TOOL-new (apps/v1)
!   restarts: the pod template changes, so the pods are replaced
    spec.template.spec.containers[name=web].env[name=B]
-     name: B
    spec.template.spec.containers[name=web].image
-     web:1
+     web:2

~ changed Secret default/TOOL-new (v1)
    data.key
-     (hidden)
+     (hidden)
"""


def test_changes_however_the_objects_were_applied(live):
    def objects(name, word, **container):
        return [deployment(name, **container), thing("Secret", name, stringData={"key": word})]

    app = []
    for tool, (command, tracking) in TOOLS.items():
        same = objects(f"{tool}-same", "hunter1", resources={"limits": {"cpu": "1000m"}})
        first = [*same, *objects(f"{tool}-new", "hunter1", env=[{"name": "A"}, {"name": "B"}])]
        live.kubectl(command, *(one | {"metadata": one["metadata"] | tracking} for one in first))
        app += [*same, *objects(f"{tool}-new", "hunter2", image="web:2", env=[{"name": "A"}])]
    live.intercept()
    done = live.diff(app, status=1, name="")
    assert done.stdout == "\n".join(CHANGES.replace("TOOL", tool) for tool in TOOLS)
    assert done.stderr == "14 changed (7 restarting pods)\n"
    assert [request for request in live.relay.requests if request.is_write] == []


def test_a_dropped_field_that_cannot_be_known_gets_a_warning(live):
    live.kubectl("create --field-manager=some-program", config(live.name, a="1", b="2"))
    done = live.diff([config(live.name)])
    assert done.stderr.startswith("warning: a field that the app dropped cannot be known")


def test_removals_by_the_inventory_the_output_folder_or_another_folder(live, project):
    kept, applied, written = (config(f"{live.name}-{number}", n=str(number)) for number in range(3))
    live.kubectl("create", written)
    write_app(project, [kept, applied])
    project.write("k8scdk.yaml", f"name: {live.name}\nenvironments: {{dev: {{}}, prod: {{}}}}")
    project.cli("apply", "-e", "prod", "--yes", env=live.env)

    def removed(*flags):
        done = project.cli("diff", "--cluster", "-e", "prod", *flags, status=1, env=live.env)
        return [line.removeprefix(f"- removed ConfigMap default/{live.name}-") for line in outline(done)]

    settings = project.read("k8scdk.yaml")
    for objects in ([kept, written], [kept]):
        write_app(project, objects)
        project.write("k8scdk.yaml", settings)
        if written in objects:
            project.cli("synth", "-e", "prod")
    assert removed() == ["1 (v1)", "2 (v1)"]
    (project.path / "dist").rename(project.path / "earlier")
    project.cli("synth", "-e", "prod")
    assert removed() == ["1 (v1)"]
    assert removed("--deployed", "earlier/prod") == ["1 (v1)", "2 (v1)"]


def test_objects_whose_namespace_or_crd_does_not_exist_yet(live):
    objects = [
        thing("Namespace", "diff-new"),
        config("a", "diff-new"),
        crd("diff.example.com"),
        thing("Widget", "a", "diff.example.com/v1"),
        thing("ConfigMap", "", metadata={"generateName": "diff-"}),
    ]
    done = live.diff(objects, status=1)
    assert outline(done) == [
        "+ added Namespace diff-new (v1)",
        "+ added ConfigMap diff-new/a (v1)",
        "+ added CustomResourceDefinition widgets.diff.example.com (apiextensions.k8s.io/v1)",
        "+ added Widget default/a (diff.example.com/v1)",
        "+ added ConfigMap default/diff-* (v1)",
    ]
    assert done.stderr.splitlines() == [
        "warning: checked only offline, since the namespace does not exist yet: ConfigMap diff-new/a (v1)",
        "warning: checked only offline, since the cluster does not serve that kind and version yet:"
        " Widget default/a (diff.example.com/v1)",
        "5 added",
    ]
    assert live.kubectl("get namespace diff-new --ignore-not-found") == ""


@pytest.mark.parametrize("command", ["apply", "create"])
def test_refusals_are_marked_at_their_lines_and_the_rest_is_shown(command, live):
    name = f"refused-{command}"
    live.kubectl(command, thing("Secret", name, stringData={"a": "hunter1"}), deployment(name), config(name))
    secret = thing("Secret", name, stringData={"a": "hunter2", "pin": 31337000.5})
    # So many objects of a kind are read by one list.
    many = [config(f"{name}-{number}") for number in range(60)]
    done = live.diff([secret, deployment(name, label="c"), config(name, a="2"), *many, config(name, "x y")], status=2)
    refusals = [line.split(": ", 2)[1:] for line in outline(done) if line.startswith("!   refused")]
    assert [place for place, _ in refusals] == ["objects.yaml:1", "objects.yaml:3", "objects.yaml:127"]
    assert "field is immutable" in refusals[1][1]
    assert '    data.a\n-     "1"\n+     "2"\n' in done.stdout
    assert done.stderr.endswith("61 added, 3 changed (3 refused)\n")
    assert [
        word for word in ("hunter", "aHVudGVy", "31337") if word in (done.stdout + done.stderr).replace(".", "")
    ] == []


def test_what_someone_writes_during_the_comparison_is_not_our_change(live):
    live.kubectl("apply --server-side", config(live.name))
    live.before(lambda request: request.is_dry, lambda: live.kubectl(f"label configmap {live.name} x=y"))
    assert live.diff([config(live.name)]).stdout == ""
    assert live.get(f"configmap {live.name}")["metadata"]["labels"] == {"x": "y"}


def test_a_refused_object_shows_only_the_removals_that_the_app_makes(live):
    live.use_namespace()

    def database(size, **container):
        claim = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": size}}}
        templates = {"replicas": 0, "volumeClaimTemplates": [{"metadata": {"name": "data"}, "spec": claim}]}
        return thing("StatefulSet", "db", "apps/v1", spec=deployment("db", **container)["spec"] | templates)

    live.apply([database("2Gi", workingDir="/x")])
    sidecar = {"spec": {"template": {"spec": {"containers": [{"name": "injected", "image": "proxy:1"}]}}}}
    live.patch(f"statefulset db -n {live.name}", sidecar, "--field-manager=injector")
    for done in (live.apply([database("1Gi")], status=1), live.diff([database("1Gi")], "--summary", status=2)):
        assert [line.split()[1] for line in done.stdout.splitlines() if line.startswith("-")] == ["/x", "2Gi"]
