import json
import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from k8scdk.base.data import same
from k8scdk.base.limits import MAX_DEPTH, MAX_FILE_BYTES
from k8scdk.base.yaml.reader import read_documents
from k8scdk.errors import K8sCdkError, K8sCdkWarning


def documents(text):
    return read_documents(text if isinstance(text, bytes) else text.encode(), "in.yaml")


def read(text):
    return [document.value for document in documents(text)]


SCALARS = {
    "y": True,
    "Off": False,
    "oN": "oN",
    "~": None,
    "": None,
    "NULL": None,
    "=": "=",
    "<<": "<<",
    "010": 8,
    "08": 8,
    "0o17": 15,
    "-0X1f": -31,
    "0b-1": -1,
    "1__0": 10,
    "_1": "_1",
    "0x": "0x",
    "1e3": 1000,
    "1.0": 1,
    "1.10": 1.1,
    ".5_0": 0.5,
    "._5": "._5",
    "1e309": "1e309",
    "١٢": "١٢",
    "9223372036854775808": 2.0**63,
    "1234567890123456789.0": 1234567890123456800,
    "9" * 5000: "9" * 5000,
    "0x1FFFFFFFFFFFFFFFF": "0x1FFFFFFFFFFFFFFFF",
    "22:22": "22:22",
    "2024-01-15": "2024-01-15",
    "!!str 010": "010",
    '!!int "10"': 10,
    "!!float 1": 1,
    "!!binary aGk=": "hi",
    "'yes'": "yes",
}


@pytest.mark.parametrize("text", SCALARS, ids=lambda text: text[:30])
def test_scalar(text):
    [value] = read(f"v: {text}\n")
    assert (value["v"], type(value["v"])) == (SCALARS[text], type(SCALARS[text]))


READ = {
    "byte order marks": ("\ufeff---\na: 1\n---\n\ufeffb: 2\n\ufeff---\nc: 3", [{"a": 1}, {"b": 2}, {"c": 3}]),
    "UTF-16": ("a: é\r\n---\r\nb: 2\r\n".encode("utf-16"), [{"a": "é"}, {"b": 2}]),
    "big-endian UTF-16": ("\ufeffa: é".encode("utf-16-be"), [{"a": "é"}]),
    "CRLF in a block": ("a: |\r\n  x\r\n  y", [{"a": "x\ny\n"}]),
    "empty documents": ("---\n--- # note\nnull\n---#x\na: 1\n...\n---\n", [{"a": 1}]),
    "nothing": ("", []),
    "a directive": ("%YAML 1.1\n---\na: 1\n", [{"a": 1}]),
    "content after the marker": ("--- {a: 1}\n--- [2]", [{"a": 1}, [2]]),
    "a marker in a block": ("a: |\n  ---\n", [{"a": "---\n"}]),
    "redefined anchors": ("[&x 1, *x, &x 2, *x]", [[1, 1, 2, 2]]),
    "an alias as a key": ("a: &x b\n*x : 1", [{"a": "b", "b": 1}]),
    "own key after a merge": ("{<<: {a: 1, b: 1}, a: 2}", [{"a": 2, "b": 1}]),
    "the first merge wins": ("{<<: [{a: 1}, {a: 2, b: 2}]}", [{"a": 1, "b": 2}]),
    "a quoted merge key": ('"<<": 1', [{"<<": 1}]),
    "keys that keep their text": ("{8080: a, true: b, 1.5: c}", [{"8080": "a", "true": "b", "1.5": "c"}]),
    "a JSON stream": ('{"a":1}{"b":2.0}\n\t{"c":"\\ud83d\\ude00\\/"}', [{"a": 1}, {"b": 2}, {"c": "😀/"}]),
    "JSON between markers": ('{"a":1}\n---\n{"b":2} # note\n', [{"a": 1}, {"b": 2}]),
    "the deepest JSON": ("[" * MAX_DEPTH + "]" * MAX_DEPTH, [json.loads("[" * MAX_DEPTH + "]" * MAX_DEPTH)]),
    "the deepest YAML": ("- " * MAX_DEPTH + "1", [json.loads("[" * MAX_DEPTH + "1" + "]" * MAX_DEPTH)]),
}


@pytest.mark.parametrize("case", READ)
def test_reads(case):
    text, expected = READ[case]
    assert same(read(text), expected)


def test_aliases_are_independent_copies():
    [value] = read("a: &x {p: [1]}\nb: *x\nc: {<<: *x}\n")
    value["b"]["p"].append(2)
    value["c"]["p"].append(3)
    assert value == {"a": {"p": [1]}, "b": {"p": [1, 2]}, "c": {"p": [1, 3]}}


LOSSES = {
    "a repeated key": ("x: 0\n---\na: 1\na: 2", [{"x": 0}, {"a": 2}], "in.yaml:4: document 2: the key 'a' is repeated"),
    "a repeated JSON key": ('{}\n{"a": 1,\n"a": 2}', [{}, {"a": 2}], "in.yaml:3: document 2: the key 'a' is repeated"),
    "a repeated map": ("a: {b: 1}\na: {c: 1}", [{"a": {"c": 1}}], "in.yaml:2: document 1: the key 'a' is repeated"),
    "a number and its text": ("1: a\n'1': b", [{"1": "b"}], "in.yaml:2: document 1: the key '1' is repeated"),
    "a late merge": ("a: 1\n<<: {a: 2}", [{"a": 2}], "in.yaml:2: document 1: '<<' would override the key 'a'"),
    "an unknown tag": ("a: !hunter2 10", [{"a": "10"}], "in.yaml:1: document 1: kubectl would drop the tag here;"),
    "a tag on a map": ("a: !Thing {}", [{"a": {}}], "in.yaml:1: document 1: kubectl would ignore the tag"),
    "U+0085": ('\na: "x\x85y"', [{"a": "x y"}], "in.yaml:2: document 1: kubectl reads U+0085 as a line break"),
}


@pytest.mark.parametrize("case", LOSSES)
def test_what_kubectl_would_lose_is_an_error_unless_the_text_is_not_the_users(case):
    text, kubectl_reads, message = LOSSES[case]
    with pytest.raises(K8sCdkError) as caught:
        read(text)
    assert str(caught.value).startswith(message)
    assert "hunter2" not in str(caught.value)
    assert [document.value for document in read_documents(text.encode(), "in.yaml", quiet=True)] == kubectl_reads


@pytest.mark.parametrize(
    "text", ["a: {b: 1}\na: {b: 1, c: 2}", "a:\na: {b: 1, c: 2}", '{"a": {}, "a": {"b": 1, "c": 2}}']
)
def test_a_repeated_key_that_loses_nothing_is_read(text):
    assert read(text) == [{"a": {"b": 1, "c": 2}}]


WARNED = {
    "a boolean key": ("on: 1", [{"true": 1}], "in.yaml:1: document 1: kubectl reads the key 'on' as 'true'"),
    "a long float key": ("3.14159265358979: 1", [{"3.1415927": 1}], "in.yaml:1: document 1: kubectl reads the key"),
    "a large float key": ("1e7: 1", [{"1e+07": 1}], "in.yaml:1: document 1: kubectl reads the key"),
    "bare CR": ("a: 1\r---\rb: 2", [{"a": 1}, {"b": 2}], "in.yaml:2: kubectl loses the documents after"),
}


@pytest.mark.parametrize("case", WARNED)
def test_warns_where_kubectl_reads_otherwise(case):
    text, expected, message = WARNED[case]
    with pytest.warns(K8sCdkWarning) as caught:
        assert read(text) == expected
    assert [str(warning.message)[: len(message)] for warning in caught] == [message]


def test_warnings_are_capped():
    with pytest.warns(K8sCdkWarning) as caught:
        read("- on: 1\n" * 999)
    assert (len(caught), str(caught[-1].message)) == (21, "in.yaml: 979 more warnings about this file are not shown")


def alias_bomb(leaf, levels):
    return f"a0: &a0 {leaf}\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 10}]\n" for n in range(levels))


REFUSED = {
    "Latin-1": (b"a: 1\nb: hunter2\xe9", "in.yaml:2: this line is not valid UTF-8"),
    "UTF-16 without a mark": ("a: 1".encode("utf-16-le"), "save the file as UTF-8"),
    "a control character": ("é: é\nb: hunter2\x1b", "in.yaml:2: document 1: YAML allows no control character"),
    "a tab": ("a:\n\tb: hunter2", "indent with spaces, not tabs"),
    "an open quote": ("a: 1\n---\nb: 1\nc: 'hunter2\n\n", "in.yaml:4: document 2: not valid YAML"),
    "a colon in text": ("a: hunter2: x", "quote text that holds ': '"),
    "a template": ("a: {{ hunter2 }}", "if this is a {{ template }}"),
    "a Markdown fence": ("```yaml\na: 1\n```", "remove the Markdown fence"),
    "a no-break space": ("a:\xa0hunter2\nb: 1", "replace the no-break or other special space"),
    "an open bracket": ("a: 1\nb: [1,\n  2\n", "in.yaml:2: document 1: not valid YAML"),
    "a missing comma": ('{\n"a": 1,\n"b": "c"\n"d": 1}', "in.yaml:4: document 1: not valid YAML"),
    "a comment in JSON": ('{\n// note\n"a": 1}', "comments start with '#', and JSON has none"),
    "a web page": ("<!DOCTYPE html>\n<p>\n<p style='a: b'>", "this is a web page"),
    "four dashes": ("a: 1\n----\n", "in.yaml:2: write a document separator as '---'"),
    "a document after dots": ("a: 1\n...\nb: 2", "start each document with a '---' line"),
    "an unknown alias": ("a: &hunter2 1\n---\nb: *hunter2", "in.yaml:3: document 2: this alias has no anchor"),
    "a recursive anchor": ("a: &x [*x]", "in.yaml:1: document 1: this alias is inside its own anchor"),
    "a merged scalar": ("<<: hunter2", "'<<' merges a map or a list of maps"),
    "a null key": ("~: 1", "a key cannot be null"),
    "infinity": ("a: -.inf", "JSON has no infinity or NaN"),
    "infinity in JSON": ('{"a": 1e999}', "a number is too large for JSON"),
    "a wrong tag": ("a: !!int hunter2", "this value is not a !!int"),
    "binary": ("a: !!binary /w==", "must be base64 of UTF-8 text"),
    "half a surrogate pair": ('{"a": "\\ud83d"}', "half of a surrogate pair"),
    "a broken stream": ('{"a": 1}\n{"b": hunter2}', "in.yaml:2: document 2: not valid JSON: expecting value"),
    "brackets": ("[" * 100_000, "nested more than 150 levels deep"),
    "brackets in YAML": ("a: " + "[" * 100_000, "nested more than 150 levels deep"),
    "one level too many": ("[" * 151 + "]" * 151, "nested more than 150 levels deep"),
    "depth through aliases": (f"a: &x {'[' * 99}{']' * 99}\nb: {'[' * 99}*x{']' * 99}", "nested more than 150"),
    "an alias bomb": (alias_bomb("x", 12), "aliases expand to more than 1,000,000 values"),
    "a bomb of long text": (alias_bomb("x" * 100_000, 4), "aliases expand to more than 64 MiB"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refuses(case):
    text, message = REFUSED[case]
    with pytest.raises(K8sCdkError) as caught:
        read(text)
    assert message in str(caught.value)
    assert str(caught.value).startswith("in.yaml:")
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        "[[], [], [], [], []]",
        "a: [1, 2]\n---\nb: [1, 2]",
        "[1, 2]\n---\n[1, 2]",
        "a: 1\n---\n[1, 2, 3]",
        "{} 1 2 3 4 5",
        "<<: {<<: {a: 1, b: 2}}",
    ],
)
def test_refuses_too_many_values(monkeypatch, text):
    monkeypatch.setattr("k8scdk.base.yaml.builder.MAX_FILE_VALUES", 5)
    assert read("[[], [], {}, {}]") == [[[], [], {}, {}]]
    assert read('["\\",,,,,,,"]') == [['",,,,,,,']]
    with pytest.raises(K8sCdkError, match=r"in\.yaml:\d: .* more than 3,000,000 values, which is the limit"):
        read(text)


@pytest.mark.parametrize("document", ["---\na: 1\n", "{} "])
def test_refuses_too_many_documents(monkeypatch, document):
    monkeypatch.setattr("k8scdk.base.yaml.reader.MAX_FILE_DOCUMENTS", 3)
    assert len(read(document * 3)) == 3
    with pytest.raises(K8sCdkError, match=r"in\.yaml: .* more than 200,000 documents, which is the limit"):
        read(document * 4)


def test_refuses_a_huge_file():
    with pytest.raises(K8sCdkError, match=r"in\.yaml: larger than 64 MiB"):
        read(bytes(MAX_FILE_BYTES + 1))


@pytest.mark.parametrize(
    "text",
    [
        "a: 1\n---\n# note\nspec:\n  ports:\n  - port: 1\n\n  - port: 2\n    name: b\n",
        '{}\n\n\n{"spec": {\n"ports": [\n{"port": "\\ud83d\\ude00"},\n\n{"port": 2,\n"name": "b"}]}}',
    ],
)
def test_fields_know_their_lines(text):
    document = documents(text)[1]
    paths = [(), ("spec", "ports"), ("spec", "ports", 1), ("spec", "ports", 1, "name"), ("spec", "ports", 0, "gone", 3)]
    assert [document.place_of(path).line for path in paths] == [4, 5, 8, 9, 6]
    assert str(document.error("bad", ("spec", "ports"))) == "in.yaml:5: document 2: bad"


@given(st.lists(st.sampled_from([*"\n\n  -:?,[]{}#&*!|>'\"%\t\\a1", "---", "...", "<<", ": ", "!!", "%ff", "\x85"])))
@settings(max_examples=500)
def test_any_text_is_read_or_refused(pieces):
    with warnings.catch_warnings(action="ignore"):
        try:
            values = read("".join(pieces))
        except K8sCdkError as error:
            assert error.place.file == "in.yaml"
        else:
            assert json.loads(json.dumps(values, allow_nan=False)) == values


def test_pyyaml_without_libyaml_gets_a_message(project):
    project.write("pod.yaml", "kind: Pod")
    script = "import runpy, sys; sys.modules['yaml._yaml'] = None; runpy.run_module('k8scdk', run_name='__main__')"
    done = project.python("-c", script, "convert", "pod.yaml", status=1)
    assert done.stderr.startswith("error: k8scdk reads YAML with libyaml, and this PyYAML was built without it")
