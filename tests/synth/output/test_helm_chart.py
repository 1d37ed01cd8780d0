import subprocess

import pytest

from k8scdk import App, Chart, K8sCdkError, YamlOutputType
from k8scdk.synth.output.helm_chart import HelmChart, chart_files, dump_for_helm
from k8scdk.synth.output.layout import RenderedObject, dumped
from support import need_helm

on_both = pytest.mark.parametrize("major", [3, 4], ids="helm{}".format)


def files_of(sizes, version="1.0.0"):
    """Return a chart with a ConfigMap of each size."""
    chart = Chart(App(), "shop")
    manifests = [
        {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": f"m{index}"}, "data": {"a": "x" * size}}
        for index, size in enumerate(sizes)
    ]
    documents = [dumped(RenderedObject(manifest, chart), dump_for_helm) for manifest in manifests]
    layout = YamlOutputType.FILE_PER_APP
    return chart_files([(chart, documents)], layout, numbered=False, chart=HelmChart("shop", version))


def helm(major, project, files, *arguments):
    for name, text in files.items():
        project.write(f"shop/{name}", text)
    return subprocess.run([need_helm(major), *arguments, "./shop"], cwd=project.path, capture_output=True, text=True)


@on_both
def test_a_large_template_is_written_in_parts(project, major):
    files = files_of([900_000] * 6)
    assert [name for name in files if "/" in name] == ["templates/app+01.k8s.yaml", "templates/app+02.k8s.yaml"]
    done = helm(major, project, files, "template")
    assert [line for line in done.stdout.splitlines() if "name:" in line] == [f"  name: m{n}" for n in range(6)]


def test_an_object_that_no_file_can_hold():
    with pytest.raises(K8sCdkError, match=r"test_helm_chart\.py:\d+: shop: this ConfigMap is over the 5 MiB"):
        files_of([5 << 20])


@on_both
@pytest.mark.parametrize("version", ["1.0.0-0.01a+01", "1.0.0-01", "1.0.0-a..b", "1.0.0+b.", f"{2**64}.0.0"])
def test_versions_are_judged_as_helm_judges_them(project, major, version):
    is_taken = helm(major, project, files_of([1], version), "lint", "--strict").returncode == 0
    assert (HelmChart("shop", version).problem() is None) == is_taken


def test_a_name_that_no_file_can_have():
    assert "shorten" in HelmChart("a" * 250, "1.0.0").problem()
