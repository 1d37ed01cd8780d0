"""The example that ships as a chart, installed and upgraded by the real helm."""

import shutil
import subprocess

import pytest

from support import ROOT, need_helm

CRD = (ROOT / "examples/shop/crd.yaml").read_text()


@pytest.mark.parametrize("major", [3, 4], ids="helm{}".format)
def test_the_example_installs_and_upgrades(project, live, major):
    shutil.copytree(ROOT / "examples/chart", project.path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("dist"))
    program = "from k8scdk import Include\nInclude(chart, 'crd', url='crd.yaml')\napp.synth()"
    project.write("app.py", project.read("app.py").replace("app.synth()", program))
    namespace, group = live.use_namespace(), f"chart{major}.example.com"

    def helm(*arguments):
        command = [need_helm(major), *arguments, "-n", namespace, "--kubeconfig", live.env["KUBECONFIG"]]
        done = subprocess.run(command, cwd=project.path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    def release(version, field, *flags):
        project.write("crd.yaml", CRD.replace("shop.example.com", group).replace("shards", field))
        project.cli("synth", "--chart-version", version)
        helm("upgrade", "--install", "notes", "./dist", "--wait", "--timeout", "2m", *flags)
        return live.get(f"deployment web -n {namespace}")

    first = release("1.0.0", "shards", "--set", "replicas=1,image.tag=20240101")
    [binding] = live.get(f"rolebindings -n {namespace}")["items"]
    assert (first["status"]["readyReplicas"], binding["subjects"][0]["namespace"]) == (1, namespace)
    assert live.names("ingresses", namespace)

    second = release("1.1.0", "parts", "--reuse-values", "--set", "greeting=Hi,ingress.enabled=false")
    before, after = (deployment["spec"]["template"] for deployment in (first, second))
    assert after["spec"]["containers"][0]["image"] == "example.com/notes/web:20240101"
    assert after["metadata"]["annotations"] != before["metadata"]["annotations"]
    assert live.get(f"configmap settings -n {namespace}")["data"] == {"GREETING": "Hi"}
    assert not live.names("ingresses", namespace)

    helm("uninstall", "notes")
    assert "parts" in str(live.get(f"crd caches.{group}")["spec"])
