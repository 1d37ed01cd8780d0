"""Small manifests, and a project that holds them."""

import json
import time

RBAC = "rbac.authorization.k8s.io/v1"
APP = """
from k8scdk import App, Chart, Include

app = App()
Include(Chart(app, "shop"), "all", url="objects.yaml")
app.synth()
"""


def thing(kind, name, api_version="v1", namespace=None, **fields):
    metadata = {"name": name} | ({"namespace": namespace} if namespace else {})
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata} | fields


def config(name, namespace=None, **data):
    return thing("ConfigMap", name, namespace=namespace, data=data or {"a": "1"})


def deployment(name, namespace=None, label="b", **container):
    pod = {"containers": [{"name": "web", "image": "web:1", **container}]}
    spec = {"selector": {"matchLabels": {"a": label}}, "template": {"metadata": {"labels": {"a": label}}, "spec": pod}}
    return thing("Deployment", name, "apps/v1", namespace, spec=spec)


def job(name, image="work:1", **spec):
    pod = {"restartPolicy": "Never", "containers": [{"name": "main", "image": image}]}
    return thing("Job", name, "batch/v1", spec={"backoffLimit": 0, "template": {"spec": pod}, **spec})


def service(name, namespace=None, node_port=None):
    port = {"port": 80} | ({"nodePort": node_port} if node_port else {})
    spec = {"type": "NodePort" if node_port else "ClusterIP", "selector": {"a": "b"}, "ports": [port]}
    return thing("Service", name, namespace=namespace, spec=spec)


def crd(group, **spec_fields):
    """Return the CRD of a kind Widget."""
    fields = {"spec": {"type": "object", "properties": spec_fields}, "status": {"type": "string"}}
    schema = {"openAPIV3Schema": {"type": "object", "properties": fields}}
    spec = {
        "group": group,
        "scope": "Namespaced",
        "names": {"kind": "Widget", "plural": "widgets"},
        "versions": [{"name": "v1", "served": True, "storage": True, "schema": schema}],
    }
    return thing("CustomResourceDefinition", f"widgets.{group}", "apiextensions.k8s.io/v1", spec=spec)


def role(name, namespace, user, **rules):
    """Return a RoleBinding, and then its Role. `rules` has the verbs of each resource."""
    groups = ["", "rbac.authorization.k8s.io"]
    allowed = [{"apiGroups": groups, "resources": [key], "verbs": verbs.split()} for key, verbs in rules.items()]
    reference = {"apiGroup": groups[1], "kind": "Role", "name": name}
    subjects = [{"apiGroup": groups[1], "kind": "User", "name": user}]
    return [
        thing("RoleBinding", name, RBAC, namespace, roleRef=reference, subjects=subjects),
        thing("Role", name, RBAC, namespace, rules=allowed),
    ]


def stream(objects):
    """Return YAML in which object N is on line 2N - 1."""
    return "\n---\n".join(map(json.dumps, objects)) + "\n"


def write_app(project, objects, name="shop"):
    project.write("app.py", APP)
    project.write("k8scdk.yaml", f"name: {name}\n" if name else "output: dist\n")
    project.write("objects.yaml", stream(objects))


def outline(done):
    """Return a plan's headings and notes."""
    headings = ("+ added", "~ changed", "- removed", "!")
    return [line for line in done.stdout.splitlines() if line.startswith(headings)]


def eventually(holds):
    """Wait for a controller."""
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.2)
