import json

import pytest

from k8scdk.base.issues import Code, Issue
from k8scdk.errors import Place
from k8scdk.kube.checks.report import Finding, format_findings
from kube.validation.oracle import crd, load
from support import needs_validate_extra

CRD = json.dumps(
    crd(load("{type: integer, maximum: 9, x-validations: [{rule: self % 2 == 0, message: must be even}]}"))
)
OBJECTS = """
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: Settings
    dat: {}
    ---
    apiVersion: verdicts.example.com/v1
    kind: Widget
    metadata: {name: one, namespace: shop}
    spec: 11
"""
OF_THE_CONFIG_MAP = """\
in/a.yaml:4: ConfigMap Settings (v1)
  error: metadata.name: may hold only lowercase letters, digits, '-' and '.', with a letter or digit at each end of\
 each part; try 'settings'
in/a.yaml:5: ConfigMap Settings (v1)
  error: dat: unknown field; did you mean 'data'?
"""
OF_THE_WIDGET = """\
in/a.yaml:10: Widget shop/one (verdicts.example.com/v1)
  error: spec: must be at most 9
  error: spec: must be even
"""


@pytest.fixture
def project(project):
    project.write("in/a.yaml", OBJECTS)
    project.write("crd.json", CRD)
    return project


@pytest.mark.parametrize("arguments", [["crd.json", "in"], ["in", "--crd", "crd.json"], ["-", "in"]])
@needs_validate_extra
def test_all_findings_come_at_once(project, arguments):
    assert project.cli("validate", *arguments, stdin=CRD, status=1).stdout == OF_THE_CONFIG_MAP + OF_THE_WIDGET


@needs_validate_extra
def test_the_projects_imports_are_known(project):
    project.cli("import", "crd.json")
    done = project.cli("validate", "in", status=1)
    assert (done.stdout, done.stderr) == (OF_THE_CONFIG_MAP + OF_THE_WIDGET, "2 objects, 4 errors, 0 warnings\n")


def test_what_is_unchecked_is_said_but_passes(project):
    done = project.cli("validate", "-", stdin="{apiVersion: a.io/v1, kind: B, metadata: {name: c}}")
    assert done.stdout == (
        "<stdin>:1: B c (a.io/v1)\n"
        "  warning: not checked, since no schema is known for a.io/v1 B; import its CRD, or pass it with --crd\n"
    )
    assert done.stderr == "1 object, 0 errors, 1 warning; not everything could be checked\n"


def test_a_broken_file_does_not_hide_the_others(project):
    project.write("in/0.yaml", "a: [\n")
    project.write("in/1.yaml", "a: b\n")
    report = json.loads(project.cli("validate", "in", "absent.yaml", "--format", "json", status=1).stdout)
    assert [(one["file"], one["code"]) for one in report["findings"]] == [
        ("in/0.yaml", "unreadable"),
        ("in/1.yaml", "unreadable"),
        ("in/a.yaml", "metadata"),
        ("in/a.yaml", "unknown-field"),
        ("in/a.yaml", "unchecked"),
        ("absent.yaml", "unreadable"),
    ]


@needs_validate_extra
def test_without_a_path_it_validates_the_app_and_writes_nothing(project):
    app = """
        from k8scdk import ApiObject, App, Chart
        app = App()
        ApiObject(Chart(app, "shop"), "one", api_version="verdicts.example.com/v1", kind="Widget", spec=3)
        app.synth()
    """
    project.write("app.py", app)
    before = project.files()
    done = project.cli("validate", "--crd", "crd.json", status=1)
    assert done.stdout == "app.py:3: shop/one (verdicts.example.com/v1 Widget)\n  error: spec: must be even\n"
    assert project.files() == before


AWKWARD = [Finding(Issue(("a", 0), Code.CEL, "100%\n::error::\x1b", "try"), "A: b,c", Place("d,e.yaml", 2))]


def test_text_stays_text_in_every_format():
    assert format_findings(AWKWARD) == "d,e.yaml:2: A: b,c\n  error: a[0]: 100%\\n::error::\\x1b; try\n"
    assert format_findings(AWKWARD, "github") == (
        "::error file=d%2Ce.yaml,line=2,title=A%3A b%2Cc::d,e.yaml:2: A: b,c: a[0]: 100%25%0A::error::\x1b; try\n"
    )
    row = {"file": "d,e.yaml", "line": 2, "object": "A: b,c", "severity": "error", "code": "cel", "path": "a[0]"}
    assert json.loads(format_findings(AWKWARD, "json")) == {
        "format": 1,
        "findings": [row | {"message": "100%\n::error::\x1b", "hint": "try"}],
    }


def test_an_empty_folder_does_not_pass(project):
    (project.path / "dist").mkdir()
    assert "error: no manifests were found here" in project.cli("validate", "dist", status=1).stdout


def test_empty_input_does_not_pass(project):
    assert "defect: no manifests were found here" in project.cli("validate", "-", status=1).stdout
