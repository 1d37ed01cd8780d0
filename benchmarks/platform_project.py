"""Time k8scdk on a platform project, against `helm template` of its releases, one after another.

    python benchmarks/platform_project.py --crds FOLDER [--runs 5]

The project is generated: nine local charts with 12 MB of output, most of it CRDs; imported bindings; 40 services in
k8scdk.plus with three custom resources each; rules for the whole app; three environments. FOLDER has each project's
CRDs in a folder of its own, named as in CHARTS. It needs helm on PATH, and two idle cores. Each run starts with an
empty cache, and each figure is the median of the runs.
"""

from __future__ import annotations

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple


class Shape(NamedTuple):
    """What one generated chart holds."""

    workloads: int
    crd_source: str = ""
    crd_folder: str = "templates"
    dashboards: int = 0
    differs_by_environment: bool = True


ENVIRONMENTS = {"dev": 1, "staging": 2, "prod": 3}
"""Each one's number of replicas."""

CHARTS = {
    "monitoring": Shape(18, "prometheus-operator", "crds", dashboards=28),
    "delivery": Shape(11, "argo-rollouts"),
    "certificates": Shape(9, "cert-manager", differs_by_environment=False),
    "secrets": Shape(4, "cert-manager"),
    "gateway": Shape(1, "gateway-api", "crds"),
    "backups": Shape(2, "velero", differs_by_environment=False),
    "ingress": Shape(4),
    "adapter": Shape(2, differs_by_environment=False),
    "prober": Shape(1, differs_by_environment=False),
}
OWN_OBJECTS = 40 * 7
HELPERS = """{{- define "labels" -}}
app.kubernetes.io/instance: {{ .Release.Name }}
app.kubernetes.io/version: {{ .Chart.Version | quote }}
helm.sh/chart: {{ printf "%s-%s" .Chart.Name .Chart.Version | trunc 63 }}
{{- end }}
{{- define "password" }}{{ .Values.password | default (randAlphaNum 16) }}{{ end }}"""
HEAD = """---
apiVersion: %s
kind: %s
metadata:
  name: {{ .Release.Name }}-PART
  labels: {{- include "labels" . | nindent 4 }}
"""
WORKLOAD = (
    f"""{HEAD % ("v1", "ServiceAccount")}{HEAD % ("v1", "ConfigMap")}data:
  settings.yaml: {{{{ toYaml .Values.PART.settings | quote }}}}
{HEAD % ("rbac.authorization.k8s.io/v1", "Role")}rules:
{{{{- range list "pods" "services" "endpoints" "configmaps" "events" }}}}
- {{apiGroups: [""], resources: [{{{{ . }}}}], verbs: [get, list, watch]}}
{{{{- end }}}}
{HEAD % ("v1", "Service")}spec: {{selector: {{app: PART}}, ports: [{{name: http, port: 80, targetPort: 8080}}]}}
{HEAD % ("apps/v1", "Deployment")}"""
    + """spec:
  replicas: {{ .Values.replicas }}
  selector: {matchLabels: {app: PART}}
  template:
    metadata: {labels: {app: PART}}
    spec:
      serviceAccountName: {{ .Release.Name }}-PART
      volumes: [{name: settings, configMap: {name: {{ .Release.Name }}-PART}}]
      containers:
      - name: main
        image: {{ tpl .Values.PART.image . }}
        ports: [{containerPort: 8080}]
        resources: {{- toYaml .Values.PART.resources | nindent 10 }}
"""
)
APP = """import json
from k8scdk import App, Chart, Helm, Overlay, plus
from imports.com.coreos.monitoring import ServiceMonitor
from imports.io.cert_manager import Certificate
from imports.io.k8s.networking.gateway import HttpRoute

TAGS = {"svc-0": "before-the-edit"}
app = App()
rules = Overlay(app, final=True)
rules.set_registry("mirror.example.com")
rules.add_container_patch({"securityContext": {"allowPrivilegeEscalation": False}})
rules.add_transform(lambda manifest: manifest["metadata"].setdefault("labels", {}).update(org="example"))
rules.restart_on_config_change()
environment = app.node.get_context("environment")
with open("releases.json") as file:
    for name, values in json.load(file)[environment].items():
        Helm(Chart(app, name, namespace=name), "release", chart=f"./charts/{name}", release_name=name, values=values)
teams = [Chart(app, f"team-{n}", namespace=f"team-{n}") for n in range(5)]
for index in range(40):
    team, name = teams[index % 5], f"svc-{index}"
    hosts = [f"{name}.{environment}.example.com"]
    config = plus.ConfigMap(team, f"{name}-config", data={"ENVIRONMENT": environment})
    web = plus.Deployment(team, name)
    web.add_container(image=f"shop/{name}:{TAGS.get(name, '1.0')}", port_number=8080,
                      env_from=[plus.Env.from_config_map(config)], readiness=plus.Probe.from_http_get("/ready"))
    service = web.expose_via_service(ports=[plus.ServicePort(name="http", port=80, target_port=8080)])
    plus.HorizontalPodAutoscaler(team, f"{name}-scaler", target=web, max_replicas=10)
    Certificate(team, f"{name}-tls", spec={"secretName": name, "dnsNames": hosts, "issuerRef": {"name": "main"}})
    ServiceMonitor(team, f"{name}-metrics", spec={"selector": {}, "endpoints": [{"port": "http", "interval": "30s"}]})
    routes = [{"matches": [{"path": {"value": path}}], "backendRefs": [{"name": service.name, "port": 80}]}
              for path in ("/", "/api")]
    HttpRoute(team, f"{name}-route", spec={"parentRefs": [{"name": "edge"}], "hostnames": hosts, "rules": routes})
app.synth()
"""


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def write_chart(folder: Path, shape: Shape, crds: Path) -> None:
    write(folder / "Chart.yaml", f"apiVersion: v2\nname: {folder.name}\nversion: 1.0.0\n")
    write(folder / "templates/_helpers.tpl", HELPERS)
    values = "replicas: 1\n"
    for part in (f"part{n}" for n in range(shape.workloads)):
        write(folder / f"templates/{part}.yaml", WORKLOAD.replace("PART", part))
        values += f"{part}:\n  image: vendor/{part}:{{{{ .Chart.Version }}}}\n"
        values += "  resources: {requests: {cpu: 100m, memory: 128Mi}}\n  settings:\n"
        values += "".join(f"    # Setting {n}: {'what it is for, ' * 6}\n    option{n}: {n}\n" for n in range(90))
    write(folder / "values.yaml", values)
    for n in range(shape.dashboards):
        panels = json.dumps([{"id": one, "expr": f"sum(rate(metric_{n}_{one}[5m]))"} for one in range(350)])
        head = (HEAD % ("v1", "ConfigMap")).replace("PART", f"dashboard-{n}")
        write(folder / f"templates/dashboard-{n}.yaml", f"{head}data:\n  panels.json: |-\n    {panels}\n")
    for file in sorted((crds / shape.crd_source).glob("*.yaml")) if shape.crd_source else ():
        text = file.read_text("utf-8")
        if folder.name == "secrets":  # A second operator of the same size, in a group of its own.
            text = text.replace("cert-manager.io", "secrets.example.com")
        is_template = shape.crd_folder == "templates"
        write(folder / shape.crd_folder / file.name, text.replace("{{", '{{ "{{" }}') if is_template else text)


def releases_of(environment: str) -> dict[str, dict[str, int]]:
    """Return each release's values."""
    replicas = ENVIRONMENTS[environment]
    return {name: {"replicas": replicas if shape.differs_by_environment else 1} for name, shape in CHARTS.items()}


def write_project(root: Path, crds: Path) -> None:
    for name, shape in CHARTS.items():
        write_chart(root / "charts" / name, shape, crds)
    write(root / "releases.json", json.dumps({name: releases_of(name) for name in ENVIRONMENTS}))
    write(root / "app.py", APP)
    listed = "".join(f"  {name}: {{}}\n" for name in ENVIRONMENTS)
    write(root / "k8scdk.yaml", f'name: platform\nkubeVersion: "1.34"\nenvironments:\n{listed}')
    for pattern in ("*/*_servicemonitors.yaml", "*/*_certificates.yaml", "*/*_httproutes.yaml"):
        file = next(crds.glob(pattern))
        write(root / "crds" / file.name, file.read_text("utf-8"))


def run(root: Path, *words: str, stdin: str = "") -> tuple[float, str]:
    """Run a program, and return its wall time and output."""
    variables = {"XDG_CACHE_HOME": f"{root}/.cache", "KUBECONFIG": os.devnull, "PYTHONDONTWRITEBYTECODE": ""}
    start = time.perf_counter()
    done = subprocess.run(words, cwd=root, env=os.environ | variables, input=stdin, capture_output=True, text=True)
    seconds = time.perf_counter() - start
    if done.returncode:
        sys.exit(f"{' '.join(words)} exited with {done.returncode}:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return seconds, done.stdout


def k8scdk(root: Path, *words: str) -> float:
    return run(root, sys.executable, "-m", "k8scdk", *words)[0]


def helm(root: Path, environment: str) -> tuple[float, int]:
    """Return the time to render one environment's releases in turn, and how many objects they hold."""
    flags = ("--include-crds", "--kube-version=1.34.0", "--values=-")
    results = [
        run(root, "helm", "template", name, f"charts/{name}", f"--namespace={name}", *flags, stdin=json.dumps(values))
        for name, values in releases_of(environment).items()
    ]
    return sum(seconds for seconds, _ in results), sum(output.count("\nkind: ") for _, output in results)


def written(root: Path, environment: str) -> str:
    return "".join(file.read_text("utf-8") for file in sorted((root / "dist" / environment).glob("*.yaml")))


def measure(root: Path) -> dict[str, tuple[float, float]]:
    """Return each job's seconds, and those of helm for the same environments."""
    k8scdk(root, "import", "crds")
    by_helm = {environment: helm(root, environment) for environment in ENVIRONMENTS}
    helm_all = sum(seconds for seconds, _ in by_helm.values())
    helm_one = helm_all / len(ENVIRONMENTS)
    first = k8scdk(root, "synth")
    for environment, (_, objects) in by_helm.items():
        assert written(root, environment).count("\nkind: ") == objects + OWN_OBJECTS, f"{environment} lacks objects"
    before = written(root, "dev")
    write(root / "app.py", APP.replace("before-the-edit", "after-the-edit"))
    edit = k8scdk(root, "synth", "-e", "dev")
    assert written(root, "dev") == before.replace("before-the-edit", "after-the-edit") != before, "stale output"
    return {
        "first synth of three environments": (first, helm_all),
        "synth after an edit": (edit, helm_one),
        "first validate": (k8scdk(root, "validate", "-e", "dev"), helm_one),
        "validate again": (k8scdk(root, "validate", "-e", "dev"), helm_one),
        "diff": (k8scdk(root, "diff", "-e", "dev"), helm_one),
        "synth --no-cache": (k8scdk(root, "synth", "-e", "dev", "--no-cache"), helm_one),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--crds", type=Path, required=True, metavar="FOLDER")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    runs = []
    for _ in range(options.runs):
        with tempfile.TemporaryDirectory() as folder:
            write_project(Path(folder), options.crds)
            runs.append(measure(Path(folder)))
    for job in runs[0]:
        own, peer = (statistics.median(times[job][side] for times in runs) for side in (0, 1))
        ratio = statistics.median(times[job][0] / times[job][1] for times in runs)
        print(f"{job:34} k8scdk {own:6.2f} s   helm {peer:6.2f} s   ratio {ratio:.2f}")


if __name__ == "__main__":
    main()
