import pytest

from k8scdk.errors import K8sCdkError, Place
from k8scdk.project.config import Config, add_imports, load_config


def test_every_key(project):
    file = project.write(
        "k8scdk.yaml",
        """
        language: python
        app: python main.py
        output: out
        strict: yes
        imports: [k8s, crd.yaml]
        mergeHints:
          - {kind: Widget}
        """,
    )
    hints = (({"kind": "Widget"}, Place(str(file), 7)),)
    assert load_config(project.path) == Config(project.path, "python main.py", "out", ("k8s", "crd.yaml"), True, hints)


@pytest.mark.parametrize("text", ["", "# note", "imports:\napp:"])
def test_defaults(project, text):
    assert load_config(project.path) == Config(project.path)
    project.write("k8scdk.yaml", text)
    assert load_config(project.path) == Config(project.path)


def test_without_the_file_no_parser_is_imported(project):
    code = "import sys; from k8scdk.project.config import load_config; load_config('.'); print('yaml' in sys.modules)"
    assert project.python("-c", code).stdout == "False\n"


NAME = "at most 63 letters, digits, '-', '_' and '.', with a letter or digit at each end"
KEYS = (
    "app, output, imports, importDirectory, strict, mergeHints, name, context, environments, kubeVersion, ignore,"
    " allowTrackedSecrets, encryptSecrets, synthConfig"
)
REFUSED = {
    "environments: [dev]": "1: 'environments' must be a map from each environment's name to its settings, not array",
    "environments:\n  ../up: {}": f"2: an environment's name must be {NAME}, not '../up'",
    "environments:\n  dev: prod": "2: 'dev' must be a map of settings, such as {context: {replicas: 1}}, not string",
    "environments:\n  dev:\n    contxt: {}": "3: unknown key 'contxt'; did you mean 'context'?",
    "environments:\n  dev: {replicas: 1}": "2: unknown key 'replicas'; the keys are extends, context, output,"
    " kubeContext, kubeServer, kubeVersion, allowTrackedSecrets, encryptSecrets;"
    " the app's own values go under 'context'",
    "environments:\n  dev: {}\n  qa: {extends: dve}": "3: there is no environment 'dve' to extend; did you mean 'dev'?",
    "environments:\n  a: {extends: b}\n  b: {extends: a}": "3: 'extends' goes in a circle: a => b => a; remove one",
    "environments:\n  pr/*: {}": f"2: an environment's name must be {NAME}, not 'pr/*'",
    "kubeVersion: 1.30": """1: 'kubeVersion' must be a version in quotes, such as "1.33", not number""",
    "environments:\n  dev: {kubeVersion: new}": "2: 'new' is not a Kubernetes version; write it as in 1.34",
    "name: my shop": f"1: 'name' must be {NAME}, not 'my shop'",
    "app: a\nouput: b": "2: unknown key 'ouput'; did you mean 'output'?",
    "zzz: b": f"1: unknown key 'zzz'; the keys are {KEYS}",
    "strict: 'yes'": "1: 'strict' must be true or false, not string",
    "output: ''": "1: 'output' must be a folder, such as 'dist', not an empty string",
    "imports: k8s": "1: 'imports' must be a list of sources, not string",
    "imports:\n- k8s\n- a: b": "3: 'imports' must be a list of sources, and this item has the type object",
    "- app": f"1: expected one map, with the keys {KEYS}",
    "app: a\n---\napp: b": f"3: expected one map, with the keys {KEYS}",
}


@pytest.mark.parametrize("text", REFUSED)
def test_refuses(project, text):
    file = project.write("k8scdk.yaml", text)
    with pytest.raises(K8sCdkError) as caught:
        load_config(project.path)
    assert str(caught.value) == f"{file}:{REFUSED[text]}"


ADDED = {
    "no key": ("# é\napp: a # b", '# é\napp: a # b\nimports:\n  - k8s\n  - "#1"\n'),
    "only a comment": ("# note\n", '# note\nimports:\n  - k8s\n  - "#1"\n'),
    "only a marker": ("---\n", '---\nimports:\n  - k8s\n  - "#1"\n'),
    "no value": ("imports: # é\napp: a\n", 'imports: # é\n  - k8s\n  - "#1"\napp: a\n'),
    "null": ("imports: null\n", 'imports:\n  - k8s\n  - "#1"\n'),
    "a list": ("imports:\n- k8s # é\n\n# b\napp: a\n", 'imports:\n- k8s # é\n- "#1"\n\n# b\napp: a\n'),
    "brackets": ("imports: [é, k8s,] # b\n", 'imports: [é, k8s, "#1",] # b\n'),
    "empty brackets": ("imports: []\n", 'imports: ["k8s", "#1"]\n'),
    "JSON": ('{"app": "a"}\n', '{"app": "a", "imports": ["k8s", "#1"]}\n'),
    "Windows": ("\ufeffimports:\r\n    - k8s\r\n", '\ufeffimports:\r\n    - k8s\r\n    - "#1"\r\n'),
    "nothing new": ("imports: [k8s, '#1']", "imports: [k8s, '#1']"),
}


@pytest.mark.parametrize("case", ADDED)
def test_add_imports_keeps_the_layout(tmp_path, case):
    before, after = ADDED[case]
    (tmp_path / "k8scdk.yaml").write_bytes(before.encode())
    add_imports(tmp_path, ["k8s", "#1", "k8s"])
    assert (tmp_path / "k8scdk.yaml").read_bytes().decode() == after


@pytest.mark.parametrize(
    "layout",
    [
        "# é\nimports:\n  - a  # first\n  - {}  # pinned\n  - b\napp: x\n",
        "imports:\r\n- {}\r\n",
        "imports:\n- k8s@0\n- {}\n",
    ],
)
@pytest.mark.parametrize("written", ["k8s@1", "'k8s@1'"])
def test_add_imports_replaces_another_version(tmp_path, layout, written):
    (tmp_path / "k8scdk.yaml").write_bytes(layout.format(written).encode())
    assert add_imports(tmp_path, ["k8s@2"], lambda source: source.partition("@")[0]) == [("k8s@1", "k8s@2")]
    assert (tmp_path / "k8scdk.yaml").read_bytes().decode() == layout.format("k8s@2")


def test_add_imports_replaces_in_brackets(project):
    project.write("k8scdk.yaml", "{imports: [é, k8s@1, b]}\n")
    add_imports(project.path, ["k8s@2,3"], lambda source: source.partition("@")[0])
    assert project.read("k8scdk.yaml") == '{imports: [é, "k8s@2,3", b]}\n'


def test_add_imports_creates_the_file(project):
    add_imports(project.path, ["k8s"])
    assert project.files() == {"k8scdk.yaml": b"imports:\n  - k8s\n"}


def test_add_imports_refuses_to_change_other_data(project):
    project.write("k8scdk.yaml", "<<: {imports: [a]}\n")
    with pytest.raises(K8sCdkError, match="cannot change 'imports' and keep this layout"):
        add_imports(project.path, ["k8s"])
    assert project.read("k8scdk.yaml") == "<<: {imports: [a]}\n"
