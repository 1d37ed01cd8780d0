import json

from cluster.objects import config, deployment, thing
from k8scdk.errors import Place
from k8scdk.kube.diff.documents import as_json, as_markdown
from k8scdk.kube.diff.objects import explain, pair_up
from k8scdk.kube.schema.catalog import Schemas


def plan(old, new):
    return explain(pair_up(old, [(manifest, Place("app.py", 3)) for manifest in new]), Schemas())


def test_json():
    changes = plan([deployment("a"), thing("Secret", "b", stringData={"k": "v"})], [deployment("a", image="web:2")])
    common = {"environment": "dev", "namespace": None}
    assert json.loads(as_json({"dev": changes, "prod": None})) == {
        "format": 1,
        "failedEnvironments": ["prod"],
        "changes": [
            common
            | {"action": "changed", "apiVersion": "apps/v1", "kind": "Deployment", "name": "a", "manifest": None}
            | {"file": "app.py", "line": 3}
            | {"notes": [{"kind": "restarts", "message": "the pod template changes, so the pods are replaced"}]}
            | {"fields": [{"path": "spec.template.spec.containers[name=web].image", "old": "web:1", "new": "web:2"}]},
            common
            | {"action": "removed", "apiVersion": "v1", "kind": "Secret", "name": "b", "file": None, "line": None}
            | {"notes": [], "fields": [], "manifest": thing("Secret", "b", stringData={"k": "(hidden)"})},
        ],
    }


def test_users_text_cannot_end_a_markdown_fence():
    text = as_markdown({None: plan([thing("Namespace", "`@all\n"), config("a")], [config("a", a="x````y")])})
    lines = text.splitlines()
    assert lines[0] == "### 1 changed, 1 removed (1 deleting data)"
    assert lines[2].startswith("- **data** `` Namespace `@all\\n (v1) ``: `everything in")
    assert [line for line in lines if line.startswith("`")] == ["`````diff", "`````"]


def test_markdown_fits_in_a_comment_and_says_what_it_left_out():
    text = as_markdown({"dev": plan([], [config("big", a="x" * 70_000), config("small")]), "prod": []})
    assert len(text) < 65_536
    assert "+ added ConfigMap small" in text
    assert text.endswith("1 of the objects, to fit in a comment. `k8scdk diff` shows all.\n\n### `prod`: no changes\n")
