import pytest

from k8scdk import ApiObject, App, Chart, JsonPatch, K8sCdkError, Lazy, Testing, k8s


def test_lazy_values_work_in_any_field_and_in_patches():
    hosts = []
    service = k8s.KubeService(
        Testing.chart(),
        "web",
        spec=Lazy(
            lambda: k8s.ServiceSpec(
                external_ips=[Lazy(lambda: Lazy(lambda: hosts[0]))],
                external_name=Lazy(lambda: None),
                ports=Lazy(lambda: [{"port": Lazy(lambda: len(hosts))}]),
            )
        ),
    )
    service.add_json_patch(JsonPatch.add("/spec/ports/-", Lazy(lambda: k8s.ServicePort(port=Lazy(lambda: 80)))))
    hosts.append("10.0.0.1")
    assert service.to_json()["spec"] == {"externalIPs": ["10.0.0.1"], "ports": [{"port": 1}, {"port": 80}]}


def test_producers_and_tokens_need_no_base_class():
    class Producer:
        def produce(self):
            return "produced"

    class Token:
        def resolve(self):
            return "resolved"

    data = {"a": Lazy.any(Producer()), "b": Token()}
    assert k8s.KubeConfigMap(Testing.chart(), "map", data=data).to_json()["data"] == {"a": "produced", "b": "resolved"}


class Replace:
    def __init__(self, old, new):
        self.old, self.new = old, new

    def resolve(self, context):
        if context.value == self.old:
            context.replace_value(self.new(context))


def test_resolvers_see_wire_names_and_each_others_results_but_no_patches():
    resolvers = [Replace("$key", lambda context: "/".join(context.key)), Replace("$alias", lambda context: "$key")]
    chart = Chart(App(resolvers=resolvers), "shop")
    pod = k8s.KubePod(chart, "pod", spec={"containers": [{"name": "a", "working_dir": "$alias"}]})
    pod.add_json_patch(JsonPatch.add("/spec/hostname", "$key"))
    assert pod.to_json()["spec"] == {
        "containers": [{"name": "a", "workingDir": "spec/containers/0/workingDir"}],
        "hostname": "$key",
    }


def _itself(obj):
    lazy = Lazy(lambda: lazy)
    return lazy


def _inside_itself(obj):
    lazy = Lazy(lambda: {"again": lazy})
    return lazy


def _calling_itself(obj):
    lazy = Lazy(lambda: lazy.produce())
    return lazy


FAILURES = {
    "returns itself": (_itself, r"spec: replaced 100 times.*the Lazy made at .*test_resolve.py:\d+ is part of a cycle"),
    "holds itself": (_inside_itself, "spec.*: a value contains itself"),
    "calls itself": (_calling_itself, "is part of a cycle"),
    "needs its own manifest": (lambda obj: Lazy(lambda: obj().to_json()), "test/raw => test/raw"),
    "raises": (lambda obj: Lazy(lambda: 1 / 0), r"spec: .*test_resolve.py:\d+ raised ZeroDivisionError: division"),
    "adds a construct": (lambda obj: Lazy(lambda: k8s.KubePod(obj().chart, "late")), "being synthesized"),
}


@pytest.mark.parametrize("case", FAILURES)
def test_a_failing_lazy(case):
    make, message = FAILURES[case]
    obj = ApiObject(Testing.chart(), "raw", api_version="a.b/v1", kind="Thing", spec=make(lambda: obj))
    with pytest.raises(K8sCdkError, match=rf"(?s)test/raw \(a.b/v1 Thing\).*{message}"):
        obj.to_json()


def test_an_exception_in_a_secret_is_not_quoted():
    secret = k8s.KubeSecret(Testing.chart(), "login", string_data={"pin": Lazy(lambda: int("hunter2"))})
    with pytest.raises(K8sCdkError, match=r"raised ValueError$"):
        secret.to_json()


def test_a_finding_in_what_a_lazy_produced_has_the_line_of_its_struct(project):
    project.write(
        "app.py",
        """
        from k8scdk import App, Chart, Lazy, k8s
        app = App()
        containers = []
        k8s.KubePod(Chart(app, "shop"), "web", spec=Lazy(lambda: k8s.PodSpec(containers=containers)))
        containers.append(k8s.Container(name="Web", image="web:1"))
        app.synth()
        """,
    )
    assert project.cli("validate", status=1).stdout.startswith("app.py:5: shop/web")
