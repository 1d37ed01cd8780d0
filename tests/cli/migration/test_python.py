import pytest

from k8scdk.cli.migration.python import Script
from k8scdk.errors import K8sCdkError

REWRITTEN = {
    "from": ("from cdk8s import App as A  # cdk8s\n", "from k8scdk import App as A  # cdk8s\n"),
    "parentheses": ("from  constructs import (\n  Node,  # é\n)\n", "from  k8scdk import (\n  Node,  # é\n)\n"),
    "a continued line": ("from \\\n cdk8s import *", "from \\\n k8scdk import *"),
    "modules": (
        "import os, cdk8s, constructs as c\ncdk8s.App(c.Node)\n",
        "import os, k8scdk as cdk8s, k8scdk as c\ncdk8s.App(c.Node)\n",
    ),
    "cdk8s-plus": (
        "import cdk8s_plus_34 as kplus, cdk8s_plus_25\nfrom cdk8s_plus_31 import *\n",
        "import k8scdk.plus as kplus, k8scdk.plus as cdk8s_plus_25\nfrom k8scdk.plus import *\n",
    ),
    "the k8s of cdk8s-plus": (
        "import cdk8s_plus_34.k8s as k, cdk8s_plus_34.k8s\nfrom cdk8s_plus_34.k8s import KubePod\n"
        "from cdk8s_plus_34 import k8s\n",
        "import k8scdk.k8s as k, k8scdk.plus as cdk8s_plus_34\nfrom k8scdk.k8s import KubePod\n"
        "from k8scdk.plus import k8s\n",
    ),
    "inside a function": ("def f():\n\té = 1; import cdk8s\n", "def f():\n\té = 1; import k8scdk as cdk8s\n"),
    "other modules and text": ("from .constructs import A\nfrom a.cdk8s import B\n'''\nimport cdk8s\n'''\n",) * 2,
    "implements": (
        "import jsii  # needed\n@other\n@jsii.implements(\n  A,\n)  # why\n# kept\nclass B: ...\n",
        "@other\n# kept\nclass B: ...\n",
    ),
    "implements under other names": (
        "import jsii as j\nfrom jsii import implements as i\nif a:\n  @i(A)\n  @j.implements(B)\n  class C: ...\n",
        "if a:\n  class C: ...\n",
    ),
    "jsii among others": ("import jsii, os\nimport re, jsii, sys\n", "import os\nimport re, sys\n"),
    "jsii alone in a block": ("try:\n  import jsii\nfinally: import jsii\n", "try:\n  pass\nfinally: pass\n"),
    "jsii before a statement": ("import jsii; a = 1\n", "pass; a = 1\n"),
    "a form feed": ("\f\nimport cdk8s as c\n", "\f\nimport k8scdk as c\n"),
}


@pytest.mark.parametrize("case", REWRITTEN)
@pytest.mark.parametrize(
    ("head", "encoding", "line_end"),
    [("", "utf-8", "\n"), ("", "utf-8-sig", "\r\n"), ("# coding: latin-1\n", "latin-1", "\n")],
)
def test_rewrites(case, head, encoding, line_end):
    before, after = ((head + text).replace("\n", line_end).encode(encoding) for text in REWRITTEN[case])
    script = Script("main.py", before)
    assert (script.rewritten(), list(script.obstacles(()))) == (after, [])


OBSTACLES = {
    "import cdk8s_plus_17 as p\np.Zzz()": "main.py:2: k8scdk has no cdk8s_plus_17.Zzz; remove its use",
    "from cdk8s_plus_25 import k8s\nk8s.Zzz": "main.py:2: k8scdk has no cdk8s_plus_25.k8s.Zzz; for an alpha, beta",
    "import cdk8s_plus_extras": "main.py:1: cdk8s_plus_extras is built on jsii",
    "from cdk8s_image import Image": "main.py:1: cdk8s_image is built on jsii",
    "import cdk8s\nimport aws_cdk.aws_eks": "main.py:2: aws_cdk is built on jsii",
    "from cdk8s import (App,\n Chartt)": "main.py:2: k8scdk has no cdk8s.Chartt; did you mean 'Chart'?",
    "import constructs as c\nc.Zzz.of(1)": "main.py:2: k8scdk has no constructs.Zzz; remove its use",
    "import jsii\na: jsii.Number": "main.py:2: k8scdk has no jsii.Number; use float",
    "import jsii\njsii.implements(A)(B)": "main.py:2: k8scdk has no jsii.implements; remove its use",
    "from jsii.errors import JSIIError": "main.py:1: k8scdk has no jsii.errors.JSIIError; remove its use",
}


@pytest.mark.parametrize("text", OBSTACLES)
def test_obstacles(text):
    found = Script("main.py", f"{text}\nimport cdk8s_helpers".encode()).obstacles({"cdk8s_helpers"})
    assert [str(error)[: len(OBSTACLES[text])] for error in found] == [OBSTACLES[text]]


@pytest.mark.parametrize("data", [b"import cdk8s\nprint 'a'", b"import cdk8s\n\n'\xe9'", b"\0", b"# coding: zzz"])
def test_a_file_that_python_cannot_read(data):
    with pytest.raises(K8sCdkError, match=r"main\.py.*: this Python cannot read the file"):
        Script("main.py", data)


OFF = "fill_namespace=False, install_hooks_only=False"
RELEASES = {
    "a call": (
        "Helm(a, 'b', chart=('c'),  # Ours.\n)",
        f"Helm(a, 'b', chart=('c'), {OFF}, include_crds=False,  # Ours.\n)",
    ),
    "with CRDs": ("Helm(a, helm_flags=['--include-crds'])", f"Helm(a, helm_flags=['--include-crds'], {OFF})"),
    "no keywords": ("Helm(a, ('b'))", f"Helm(a, ('b'), {OFF}, include_crds=False)"),
    "a subclass": (
        "class A(Helm):\n  def __init__(s, **k): super().__init__(**k)\nA(b=1)",
        f"class A(Helm):\n  def __init__(s, **k): super().__init__(**k, {OFF}, include_crds=False)\nA(b=1)",
    ),
    "a bare subclass": ("class A(Helm): ...\nA(b,)", f"class A(Helm): ...\nA(b,{OFF}, include_crds=False)"),
}


@pytest.mark.parametrize("case", RELEASES)
def test_a_helm_release_stays_raw(case):
    before, after = RELEASES[case]
    assert Script("a.py", f"from cdk8s import Helm\n{before}".encode()).rewritten().decode().partition("\n")[2] == after
