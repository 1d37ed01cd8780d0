import io
import json
import sys
import types
import warnings

import pytest

from k8scdk.cli.main import main


@pytest.fixture
def run(project, monkeypatch, capsys):
    """Run `k8scdk import` in this process, which loads the generator only once."""
    monkeypatch.chdir(project.path)

    def run(*arguments, status=0, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            code = main(["import", *map(str, arguments)])
        out, err = capsys.readouterr()
        assert code == status, err
        return types.SimpleNamespace(out=out, err=err, warnings=[str(one.message) for one in caught])

    return run


@pytest.fixture
def crd():
    """Make the text of a CRD. Its last version is the stored one."""

    def crd(kind="Widget", group="example.com", versions=("v1",), size=None):
        spec = {"type": "object", "description": f"A {kind}.", "properties": {"size": size or {"type": "integer"}}}
        schema = {"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}}
        listed = [{"name": one, "served": True, "storage": one == versions[-1], "schema": schema} for one in versions]
        names = {"kind": kind, "plural": f"{kind.lower()}s"}
        return json.dumps(
            {
                "apiVersion": "apiextensions.k8s.io/v1",
                "kind": "CustomResourceDefinition",
                "metadata": {"name": f"{names['plural']}.{group}"},
                "spec": {"group": group, "names": names, "scope": "Namespaced", "versions": listed},
            }
        )

    return crd


@pytest.fixture
def kinds(project):
    """List the kinds in a package of imports/."""

    def kinds(package="com/example"):
        header = json.loads(
            project.read(f"imports/{package}/_k8scdk_schemas.py").partition("'''\n")[2].partition("\n")[0]
        )
        return [f"{one['api_version']} {one['kind']}" for one in header["kinds"]]

    return kinds
