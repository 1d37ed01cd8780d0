import inspect
import json
from pathlib import Path

import pytest

import k8scdk
from k8scdk import k8s
from k8scdk.errors import K8sCdkError
from k8scdk.schema import stored
from k8scdk_codegen import bundle
from k8scdk_codegen.plan import bundle_plan
from support import DATA


def test_the_files_are_what_the_generator_writes():
    files = bundle.bundle_files(stored.bundled())
    stale = [name for name, text in files.items() if Path(k8s.__file__).with_name(name).read_text("utf-8") != text]
    assert stale == [], "run `python -m k8scdk_codegen.bundle`"


def test_the_schemas_are_those_of_the_openapi_document(shared):
    document = json.loads((shared / "openapi" / f"kubernetes-{bundle.KUBERNETES}.json").read_bytes())
    assert Path(stored.BUNDLE_PATH).read_text("utf-8") == stored.dumps(bundle.read_facts(document))


def test_the_command_keeps_facts_of_stable_apis_only(project):
    def kind(version):
        fields = {
            "metadata": {"$ref": f"#/definitions/{meta}"},
            "description": {"type": "string", "description": "Prose"},
        }
        gvk = [{"group": "apps", "version": version, "kind": "Box"}]
        return {"description": "Prose", "properties": fields, "x-kubernetes-group-version-kind": gvk}

    meta = "io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"
    definitions = {f"io.k8s.api.apps.{version}.Box": kind(version) for version in ("v1", "v1beta1")}
    definitions[meta] = {"properties": {"name": {"type": "string"}}}
    project.write("api.json", json.dumps({"info": {"version": f"v{bundle.KUBERNETES}.0"}, "definitions": definitions}))
    project.python("-m", "k8scdk_codegen.bundle", "api.json", "-o", "out")
    assert not any(b"Prose" in text or b"v1beta1" in text for text in project.files("out").values())
    shown = project.python("-c", "import out; print(out.__all__, out.KubeBoxProps(description='kept'))").stdout
    assert shown == (
        "['IntOrString', 'KubeBox', 'KubeBoxProps', 'ObjectMeta', 'Quantity'] KubeBoxProps(description='kept')\n"
    )


def test_another_kubernetes_version_is_refused():
    with pytest.raises(K8sCdkError, match=r"Kubernetes v1\.3\.0; to move to it, change KUBERNETES"):
        bundle.read_facts({"info": {"version": "v1.3.0"}, "definitions": {}})


def test_every_name_of_cdk8s_has_the_same_meaning():
    classes = bundle_plan().classes_by_definition()
    missing = []
    for line in (DATA / "codegen" / "cdk8s-k8s-names.txt").read_text().splitlines()[1:]:
        name, definition, *keywords = line.split()
        struct = getattr(getattr(k8s, name), "_props", getattr(k8s, name))
        if keywords:
            assert struct is getattr(k8s, classes[definition]), name
            missing += [(name, keyword) for keyword in keywords if keyword not in inspect.signature(struct).parameters]
    assert missing == []


def test_types_that_share_a_name_also_have_one_with_their_group():
    assert k8s.RbacSubject is k8s.Subject is not k8s.FlowcontrolSubject
    assert (k8s.KubeCoreEvent.GVK.api_version, k8s.KubeEventsEvent.GVK.api_version) == ("v1", "events.k8s.io/v1")
    assert (k8s.IntOrString, k8s.Quantity) == (k8scdk.IntOrString, k8scdk.Quantity)
