import json
import math
import random
import subprocess

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from k8scdk.api.yaml_text import Yaml
from k8scdk.base.data import same
from k8scdk.base.yaml.reader import read_documents
from k8scdk.base.yaml.writer import dump_document
from k8scdk.errors import K8sCdkError
from support import need_tool

PIECES = [
    *" \n\n\t\r\"'#-:?%\\|>{[,&*!=~._+01e8xoby\x00\x1b\x7f\x85\xa0\u2028\ufeff\ufffeé😀",
    *["---", "...", ": ", " #", "<<", "on", "null", ".inf", "2024-01-02", "12:30", "a line of some length"],
]
texts = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)
leaves = texts | st.none() | st.booleans() | st.integers(-(2**63), 2**63 - 1) | st.floats(-1e15, 1e15)
values = st.recursive(leaves, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3))


def test_layout():
    shared = {"b": 1, "a": [{"z": None, "m": [[1, 2], []]}, {}]}
    first = {"spec": shared, "data": shared, "metadata": {"name": "a", "kind": "b"}, "kind": "K", "apiVersion": "v1"}
    body = "  a:\n  - m:\n    - - 1\n      - 2\n    - []\n    z: null\n  - {}\n  b: 1\n"
    assert "---\n".join(map(dump_document, [first, {"kind": "L"}])) == (
        f"apiVersion: v1\nkind: K\nmetadata:\n  kind: b\n  name: a\ndata:\n{body}spec:\n{body}---\nkind: L\n"
    )


@pytest.mark.parametrize(
    ("value", "text"),
    [
        *[(plain, plain) for plain in ("a:b", "--port=80", "1.2.3", "100m", "größe 😀", "word " * 60 + "end")],
        *[(typed, f'"{typed}"') for typed in ("y", "", "0o17", "089", "1e3", "22:22", "2024-01-02", "=", "1e309")],
        ('*"\\', '"*\\"\\\\"'),
        ("a\x85\x7f\u2028\tb", '"a\\u0085\\u007f\\u2028\\tb"'),
        ("a \n\n\tb 😀\n", "|\n  a \n\n  \tb 😀"),
        (" a\nb", "|2-\n   a\n  b"),
        ("a\n\n", "|+\n  a\n"),
        ("a\r\nb", '"a\\r\\nb"'),
        (1e21, "1.0e+21"),
        (0.5, "0.5"),
        (False, "false"),
    ],
)
def test_scalar(value, text):
    assert dump_document({"v": value}) == f"v: {text}\n"


@pytest.mark.parametrize(
    ("value", "message"),
    [(math.nan, "infinity or NaN"), ("\ud800", "lone surrogate"), ({1}, "type set"), ({1: 1}, "key must be a string")],
    ids=["NaN", "surrogate", "set", "key"],
)
def test_refuses_what_json_cannot_hold(value, message):
    with pytest.raises(K8sCdkError, match=message):
        dump_document({"v": value})


@given(st.dictionaries(texts, values, min_size=1, max_size=3))
@settings(max_examples=200)
def test_readers_get_the_same_value_back(value):
    text = dump_document(value)
    assert same(read_documents(text.encode(), "out")[0].value, value)
    assert same(yaml.safe_load(text), value)


@pytest.mark.parametrize("write", [dump_document, Yaml.stringify])
def test_kubectl_gets_the_same_value_back(write):
    choose = random.Random(1)
    strings = ["".join(choose.choices(PIECES, k=choose.randint(0, 5))) for _ in range(5000)] + ["é" * 600, "k" * 1100]
    spec = {"values": strings, "keys": [{text: [text]} for text in strings], "numbers": [1e21, 1e-7, -2.5, 2**63 - 1]}
    manifest = {"apiVersion": "example.com/v1", "kind": "Probe", "metadata": {"name": "a"}, "spec": spec}
    command = [need_tool("kubectl"), "label", "--local", "--output=json", "--filename=-", "a=b"]
    done = subprocess.run(command, input=write(manifest).encode(), capture_output=True, check=True)
    assert json.loads(done.stdout)["spec"] == spec
