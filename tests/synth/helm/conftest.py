import subprocess

import pytest

from k8scdk import App
from k8scdk.base.yaml.reader import read_documents
from k8scdk.base.yaml.writer import dump_document
from support import need_helm


@pytest.fixture
def app(project, monkeypatch):
    """An app whose settings have it write the chart dist/."""
    project.write("k8scdk.yaml", "synthConfig: {format: helm, chartName: shop, chartVersion: 1.0.0}")
    monkeypatch.chdir(project.path)
    return App()


class HelmProgram:
    def __init__(self, project, major):
        self._project, self._path = project, need_helm(major)

    def run(self, *arguments, status=0):
        command = [self._path, *arguments, "./dist", "--kubeconfig", "/dev/null"]
        done = subprocess.run(command, cwd=self._project.path, capture_output=True)
        assert done.returncode == status, (done.stdout + done.stderr).decode()
        return done

    def template(self, *flags, values=None, namespace="shop"):
        """Return the manifests by kind and name."""
        self._project.write("given.yaml", dump_document(values or {}))
        text = self.run("template", "-n", namespace, "-f", "given.yaml", *flags).stdout
        return {
            f"{one.value['kind']}/{one.value['metadata']['name']}": one.value for one in read_documents(text, "helm")
        }

    def refusal(self, *flags):
        return self.run("template", *flags, status=1).stderr.decode()


@pytest.fixture(params=[3, 4], ids="helm{}".format)
def helm(project, request):
    return HelmProgram(project, request.param)
