import json

import pytest

from k8scdk import ApiObject, App, Chart, K8sCdkError, YamlOutputType, k8s

PER_OBJECT = [YamlOutputType.FILE_PER_RESOURCE, YamlOutputType.FOLDER_PER_CHART_FILE_PER_RESOURCE]


def written(project, app):
    app.synth()
    return sorted(name for name in project.files("dist") if not name.startswith(".k8scdk"))


def new_app(project, layout=None, **options):
    return App(outdir=project.path / "dist", yaml_output_type=layout, **options)


LAYOUTS = {
    None: ["dev.yml", "prod-c8f7594d.yml"],
    YamlOutputType.FILE_PER_APP: ["app.yml"],
    YamlOutputType.FILE_PER_RESOURCE: ["Role.ab.dev.yml", "Role.ab.prod.yml"],
    YamlOutputType.FOLDER_PER_CHART_FILE_PER_RESOURCE: ["dev/Role.ab.yml", "prod-c8f7594d/Role.ab.yml"],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_same_name_in_two_namespaces_survives(project, layout):
    app = new_app(project, layout, output_file_extension=".yml")
    for id in ("dev", "Prod"):
        k8s.KubeRole(Chart(app, id, namespace=id.lower()), "role", metadata={"name": "a:b"})
    assert written(project, app) == LAYOUTS[layout]
    assert b"".join(project.files("dist").values()).count(b"kind: Role") == 2


def test_objects_never_share_a_file(project):
    app = new_app(project, YamlOutputType.FILE_PER_RESOURCE)
    chart = Chart(app, "shop")
    names = [{"name": name} for name in ("ab", "a:b", "AB", "x" * 253, "x" * 252)] + [{"generateName": "a"}] * 2
    for index, metadata in enumerate(names):
        k8s.KubeRole(chart, f"role{index}", metadata=metadata)
    ApiObject(chart, "other", api_version="a.b/v1", kind="Role", metadata={"name": "ab"})
    assert len({name.lower() for name in written(project, app)}) == len(names) + 1


@pytest.mark.parametrize("layout", PER_OBJECT)
def test_a_true_duplicate_names_both_lines(project, layout):
    app = new_app(project, layout)
    chart = Chart(app, "shop")
    k8s.KubeSecret(chart, "one", metadata={"name": "login"})
    k8s.KubeSecret(chart, "two", metadata={"name": "login"})
    with pytest.raises(K8sCdkError, match=r"test_layouts.py:\d+: shop/two and shop/one \(.*test_layouts.py:\d+\)"):
        app.synth()
    assert project.files() == {}


@pytest.mark.parametrize("layout", list(YamlOutputType))
def test_ids_and_names_never_lead_outside(project, layout):
    app = new_app(project, layout)
    for id in ("..", "../../a", "/b"):
        ApiObject(Chart(app, id), "..", api_version="a.b/v1", kind="..", metadata={"name": f"../{id}"})
    app.synth()
    assert all(name.startswith("dist/") for name in project.files())
    assert b"".join(project.files().values()).count(b"apiVersion") == 3


def test_the_construct_index(project):
    app = new_app(project, record_construct_metadata=True)
    k8s.KubeSecret(Chart(app, "shop"), "login", metadata={"name": "pin"})
    app.synth()
    index = json.loads(project.read("dist/construct-metadata.json"))
    assert index == {"version": "1.0.0", "resources": {"pin": {"path": "shop/login"}}}
