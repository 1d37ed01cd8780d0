import base64
import json
import textwrap

import pytest
import yaml

from k8scdk.base.annotations import LAST_APPLIED
from k8scdk.base.masking import scrubber
from k8scdk.kube.diff.objects import explain, pair_up
from k8scdk.kube.diff.report import format_changes, summary
from k8scdk.kube.schema.catalog import Schemas


def thing(kind, name="a", api_version="v1", **fields):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name}} | fields


def compare(old, new, schemas):
    return explain(pair_up(old, [(manifest, None) for manifest in new]), schemas)


def shown(old, new, **options):
    return format_changes(compare(old, new, Schemas()), **options)


FIELDS = {
    "a scalar": ("hostname: a", "hostname: b", "    spec.hostname\n-     a\n+     b"),
    "one is not true": ("x: 1", "x: true", "    spec.x\n-     1\n+     true"),
    "null is not absent": ("x: 1", "{x: 1, z: null}", "    spec.z\n+     null"),
    "by key": (
        "containers: [{name: a}, {name: b, image: x}]",
        "containers: [{name: c}, {name: b, image: z}]",
        "    spec.containers[name=a]\n-     name: a\n"
        "    spec.containers[name=b].image\n-     x\n+     z\n"
        "    spec.containers[name=c]\n+     name: c",
    ),
    "by position": (
        "tolerations: [{key: a}, {key: b}]",
        "tolerations: [{key: c}, {key: a}, {key: b}]",
        "    spec.tolerations[0]\n+     key: c",
    ),
    "repeated keys": (
        "volumes: [{name: a, x: 1}, {name: a}]",
        "volumes: [{name: a, x: 2}, {name: a}]",
        "    spec.volumes[0].x\n-     1\n+     2",
    ),
    "order without a meaning": ("volumes: [{name: a}, {name: b}]", "volumes: [{name: b}, {name: a}]", None),
    "order with a meaning": (
        "initContainers: [{name: a}, {name: b}]",
        "initContainers: [{name: b}, {name: a}]",
        "    spec.initContainers (order)\n-     - name=a\n-     - name=b\n+     - name=b\n+     - name=a",
    ),
    "order of containers": (
        "containers: [{name: a}, {name: b}]",
        "containers: [{name: b}, {name: a}]",
        "    spec.containers (order)\n-     - name=a\n-     - name=b\n+     - name=b\n+     - name=a",
    ),
    "order of references": (
        "containers: [{name: c, env: [{name: A}, {name: B, value: $(A)}]}]",
        "containers: [{name: c, env: [{name: B, value: $(A)}, {name: A}]}]",
        "    spec.containers[name=c].env (order)\n-     - name=A\n-     - name=B\n+     - name=B\n+     - name=A",
    ),
    "lines of text": (
        r'a.b: "1\n2\n3\n4\n5"',
        r'a.b: "1\n2\n3\n4\n\e5"',
        '    spec["a.b"]\n@     @@ -3,3 +3,3 @@\n      3\n      4\n-     5\n+     \\x1b5',
    ),
}


@pytest.mark.parametrize("case", FIELDS)
def test_fields(case):
    old, new, expected = FIELDS[case]
    text = shown(*([thing("Pod", spec=yaml.safe_load(spec))] for spec in (old, new)))
    assert text == (f"~ changed Pod a (v1)\n{expected}\n" if expected else "")


def test_objects_match_by_identity():
    elsewhere = thing("ConfigMap", metadata={"name": "b", "namespace": "x"}, data={"k": "v"})
    old = [thing("ConfigMap"), thing("Thing", api_version="a.io/v1"), thing("Service")]
    new = [thing("Service"), thing("Thing", api_version="a.io/v2"), elsewhere]
    assert summary(compare(old, new, Schemas())) == "1 added, 1 changed, 1 removed"
    assert shown(old, new) == textwrap.dedent("""\
        ~ changed Thing a (a.io/v2)
            apiVersion
        -     a.io/v1
        +     a.io/v2

        + added ConfigMap x/b (v1)
        +   apiVersion: v1
        +   kind: ConfigMap
        +   metadata:
        +     name: b
        +     namespace: x
        +   data:
        +     k: v

        - removed ConfigMap a (v1)
        -   apiVersion: v1
        -   kind: ConfigMap
        -   metadata:
        -     name: a
        """)


def test_objects_with_one_prefix_pair_up_in_order():
    jobs = [thing("Job", metadata={"generateName": "run-"}, n=number) for number in (1, 2, 3)]
    assert shown(jobs[:2], jobs[::2]) == "~ changed Job run-* (v1)\n    n\n-     2\n+     3\n"


def test_colour():
    assert shown([thing("A", n=1)], [thing("A", n=2)], colour=True) == (
        "\x1b[33m~ changed A a (v1)\x1b[0m\n    n\n\x1b[31m-     1\x1b[0m\n\x1b[32m+     2\x1b[0m\n"
    )


def secret(word):
    data = {"data": {"same": "c2FtZQ==", "key": base64.b64encode(word.encode()).decode()}}
    notes = {LAST_APPLIED: json.dumps(data), "copy": f"is {word}", "owner": "team"}
    metadata = {"name": "a", "annotations": notes}
    return thing("Secret", metadata=metadata, stringData={"pem": f"{word}\nmore\n"}, stringdata=word, **data)


def test_a_changed_secret_shows_which_keys_changed():
    paths = [
        "data.key",
        "metadata.annotations.copy",
        f'metadata.annotations["{LAST_APPLIED}"]',
        "stringData.pem",
        "stringdata",
    ]
    changes = "".join(f"    {path}\n-     (hidden)\n+     (hidden)\n" for path in paths)
    assert shown([secret("hunter1")], [secret("hunter2")]) == f"~ changed Secret a (v1)\n{changes}"


def test_no_form_of_a_secret_is_shown():
    text = shown([secret("hunter1")], [thing("Template", objects=[secret("hunter2")])])
    assert [word for word in ("hunter", "aHVudGVy", "c2FtZQ", "more") if word in text] == []
    assert text.count("owner: team") == 2


def test_a_reference_to_a_secret_is_shown():
    old, new = ([thing("A", ref={"apiVersion": "v1", "kind": "Secret", "name": name})] for name in "pq")
    assert shown(old, new) == "~ changed A a (v1)\n    ref.name\n-     p\n+     q\n"


def test_messages_are_scrubbed():
    manifest = thing("Secret", data={"a": "aHVudGVyMg=="}, stringData={"b": 'x"<long>', "c": 12, "d": "e"})
    message = r"hunter2 aHVudGVyMg== x\"\u003clong\u003e {Value:12} here e"
    assert scrubber(message, [manifest])(message) == "(hidden) (hidden) (hidden) {Value:(hidden)} here (hidden)"


def test_a_quantity_or_a_secrets_key_in_another_spelling_is_no_change():
    def pod(cpu):
        return thing("Pod", spec={"containers": [{"name": "a", "resources": {"limits": {"cpu": cpu}}}]})

    old, new = thing("Secret", data={"k": "dg=="}), thing("Secret", stringData={"k": "v"})
    assert shown([pod("1000m"), old], [pod(1), new]) == shown([new], [old]) == ""


@pytest.mark.parametrize(
    "manifest",
    [
        thing("Secret", api_version="core/v1", data={"k": "hunter"}),
        thing("secret", data={"k": "hunter"}),
        thing("Secert", stringData={"k": "hunter"}),
        thing("Secert", type="Opaque", data={"k": "hunter"}),
        thing("SopsSecret", spec={"secretTemplates": [{"name": "a", "stringData": {"k": "hunter"}}]}),
    ],
)
def test_whatever_looks_like_a_secret_is_hidden(manifest):
    assert "k: (hidden)" in shown([], [manifest])
    assert scrubber("is hunter", [manifest])("is hunter") == "is (hidden)"
