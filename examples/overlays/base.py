"""What every environment has."""

from k8scdk import Chart, Construct, k8s


class Shop(Chart):
    def __init__(self, scope: Construct, id: str) -> None:
        super().__init__(scope, id, namespace=id)
        self._add_deployment("web", tier="front")
        self._add_deployment("worker", tier="back")
        k8s.KubeService(
            self,
            "service",
            metadata=k8s.ObjectMeta(name="web"),
            spec=k8s.ServiceSpec(selector={"app": "web"}, ports=[k8s.ServicePort(port=80, target_port=8080)]),
        )

    def _add_deployment(self, name: str, *, tier: str) -> None:
        container = k8s.Container(
            name="main",
            image=f"example.com/shop/{name}:1.4",
            env=[k8s.EnvVar(name="DB_HOST", value="db"), k8s.EnvVar(name="LOG_LEVEL", value="info")],
        )
        k8s.KubeDeployment(
            self,
            name,
            metadata=k8s.ObjectMeta(name=name, labels={"tier": tier}),
            spec=k8s.DeploymentSpec(
                selector=k8s.LabelSelector(match_labels={"app": name}),
                template=k8s.PodTemplateSpec(
                    metadata=k8s.ObjectMeta(labels={"app": name}), spec=k8s.PodSpec(containers=[container])
                ),
            ),
        )
