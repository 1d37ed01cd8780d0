"""mypy and pyright each run once, over an app and every module that is generated here."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from k8scdk.kube.schema.read.files import read_kinds
from k8scdk_codegen.generate import render_helm_module, render_module
from support import DATA, ROOT, SHARED

APP = (DATA / "codegen" / "typed_app.py.txt").read_text("utf-8")
WRONG = {number for number, line in enumerate(APP.splitlines(), 1) if line.endswith("# wrong")}

REAL_APP = """
from k8scdk import k8s
from real_argo_rollouts import RolloutSpec, RolloutSpecTemplateSpec
from real_prometheus_operator import PrometheusSpec

containers = [k8s.Container(name="web")]
volumes = [k8s.Volume(name="data")]
RolloutSpec(selector=k8s.LabelSelector(), template=k8s.PodTemplateSpec(spec=k8s.PodSpec(containers=containers)))
RolloutSpecTemplateSpec(containers=containers, init_containers=containers, volumes=volumes, affinity=k8s.Affinity())
PrometheusSpec(containers=containers, volumes=volumes, resources=k8s.ResourceRequirements())
PrometheusSpec(tolerations=[k8s.Toleration()], security_context=k8s.PodSecurityContext())
"""


def run_mypy(folder):
    (folder / "mypy.ini").write_text(f"[mypy]\nmypy_path = {ROOT}\nfollow_imports = silent\n")
    command = [sys.executable, "-m", "mypy", "--strict", "."]
    output = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8").stdout
    return [(file, int(line), text) for file, line, text in re.findall(r"^(.+?):(\d+): error: (.*)", output, re.M)]


def run_pyright(folder):
    (folder / "pyrightconfig.json").write_text(json.dumps({"extraPaths": [str(ROOT)]}))
    command = [sys.executable, "-m", "pyright", "--outputjson", "--pythonpath", sys.executable]
    report = json.loads(subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8").stdout)
    return [
        (Path(one["file"]).relative_to(folder).as_posix(), one["range"]["start"]["line"] + 1, one["message"])
        for one in report["generalDiagnostics"]
    ]


@pytest.fixture(scope="module")
def folder(workshop):
    sources = {"awkward": DATA / "codegen" / "awkward-crds.yaml"}
    sources |= {f"real_{path.name}": path for path in SHARED.glob("crds/*")}
    sources |= {f"real_{path.parent.name}": path for path in SHARED.glob("cases/field-reports/crd-*/crd.yaml")}
    for name, path in sources.items():
        workshop.write(render_module(workshop.joined(read_kinds(path))), name=name.replace("-", "_"))
    schema = {"properties": {"replicas": {"type": "integer"}, "mode": {"type": ["string", "boolean"]}}}
    workshop.write(
        render_helm_module(name="demo", chart="demo", repo=None, version="1", values_schema=schema), name="chart"
    )
    if SHARED.is_dir():
        (workshop.folder / "real_app.py").write_text(REAL_APP, "utf-8")
    (workshop.folder / "app.py").write_text(APP, "utf-8")
    return workshop.folder


@pytest.fixture(scope="module", params=[run_mypy, run_pyright], ids=["mypy", "pyright"])
def findings(request, folder):
    return request.param(folder)


def test_the_mistakes_in_an_app_are_flagged_and_nothing_else(findings):
    own = [finding for finding in findings if not finding[0].startswith("real_")]
    assert [finding for finding in own if finding[0] != "app.py" or finding[1] not in WRONG] == []
    assert {line for _, line, _ in own} == WRONG


def test_the_bindings_of_real_crds_pass(shared, folder, findings):
    assert len(list(folder.glob("real_*"))) >= 16
    assert [finding for finding in findings if finding[0].startswith("real_")] == []
