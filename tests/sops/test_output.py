"""`encryptSecrets` and encrypted manifests. The real sops must decrypt every file that is written."""

import re
import subprocess

import pytest
import yaml

from k8scdk import ApiObject, App, Chart, Include, K8sCdkError, Kustomize, Overlay, Testing, Yaml, YamlOutputType, k8s
from support import need_tool

VALUES = {"password": "plum-quince-4471", "on": "no", "text": "a\n\tb\n", "empty": "", "note_unencrypted": "1e3"}
ONLY_VALUES = "--encrypted-regex=^(data|stringData)$"


def synth(project, values=VALUES, **arguments):
    project.write("k8scdk.yaml", "encryptSecrets: true")
    app = App(**arguments)
    chart = Chart(app, "shop", namespace="shop")
    k8s.KubeConfigMap(chart, "options", metadata={"name": "options"})
    k8s.KubeSecret(chart, "login", metadata={"name": "login"}, string_data=values)
    k8s.KubeSecret(chart, "other", metadata={"name": "other"}, data={"a": "YQ=="})
    app.synth()
    return {name: data.decode() for name, data in project.files("dist").items() if not name.startswith(".")}


def decrypted(project, name):
    return list(yaml.safe_load_all(project.sops("decrypt", f"dist/{name}")))


@pytest.mark.parametrize(
    ("layout", "name"),
    [
        ("FILE_PER_APP", "shop.Secret.login.k8s.yaml"),
        ("FILE_PER_CHART", "shop.Secret.login.k8s.yaml"),
        ("FILE_PER_RESOURCE", "Secret.login.k8s.yaml"),
        ("FOLDER_PER_CHART_FILE_PER_RESOURCE", "shop/Secret.login.k8s.yaml"),
    ],
)
def test_each_secret_is_encrypted_in_a_file_that_git_may_track(project, layout, name):
    subprocess.run([need_tool("git"), "init", "-q"], check=True)
    files = synth(project, yaml_output_type=YamlOutputType[layout])
    assert len(files) == 3
    assert not re.search("plum|1e3|YQ==\n", "".join(files.values()))
    assert yaml.safe_load(files[name])["metadata"] == {"name": "login", "namespace": "shop"}
    assert [secret["stringData"] for secret in decrypted(project, name)] == [VALUES]


LOGIN = "shop.Secret.login.k8s.yaml"


def test_unchanged_values_keep_their_bytes(project):
    before = synth(project)
    assert synth(project) == before
    after = synth(project, VALUES | {"password": "new"})
    assert [name for name in after if after[name] != before[name]] == [LOGIN]
    old, new = (yaml.safe_load(files[LOGIN])["stringData"] for files in (before, after))
    assert [key for key in new if new[key] != old[key]] == ["password"]
    assert decrypted(project, LOGIN)[0]["stringData"] == VALUES | {"password": "new"}
    synth(project, {"only": "one"})
    assert decrypted(project, LOGIN)[0]["stringData"] == {"only": "one"}


def test_a_recipient_who_was_removed_cannot_read_on(project, new_key):
    synth(project)
    old, (_, project.recipient) = project.recipient, new_key()
    project.rules()
    assert old not in synth(project)[LOGIN]


def test_the_rule_may_say_what_to_encrypt_but_must_cover_the_values(project):
    project.rules("unencrypted_regex: '^(apiVersion|kind|metadata)$'")
    assert "unencrypted_regex" in synth(project)[LOGIN]
    before = project.files("dist")
    for rule, message in (("unencrypted_regex: .", "must encrypt each value"), ("path_regex: ^other/", "no matching")):
        project.rules(rule)
        with pytest.raises(K8sCdkError, match=f"(?s)Secret.login.k8s.yaml: .*{message}"):
            synth(project)
    (project.path / ".sops.yaml").unlink()
    with pytest.raises(K8sCdkError, match=r"encryptSecrets needs a \.sops\.yaml"):
        synth(project)
    assert project.files("dist") == before


APP = """
    from k8scdk import App, Chart, k8s
    app = App()
    password = app.node.try_get_context("password") or "plum-quince-4471"
    k8s.KubeSecret(Chart(app, "shop"), "login", metadata={"name": "login"}, string_data={"a": "a", "b": password})
    app.synth()
"""


def test_the_commands_compare_what_is_encrypted(project):
    project.write("app.py", APP)
    project.write("k8scdk.yaml", "environments: {prod: {encryptSecrets: true}}")
    project.cli("synth")
    project.cli("synth", "--check")
    assert project.cli("synth", "--stdout").stdout == project.read(f"dist/prod/{LOGIN}")
    project.cli("diff")
    changed = project.cli("diff", "-c", "password=other", status=1).stdout
    assert re.findall(r"stringData\.\w", changed) == ["stringData.b"]
    assert "helm does not decrypt" in project.cli("synth", "--format=helm", "--chart-version=1.0.0", status=1).stderr
    project.lose_key()
    assert "none of the keys" in project.cli("synth", "--check", status=1).stderr
    project.cli("synth")


SECRET = """\
# A comment.
kind: Secret
apiVersion: v1
stringData: {user: storefront, password: plum-quince-4471, "on": "yes"}
metadata: {name: NAME, annotations: {since: "2024-01-01"}}
"""
BOTH = "---\n".join(SECRET.replace("NAME", name) for name in ("zebra", "apple"))


def passed_through(project, source, edit=lambda included: None, **chart):
    app = App()
    scope = Chart(app, "shop", **chart)
    k8s.KubeConfigMap(scope, "options")
    edit(Include(scope, "a", url=source) if "." in source else Kustomize(scope, "a", path=source))
    app.synth()
    return Testing.validate(app)


@pytest.fixture
def both(project):
    need_tool("kustomize")
    project.encrypt("base/both.yaml", BOTH, ONLY_VALUES)
    project.write("base/kustomization.yaml", "resources: [both.yaml]")
    project.write("top/kustomization.yaml", "resources: [../base]")


@pytest.mark.parametrize("source", ["base/both.yaml", "top"])
def test_an_encrypted_file_passes_through_whole(project, both, source):
    subprocess.run([need_tool("git"), "init", "-q"], check=True)
    assert passed_through(project, source) == []
    assert project.read("dist/shop.Secret.zebra.k8s.yaml") == project.read("base/both.yaml")
    assert decrypted(project, "shop.Secret.zebra.k8s.yaml") == list(yaml.safe_load_all(BOTH))
    assert "Secret" not in project.read("dist/shop.k8s.yaml")


def test_an_encrypted_json_file_passes_through(project):
    text = '{"kind": "Secret", "apiVersion": "v1", "metadata": {"name": "a"}, "data": {"b": "Yg==", "a": "YQ=="}}'
    project.encrypt("a.json", text, ONLY_VALUES)
    passed_through(project, "a.json")
    assert decrypted(project, "shop.Secret.a.k8s.yaml") == [yaml.safe_load(text)]


BREAKS = {
    "metadata.namespace: was changed after SOPS": {"namespace": "shop"},
    "metadata.labels.team: was changed after SOPS": {"labels": {"team": "a"}},
    "stringData.more: was changed": {"edit": lambda a: a.api_objects[0].add_merge_patch({"stringData": {"more": "a"}})},
    "only 1 stay": {"edit": lambda included: Overlay(included, name="apple").remove()},
}


@pytest.mark.parametrize("message", BREAKS)
def test_what_would_break_the_mac_is_an_error(project, both, message):
    with pytest.raises(K8sCdkError, match=message):
        passed_through(project, "base/both.yaml", **BREAKS[message])
    assert not (project.path / "dist").exists()


def test_a_kustomization_may_not_change_it_either(project, both):
    project.write("top/kustomization.yaml", "{resources: [../base], namePrefix: eu-}")
    with pytest.raises(K8sCdkError, match=r"metadata\.name: was changed after SOPS"):
        passed_through(project, "top")


def test_metadata_may_change_if_the_mac_leaves_it_out(project):
    project.rules("mac_only_encrypted: true")
    project.encrypt("both.yaml", BOTH, ONLY_VALUES)
    passed_through(project, "both.yaml", namespace="shop")
    first, _ = decrypted(project, "shop.Secret.zebra.k8s.yaml")
    assert (first["metadata"]["namespace"], first["stringData"]["user"]) == ("shop", "storefront")


def test_ciphertext_that_nothing_would_decrypt_is_an_error(project, both):
    project.encrypt("whole.yaml", SECRET)
    with pytest.raises(K8sCdkError, match="kind: is encrypted too"):
        passed_through(project, "whole.yaml")
    project.encrypt("base/a.env", "A=b\n")
    project.write("base/kustomization.yaml", "secretGenerator: [{name: a, envs: [a.env]}]")
    with pytest.raises(K8sCdkError, match=r"data\.A: is still encrypted by SOPS"):
        passed_through(project, "base")
    fields = Yaml.load("base/both.yaml")[0]
    ApiObject(chart := Testing.chart(), "a", api_version=fields.pop("apiVersion"), **fields)
    with pytest.raises(K8sCdkError, match="read the file with Include"):
        chart.node.root.synth_yaml()


def test_validate_judges_what_it_can_see(project):
    project.encrypt("a.yaml", SECRET.replace("user:", "'a b':"), ONLY_VALUES)
    project.lose_key()
    found = project.cli("validate", "a.yaml", status=1).stdout
    assert re.findall(r"error: (\S+)", found) == ['stringData["a', "metadata.name:"]


def test_a_whole_encrypted_file_is_no_value_of_a_secret(project):
    file = project.encrypt("base/settings.yaml", "password: plum-quince-4471")
    chart = Testing.chart()
    k8s.KubeConfigMap(chart, "for-the-pod-to-decrypt", data={"settings.yaml": file.read_text()})
    assert "ENC[" in App.of(chart).synth_yaml()
    project.write("base/kustomization.yaml", "secretGenerator: [{name: a, files: [settings.yaml]}]")
    Kustomize(chart, "base", path="base")
    with pytest.raises(K8sCdkError, match=r'data\["settings.yaml"\]: is still encrypted by SOPS'):
        App.of(chart).synth_yaml()


def test_an_annotation_that_repeats_the_values_is_not_written(project):
    project.write("k8scdk.yaml", "encryptSecrets: true")
    app, saved = App(), {"kubectl.kubernetes.io/last-applied-configuration": '{"stringData":{"a":"plum-quince"}}'}
    k8s.KubeSecret(Chart(app, "shop"), "login", metadata={"annotations": saved}, string_data={"a": "plum-quince"})
    with pytest.raises(K8sCdkError, match=r"last-applied-configuration.* holds a copy of the Secret's values"):
        app.synth()
    assert not (project.path / "dist").exists()
    app, about = App(), {"about": "for the customer data: rotate yearly"}
    k8s.KubeSecret(Chart(app, "shop"), "login", metadata={"annotations": about}, string_data={"a": "plum-quince"})
    app.synth()
    assert b"rotate yearly" in b"".join(project.files("dist").values())


def test_a_secret_in_a_list_is_refused():
    chart, secret = Testing.chart(), {"apiVersion": "v1", "kind": "Secret", "stringData": {"a": "plum-quince"}}
    ApiObject(chart, "all", api_version="v1", kind="List", items=[secret])
    with pytest.raises(K8sCdkError, match=r"items\[0\]: is a Secret"):
        App.of(chart).synth_yaml()


def test_a_value_that_starts_with_a_tab_keeps_its_bytes(project):
    values = {"settings": "\ta\n\tb\n"}
    assert synth(project, values) == synth(project, values)
