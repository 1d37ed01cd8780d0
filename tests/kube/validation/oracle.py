"""The real server's answers, over one connection, and small CRDs to ask it about."""

import http.client
import json
import ssl
import time

import yaml

from k8scdk import Schemas, validate
from k8scdk.kube.schema.read.crd import read_crd

CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"


def crd(spec=None, *, root=None, name="Widget", **version):
    """Return a CRD whose `spec` field, or whose root, has a schema."""
    schema = root if root is not None else {"type": "object", "properties": {"spec": spec}}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{name.lower()}s.verdicts.example.com"},
        "spec": {
            "group": "verdicts.example.com",
            "scope": "Namespaced",
            "names": {"kind": name, "plural": f"{name.lower()}s"},
            "versions": [
                {"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": schema}, **version}
            ],
        },
    }


def resource(name="Widget", **fields):
    return {"apiVersion": "verdicts.example.com/v1", "kind": name, "metadata": {"name": "one"}, **fields}


class Oracle:
    def __init__(self, kubeconfig):
        config = json.loads(kubeconfig.read_text())
        cluster = config["clusters"][0]["cluster"]
        context = ssl.create_default_context(cafile=cluster["certificate-authority"])
        self.connection = http.client.HTTPSConnection(cluster["server"].removeprefix("https://"), context=context)
        token = config["users"][0]["user"]["token"]
        self.headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        self.warnings = []
        """Those of the last reply."""

    def send(self, method, url, body=None):
        self.connection.request(method, url, body and json.dumps(body).encode(), self.headers)
        try:
            response = self.connection.getresponse()
        except http.client.RemoteDisconnected:
            # A few malformed CRDs make the server's handler panic.
            return 500, {}
        text = response.read()
        self.warnings = response.headers.get_all("Warning", [])
        return response.status, json.loads(text) if text.startswith(b"{") else {"message": text.decode()}

    def version(self):
        return self.send("GET", "/version")[1]["gitVersion"]

    def create(self, manifest, facts, strict=True):
        """Return the status and the reply of a dry run."""
        namespace = "/namespaces/default" if facts.namespaced else ""
        url = f"/{'apis' if facts.group else 'api'}/{facts.api_version}{namespace}/{facts.plural}"
        return self.send("POST", f"{url}?dryRun=All&fieldValidation={'Strict' if strict else 'Ignore'}", manifest)

    def try_crd(self, definition):
        return self.send("POST", f"{CRDS}?dryRun=All&fieldValidation=Strict", definition)

    def install(self, definition):
        status, reply = self.send("POST", CRDS, definition)
        assert status == 201, reply
        spec, deadline = definition["spec"], time.monotonic() + 60
        while (
            self.send("GET", f"/apis/{spec['group']}/{spec['versions'][0]['name']}/{spec['names']['plural']}")[0] != 200
        ):
            assert time.monotonic() < deadline, "the CRD was not served"
            time.sleep(0.02)

    def remove(self, definition):
        self.send("DELETE", f"{CRDS}/{definition['metadata']['name']}")


def schemas_of(definition):
    return Schemas([read_crd(definition)])


def errors(manifest, schemas=None):
    return [str(issue) for issue in validate(manifest, schemas) if issue.severity == "error"]


def load(text):
    """Read YAML as a test writes it, with `x-` for `x-kubernetes-`."""
    return yaml.safe_load(text.replace(" x-", " x-kubernetes-").replace("{x-", "{x-kubernetes-"))
