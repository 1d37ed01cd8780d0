import pytest

from k8scdk import ApiObject, App, Chart, HelmValues, Include, K8sCdkError, K8sCdkWarning
from k8scdk.synth import host
from support import ROOT

CRD = (ROOT / "examples/shop/crd.yaml").read_text()
FILE = "CustomResourceDefinition.caches.shop.example.com.k8s.yaml"

pytestmark = pytest.mark.usefixtures("app")


def release(project, version, crd=CRD, *, used=False):
    project.write("k8scdk.yaml", f"synthConfig: {{format: helm, chartName: shop, chartVersion: {version}.0.0}}")
    host._hosts.clear()  # Each release is a run of its own, which may replace the files of the last.
    chart = Chart(app := App(), "shop")
    if crd:
        Include(chart, "crd", url=str(project.write("crd.yaml", crd)))
    if used:
        ApiObject(chart, "a", api_version="shop.example.com/v1", kind="Cache", spec={"memory": "1Gi"})
    return app


def test_a_crd_that_nothing_needs_first_is_upgraded_and_kept(project, helm):
    release(project, 1).synth()
    app = release(project, 2, CRD.replace("shards", "parts"))
    HelmValues(app).add_switch("crds", app)
    app.synth()
    [crd] = helm.template().values()
    assert ("parts" in str(crd), crd["metadata"]["annotations"]) == (True, {"helm.sh/resource-policy": "keep"})
    assert helm.template("--set", "crds=false") == {}


@pytest.mark.parametrize(("before", "was_used"), [(CRD, True), (CRD, False), (None, False)])
def test_a_crd_that_helm_would_pass_over_stops_the_chart(project, before, was_used):
    release(project, 1, before, used=was_used).synth()
    files = project.files("dist")
    with pytest.raises(K8sCdkError, match=f"caches.shop.example.com {'has changed' if before else 'is new'}"):
        release(project, 2, CRD.replace("shards", "parts"), used=True).synth()
    assert project.files("dist") == files


def test_an_unchanged_crd_may_move(project):
    release(project, 1).synth()
    for version in (2, 3):
        release(project, version, used=True).synth()
        assert [name for name in project.files("dist") if FILE in name] == [f"crds/{FILE}"]
    with pytest.warns(K8sCdkWarning, match="--take-ownership"):
        release(project, 4).synth()


def test_a_change_can_be_accepted(project):
    release(project, 1, used=True)
    program = "Include(c, 'crd', url='crd.yaml')\nApiObject(c, 'a', api_version='shop.example.com/v1', kind='Cache')"
    project.write("app.py", f"from k8scdk import *\nc = Chart(app := App(), 'shop')\n{program}\napp.synth()")
    project.cli("synth")
    project.write("crd.yaml", CRD.replace("shards", "parts"))
    project.cli("synth", "--accept-crd-changes")
    assert "parts" in project.read(f"dist/crds/{FILE}")


def test_a_crd_in_crds_takes_no_value(project):
    app = release(project, 1, used=True)
    HelmValues(app).add_switch("all", app)
    with pytest.raises(K8sCdkError, match="where helm takes no values"):
        app.synth()
