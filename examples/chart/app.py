"""An app that ships as a Helm chart. `k8scdk synth` writes the chart, with its values.yaml, to dist/."""

from k8scdk import App, Chart, HelmValues, Overlay, k8s, plus

app = App()
chart = Chart(app, "notes", namespace="notes")

settings = k8s.KubeConfigMap(chart, "settings", metadata={"name": "settings"}, data={"GREETING": "Hello"})
account = plus.ServiceAccount(chart, "account", metadata={"name": "web"})
reader = plus.Role(chart, "reader")
reader.allow_read(plus.ApiResource.CONFIG_MAPS)
reader.bind(account)

web = plus.Deployment(chart, "web", metadata={"name": "web"}, replicas=2, service_account=account)
web.add_container(
    image="example.com/notes/web:1.4.0",
    port_number=8080,
    env_from=[plus.Env.from_config_map(plus.ConfigMap.from_config_map_name(chart, "used", settings.name))],
)
ingress = plus.Ingress(chart, "ingress")
ingress.add_host_default_backend("notes.example.com", plus.IngressBackend.from_service(web.expose_via_service()))
Overlay(app).restart_on_config_change()

values = HelmValues(app)
values.add_field("replicas", web, "spec.replicas", description="How many pods serve requests.")
values.add_field("nodeSelector", web, "spec.template.spec.nodeSelector")
values.add_field("greeting", settings, "data.GREETING")
values.add_image("image", "example.com/notes/web")
values.add_switch("ingress.enabled", ingress)
values.add_field("ingress.host", ingress, "spec.rules[0].host")
values.follow_release_namespace("notes")

app.synth()
