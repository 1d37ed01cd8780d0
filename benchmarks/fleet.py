"""The benchmark app: OBJECTS Kubernetes objects, five a service, SERVICES_PER_CHART services a chart.

It runs on k8scdk, or with FRAMEWORK=cdk8s on cdk8s (pip install cdk8s cdk8s-plus-34; needs Node.js).
Both must write the same manifests. With CHAIN=1 each object depends on the one before it.
"""

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING or os.environ.get("FRAMEWORK") != "cdk8s":
    from k8scdk import App, Chart, Construct, JsonPatch, k8s
else:
    from cdk8s import App, Chart, JsonPatch
    from cdk8s_plus_34 import k8s
    from constructs import Construct


class Service(Construct):
    def __init__(self, scope: Construct, id: str, *, index: int) -> None:
        super().__init__(scope, id)
        labels = {"app.kubernetes.io/name": id, "tier": ("web", "api", "batch")[index % 3]}
        port = 8000 + index % 1000
        config = k8s.KubeConfigMap(
            self,
            "config",
            data={"LOG_LEVEL": "info", "TRACING": "on", "app.ini": f"[server]\nport = {port}\n"},
        )
        container = k8s.Container(
            name="app",
            image=f"registry.example.com/{id}:1.{index}",
            args=["serve", f"--port={port}"],
            ports=[k8s.ContainerPort(name="http", container_port=port)],
            env=[k8s.EnvVar(name=f"SETTING_{n}", value=str(n * index)) for n in range(5)],
            env_from=[k8s.EnvFromSource(config_map_ref=k8s.ConfigMapEnvSource(name=config.name))],
            resources=k8s.ResourceRequirements(
                requests={"cpu": k8s.Quantity.from_string(f"{100 + index % 400}m")},
                limits={"memory": k8s.Quantity.from_string("512Mi")},
            ),
            readiness_probe=k8s.Probe(
                http_get=k8s.HttpGetAction(path="/ready", port=k8s.IntOrString.from_string("http"))
            ),
        )
        deployment = k8s.KubeDeployment(
            self,
            "deployment",
            spec=k8s.DeploymentSpec(
                selector=k8s.LabelSelector(match_labels=labels),
                template=k8s.PodTemplateSpec(
                    metadata=k8s.ObjectMeta(labels=labels), spec=k8s.PodSpec(containers=[container])
                ),
            ),
        )
        deployment.add_dependency(config)
        deployment.add_json_patch(JsonPatch.add("/spec/minReadySeconds", 5))
        service = k8s.KubeService(
            self,
            "service",
            spec=k8s.ServiceSpec(
                selector=labels,
                ports=[k8s.ServicePort(port=80, target_port=k8s.IntOrString.from_number(port))],
            ),
        )
        k8s.KubeHorizontalPodAutoscalerV2(
            self,
            "autoscaler",
            spec=k8s.HorizontalPodAutoscalerSpecV2(
                min_replicas=2,
                max_replicas=10,
                scale_target_ref=k8s.CrossVersionObjectReferenceV2(
                    api_version="apps/v1", kind="Deployment", name=deployment.name
                ),
            ),
        )
        backend = k8s.IngressBackend(
            service=k8s.IngressServiceBackend(name=service.name, port=k8s.ServiceBackendPort(number=80))
        )
        paths = [k8s.HttpIngressPath(path="/", path_type="Prefix", backend=backend)]
        k8s.KubeIngress(
            self,
            "ingress",
            spec=k8s.IngressSpec(
                rules=[k8s.IngressRule(host=f"{id}.example.com", http=k8s.HttpIngressRuleValue(paths=paths))]
            ),
        )


app = App(outdir=os.environ.get("OUTDIR", "dist"))
per_chart, chained = int(os.environ.get("SERVICES_PER_CHART", "20")), os.environ.get("CHAIN")
previous = None
for index in range(int(os.environ.get("OBJECTS", "5")) // 5):
    if index % per_chart == 0:
        team = f"team-{index // per_chart}"
        chart = Chart(app, team, namespace=team, labels={"team": team})
    service = Service(chart, f"svc-{index}", index=index)
    for obj in service.node.children if chained else ():
        if previous is not None:
            obj.node.add_dependency(previous)
        previous = obj
app.synth()
