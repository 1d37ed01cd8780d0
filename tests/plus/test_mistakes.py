"""A user's mistake is reported at their line, by the library, by the commands and by type checkers."""

import json
import re
import sys

import pytest

from k8scdk import Duration, K8sCdkError, plus
from support import ROOT

ONE = [{"image": "i"}]
ARGUMENTS = {
    "Deployment has no keyword 'replica'; did you mean 'replicas'?": lambda c: plus.Deployment(c, "web", replica=2),
    "Deployment: replicas takes a whole number, not a str": lambda c: plus.Deployment(c, "web", replicas="2"),
    "Deployment: replicas takes a whole number, not a bool": lambda c: plus.Deployment(c, "web", replicas=True),
    "Deployment needs id": lambda c: plus.Deployment(c),
    "Deployment takes scope, id by position": lambda c: plus.Deployment(c, "web", plus.DeploymentProps()),
    "Deployment: min_ready takes a Duration (see Duration.": lambda c: plus.Deployment(c, "web", min_ready=5),
    "Container needs image": lambda _: plus.Container(name="a"),
    "Container: args takes a list, not a str": lambda _: plus.Container(image="i", args="serve"),
    "Container: args[1] takes a string, not an int": lambda _: plus.Container(image="i", args=["--port", 80]),
    "Container: env_variables['KEY'] takes an EnvValue (see EnvValue.from_value,": lambda _: plus.Container(
        image="i", env_variables={"KEY": b"hunter2"}
    ),
    "ServicePort: protocol takes a member of Protocol, such as Protocol.TCP, not an int": lambda _: plus.ServicePort(
        port=1, protocol=17
    ),
    "ServicePort takes keywords only": lambda _: plus.ServicePort(80),
    "ContainerProps has no keyword 'imag'": lambda c: plus.Pod(c, "pod", containers=[{"imag": "i"}]),
    "spells one key in two ways": lambda _: plus.ContainerProps.of(
        {"image": "i", "working_dir": "/", "workingDir": "/"}
    ),
    "Env.from_config_map: config_map takes a ConfigMap, not a Secret": lambda c: plus.Env.from_config_map(
        plus.Secret(c, "keys")
    ),
    "allow: each of resources takes an object or a type, such as ApiResource.PODS, not a str": lambda c: plus.Role(
        c, "r"
    ).allow_get("pods"),
    "q/web: 'replicas' cannot be set": lambda c: setattr(plus.Deployment(c, "web"), "replicas", 3),
    "q/web: 'isolate' cannot be set": lambda c: setattr(plus.Deployment(c, "web"), "isolate", True),
    "Container: 'image' cannot be set": lambda _: setattr(plus.Container(image="i"), "image", "j"),
    "a ServicePort is read-only": lambda _: setattr(plus.ServicePort(port=1), "port", 2),
    "q/files: cannot read absent.txt: No such file": lambda c: plus.ConfigMap(c, "files").add_file("absent.txt"),
    "mount: storage takes a Volume (see Volume.from_config_map and its like), not a ConfigMap": lambda c: (
        plus.Container(image="i").mount("/etc", plus.ConfigMap(c, "settings"))
    ),
    "Probe needs action and options": lambda _: plus.Probe(),
    "q/web: it already has such a Service; give this one another name=": lambda c: [
        web.expose_via_service()
        for web in [plus.Deployment(c, "web", containers=[{"image": "i", "port_number": 1}])] * 2
    ],
    "it already has an Ingress; pass that as ingress=": lambda c: list(
        map(plus.Service(c, "service", ports=[{"port": 1}]).expose_via_ingress, ["/a", "/b"])
    ),
    "Kubernetes counts whole seconds": lambda c: plus.Pod(
        c, "pod", containers=ONE, termination_grace_period=Duration.millis(500)
    ).api_object.to_json(),
}


@pytest.mark.parametrize("message", ARGUMENTS)
def test_a_wrong_argument(chart, message):
    with pytest.raises(K8sCdkError, match=re.escape(message)) as raised:
        ARGUMENTS[message](chart)
    assert raised.value.place.file == __file__
    assert "hunter2" not in str(raised.value)


def test_arguments_as_python_code_makes_them():
    container = plus.Container(image="i", args=(word for word in "ab"), command=("c",), port_number=80.0, name=None)
    assert (container.args, container.command, container.port_number, container.name) == (["a", "b"], ["c"], 80, "main")


def test_a_subclass_of_a_struct_may_have_its_own_fields(chart):
    class Tagged(plus.ContainerProps):
        team: str = "retail"

    props = Tagged(image="i", team="ops")
    assert (plus.Pod(chart, "pod", containers=[props]).containers[0].image, Tagged(image="i").team) == ("i", "retail")


APP = """
    from k8scdk import App, Chart, plus

    app = App()
    chart = Chart(app, "shop", disable_resource_name_hashes=True)
    settings = plus.ConfigMap(chart, "settings", data={"mode": "on"})
    web = plus.Deployment(chart, "web")
    container = web.add_container(image="web:1", name="Web")
    container.env.add_variable("MODE", plus.EnvValue.from_config_map(settings, "mood"))
    container.extra_fields().tty = True
    app.synth()
"""


def test_validate_and_blame_name_the_line_that_added_a_part(project):
    project.write("app.py", APP)
    report = project.cli("validate", status=1)
    assert re.search(r"(?s)app\.py:7\b.*containers\[0\]\.name.*app\.py:8\b.*mood", report.stdout + report.stderr)
    blame = project.cli("blame", "shop/web/Resource").stdout
    assert re.search(r"app\.py:9\b", blame)
    assert "plus/" not in blame + report.stdout + report.stderr


def test_a_change_after_synth_is_reported(project):
    project.write("app.py", APP + "    container.env.add_variable('LATE', plus.EnvValue.from_value('1'))\n")
    assert re.search(r"error: app\.py:11: .*shop/web", project.cli("synth", status=1).stderr)


TYPED = """
    from datetime import timedelta

    from k8scdk import Chart, Duration, k8s, plus

    def build(chart: Chart) -> None:
        account = plus.ServiceAccount(chart, "account")
        web = plus.Deployment(chart, "web", replicas=2, min_ready=Duration.seconds(1), service_account=account)
        container = web.add_container(image="i", readiness=plus.Probe.from_http_get("/", port="http"))
        container.mount("/a", plus.Volume.from_secret(chart, "v", plus.Secret(chart, "s")), read_only=True)
        web.extra_fields().paused = True
        web.extra_pod_fields().os = k8s.PodOs(name="linux")
        web.expose_via_service().expose_via_ingress(path="/", class_name="edge")
        plus.HorizontalPodAutoscaler(chart, "scaler", target=web, max_replicas=web.revision_history_limit + 1)
        web.connections.allow_to(plus.Namespace(chart, "space"))
        role = plus.Role(chart, "role")
        role.allow_read(web, plus.ApiResource.PODS)
        role.bind(web, account, plus.User.from_name(chart, "ann", "ann"))
        web.add_container(image="i", env_variables={"A": "b"}, image_pull_policy="Never")
        plus.ContainerResources(cpu=plus.CpuResources(limit="100m"), memory=plus.MemoryResources(limit="256Mi"))
        plus.Job(chart, "job", active_deadline=timedelta(hours=1))
        web.add_container(image="i", image_pull_policy="Nevr")  # wrong
        plus.Deployment(chart, "other", replica=2)  # wrong
        web.add_container(image=1)  # wrong
        web.add_container(name="no-image")  # wrong
        plus.ServicePort(port=80, target=1)  # wrong
        plus.Probe.from_http_get("/", prot=1)  # wrong
        web.extra_fields().pause = True  # wrong
        container.extra_fields().tty = "yes"  # wrong
        role.allow_get(plus.NonApiResource.of("/"))  # wrong
        web.replicas = 3  # wrong
        plus.Deploymnt  # wrong
"""


def wrong_lines(project):
    text = project.write("typed.py", TYPED).read_text()
    return {number for number, line in enumerate(text.splitlines(), 1) if line.endswith("# wrong")}


def test_mypy_finds_the_mistakes_and_no_others(project):
    expected = wrong_lines(project)
    report = project.python(
        "-m", "mypy", "--strict", "--follow-imports=silent", "typed.py", status=1, env={"MYPYPATH": str(ROOT)}
    ).stdout
    assert {int(line) for line in re.findall(r"^typed.py:(\d+): error", report, re.M)} == expected, report


def test_pyright_finds_the_mistakes_and_no_others(project):
    expected = wrong_lines(project)
    project.write("pyrightconfig.json", json.dumps({"extraPaths": [str(ROOT)]}))
    report = json.loads(
        project.python("-m", "pyright", "--outputjson", "--pythonpath", sys.executable, status=1).stdout
    )
    errors = [one for one in report["generalDiagnostics"] if one["severity"] == "error"]
    assert {one["range"]["start"]["line"] + 1 for one in errors} == expected, errors
