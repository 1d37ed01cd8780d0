"""examples/operator, against the real server and through `k8scdk import`."""

import json

import pytest
import yaml

from k8scdk import Schemas, validate
from k8scdk.kube.schema.read.crd import read_crd
from kube.validation.builtin.mutants import REMOVE, edited
from kube.validation.oracle import Oracle
from support import ROOT, Project, needs_validate_extra

BROKEN = {
    "schedule is missing": (("schedule",), REMOVE),
    "unknown field": (("shedule",), "@daily"),
    "out of bounds": (("keepAtMost",), 366),
    "outside the enum": (("compression",), "Zip"),
    "not a duration": (("timeout",), "soon"),
    "no targets": (("targets",), []),
    "repeated key": (("targets", 1, "name"), "offsite"),
    "pattern": (("targets", 0, "name"), "Off_site"),
    "rule of an item": (("targets", 0, "claimName"), "both"),
    "rule of the spec": (("keepAtLeast",), 31),
    "repeated embedded key": (("env", 1), {"name": "LOG_LEVEL"}),
    "embedded quantity": (("resources", "limits", "memory"), "lots"),
}

FROM_BINDINGS = """
from datetime import timedelta
from k8scdk import App, Chart, k8s
from imports.com.example import backup

app = App()
backup.Backup(
    Chart(app, "backups", namespace="default"),
    "nightly",
    metadata={"name": "nightly"},
    spec=backup.BackupSpec(
        schedule="0 3 * * *",
        selector=backup.BackupSpecSelector(match_labels={"app": "db"}),
        targets=[
            backup.BackupSpecTargets(name="offsite", bucket="s3://backups/db"),
            backup.BackupSpecTargets(name="local", claim_name="backups"),
        ],
        compression="Zstd",
        keep_at_least=1,
        keep_at_most=30,
        timeout=timedelta(hours=2),
        env=[k8s.EnvVar(name="LOG_LEVEL", value="info")],
        resources=k8s.ResourceRequirements(limits={"memory": "256Mi"}),
    ),
)
app.synth()
"""


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("operator"))
    done = project.cli("synth", ROOT / "examples" / "operator" / "app.py", "--stdout", "--strict", "--validate")
    definition, instance = yaml.safe_load_all(done.stdout)
    return definition, instance


@needs_validate_extra
def test_we_refuse_each_broken_instance(example):
    definition, instance = example
    schemas = Schemas([read_crd(definition)])
    assert validate(instance, schemas) == []
    passed = [
        name
        for name, (path, value) in BROKEN.items()
        if not validate(edited(instance, ("spec", *path), value), schemas)
    ]
    assert passed == []


def test_server_creates_the_crd_and_agrees(example, apiserver):
    definition, instance = example
    oracle = Oracle(apiserver.kubeconfig)
    apiserver.install_crds(json.dumps(definition))
    facts = read_crd(definition).find("backup.example.com/v1", "Backup").facts
    status, stored = oracle.create(instance, facts)
    assert (status, stored["spec"]) == (201, instance["spec"])
    refused = {
        name: oracle.create(edited(instance, ("spec", *path), value), facts)[0] in (400, 422)
        for name, (path, value) in BROKEN.items()
    }
    assert refused == dict.fromkeys(BROKEN, True)


def test_imported_classes_write_the_same_instance(example, project):
    definition, instance = example
    project.write("crd.json", json.dumps(definition))
    project.cli("import", "crd.json")
    project.write("app.py", FROM_BINDINGS)
    assert yaml.safe_load(project.cli("synth", "--stdout", "--strict").stdout) == instance
