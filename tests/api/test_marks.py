import pytest

from k8scdk import Chart, Construct, Overlay, Testing, k8s, plus
from k8scdk.errors import PatchError

OPTIONS = "argocd.argoproj.io/sync-options"
WAVE = "argocd.argoproj.io/sync-wave"
MARKS = {
    "keep": {
        "k8scdk/keep": "true",
        "helm.sh/resource-policy": "keep",
        OPTIONS: "Prune=false,Delete=false",
        "kustomize.toolkit.fluxcd.io/prune": "disabled",
    },
    "skip_wait": {"k8scdk/skip-wait": "true"},
    "replace_on_change": {"k8scdk/replace-on-change": "true", "kustomize.toolkit.fluxcd.io/force": "enabled"},
}


def annotations(chart):
    return [manifest["metadata"].get("annotations") for manifest in Testing.synth(chart)]


@pytest.mark.parametrize("rule", MARKS)
@pytest.mark.parametrize("kind", [k8s.KubeConfigMap, plus.ConfigMap])
def test_a_rule_marks_its_one_object(rule, kind):
    chart = Testing.chart()
    getattr(Overlay(kind(chart, "marked")), rule)()
    kind(chart, "other")
    assert annotations(chart) == [MARKS[rule], None]


def test_keep_leaves_other_sync_options():
    chart = Testing.chart()
    k8s.KubeConfigMap(chart, "one", metadata={"annotations": {OPTIONS: "ServerSideApply=true, Prune=confirm"}})
    Overlay(chart).keep()
    Overlay(chart).keep()
    assert annotations(chart)[0][OPTIONS] == "ServerSideApply=true,Prune=false,Delete=false"


def waves(app):
    manifests = [manifest for chart in app.charts for manifest in chart.to_json()]
    return {one["metadata"]["name"]: one["metadata"].get("annotations", {}).get(WAVE) for one in manifests}


def config(scope, name, **annotations):
    return k8s.KubeConfigMap(scope, name, metadata={"name": name, "annotations": annotations})


def test_sync_waves_follow_dependencies_of_objects_constructs_and_charts():
    app = Testing.app()
    Overlay(app).add_sync_waves()
    shop, base = Chart(app, "shop"), Chart(app, "base")
    shop.add_dependency(base)
    config(base, "operator")
    group, migrate = Construct(shop, "group"), config(shop, "migrate")
    group.node.add_dependency(migrate)
    config(group, "web")
    config(shop, "hook", **{"helm.sh/hook": "pre-install"})
    k8s.KubeNamespace(shop, "namespace", metadata={"name": "namespace"})
    assert waves(app) == {"operator": "0", "migrate": "1", "web": "2", "namespace": "0", "hook": None}
    config(shop, "late").add_dependency(group)
    assert waves(app)["late"] == "3"


@pytest.mark.parametrize(("first", "second", "fits"), [("-5", "7", True), ("1", "7", False), ("0", "soon", False)])
def test_an_own_sync_wave_stays_unless_it_could_break_the_order(first, second, fits):
    app = Testing.app()
    chart = Chart(app, "shop")
    config(chart, "second", **{WAVE: second}).add_dependency(config(chart, "first", **{WAVE: first}))
    config(chart, "free", **{WAVE: "9"})
    Overlay(app).add_sync_waves()
    if fits:
        assert waves(app) == {"first": first, "second": second, "free": "9"}
    else:
        with pytest.raises(PatchError, match="the app's dependencies need"):
            waves(app)
