"""Seeded random programs that run on k8scdk.plus and on cdk8s-plus alike. They avoid the mistakes that we correct.

    python tests/plus_programs.py compare PEER_PYTHON FIRST LAST    # print how the two libraries differ
    python tests/plus_programs.py record PEER_PYTHON                # after a change to this file

PEER_PYTHON has cdk8s and cdk8s-plus-34. A program's outcome is its manifests, or the step at which it raised.
"""

import difflib
import hashlib
import json
import random
import subprocess
import sys
from pathlib import Path

RECORDED = Path(__file__).with_name("data") / "plus" / "programs.json"
RECORDED_SEEDS = 300


class Dice:
    """Random choices that use only `random()`, whose sequence Python keeps from version to version."""

    def __init__(self, seed):
        self.random = random.Random(seed).random
        self.count = 0

    def chance(self, probability):
        return self.random() < probability

    def one(self, *options):
        return options[int(self.random() * len(options))]

    def few(self, make, least=0, most=3):
        return [make() for _ in range(self.one(*range(least, most + 1)))]

    def subset(self, *options):
        return [option for option in options if self.chance(0.5)]

    def some(self, probability=0.35, /, **makers):
        """Return some of the keywords. A tuple gives its options, and a function makes the value."""
        chosen = {name: make for name, make in makers.items() if self.chance(probability)}
        return {name: self.one(*make) if isinstance(make, tuple) else make() for name, make in chosen.items()}

    def slip(self):
        """Tell whether to make a mistake here, which both libraries must refuse."""
        return self.chance(0.01)

    def word(self, stem):
        self.count += 1
        return f"{stem}{self.count}"


BOOL = (True, False)


class Values(Dice):
    """Makes the arguments."""

    def __init__(self, seed, core, plus):
        super().__init__(seed)
        self.core, self.plus = core, plus
        self.app = core.Testing.app()
        self.made = {}
        self.scopes = self.few(self.chart, 1, 2)

    def chart(self):
        options = self.some(namespace=("shop", "lab"), labels=self.labels, disable_resource_name_hashes=BOOL)
        return self.core.Chart(self.app, self.word(self.one("chart", "Big Chart")), **options)

    def place(self):
        return self.one(*self.scopes), self.word(self.one("a", "Web", "a-rather-long-id-for-a-construct-", "x y"))

    def keep(self, kind, construct):
        self.made.setdefault(kind, []).append(construct)
        return construct

    def any(self, kind):
        """Return an earlier construct of a kind, or make one with the method of that name."""
        if kind in self.made and self.chance(0.75):
            return self.one(*self.made[kind])
        return self.keep(kind, getattr(self, kind)())

    def member(self, name):
        return self.one(*sorted(getattr(self.plus, name), key=lambda member: member.name))

    def members(self, name):
        return lambda: self.member(name)

    def labels(self):
        return {key: self.one("a", "true", "1") for key in self.subset("app", "tier", "example.com/x")}

    def metadata(self, namespaces=("shop", "data")):
        fields = self.some(name=lambda: self.word("given"), labels=self.labels, annotations=self.labels)
        return self.core.ApiObjectMetadata(**fields, **(self.some(namespace=namespaces) if namespaces else {}))

    def duration(self, *seconds):
        amount = self.one(*(seconds or (0, 15, 60, 120)))
        return self.core.Duration.seconds(amount) if amount % 60 else self.core.Duration.minutes(amount // 60)

    def size(self):
        return self.one(self.core.Size.gibibytes, self.core.Size.tebibytes)(self.one(1, 2, 20))

    def small_size(self):
        return self.one(self.core.Size.mebibytes, self.core.Size.gibibytes)(self.one(0, 1, 100, 1536))

    def expression(self):
        kinds = self.plus.LabelExpression
        if self.chance(0.5):
            return self.one(kinds.exists, kinds.does_not_exist)("track")
        return self.one(kinds.in_, kinds.not_in)("stage", ["b", "a"])

    def conditions(self):
        return self.some(0.6, labels=self.labels, expressions=lambda: self.few(self.expression))

    def config_map(self):
        if self.chance(0.2):
            return self.plus.ConfigMap.from_config_map_name(*self.place(), self.word("there"))
        options = self.some(data=self.entries, binary_data=({"bin": "AAE="},), immutable=BOOL, metadata=self.dns_name)
        return self.keep("resource", self.plus.ConfigMap(*self.named_place(), **options))

    def entries(self):
        return {key: self.one("1", "yes", "a\nb\n") for key in self.subset("B", "a.ini", "c")}

    def dns_name(self):
        return self.core.ApiObjectMetadata(name=self.word("given"))

    def named_place(self):
        """A place whose generated name is short and plain enough for a volume to be named after it."""
        return self.scopes[0], self.word("v")

    def secret(self):
        plus, place, common = self.plus, self.named_place(), self.some(immutable=BOOL, metadata=self.dns_name)
        return self.one(
            lambda: plus.Secret.from_secret_name(*place, self.word("there")),
            lambda: plus.Secret(*place, **common, **self.some(string_data=self.entries, type=("Opaque",))),
            lambda: plus.BasicAuthSecret(*place, username="u", password="p", **common),
            lambda: plus.TlsSecret(*place, tls_cert="c", tls_key="k", **common),
            lambda: plus.SshAuthSecret(*place, ssh_private_key="k", **common),
            lambda: plus.DockerConfigSecret(*place, data={"auths": {"r": {"auth": "é", "n": 1.0}}}, **common),
            lambda: plus.ServiceAccountTokenSecret(*place, service_account=self.any("account"), **common),
        )()

    def account(self):
        if self.chance(0.2):
            options = {"namespace_name": "default"} | self.some(namespace_name=("ops",))
            return self.plus.ServiceAccount.from_service_account_name(*self.place(), "there", **options)
        options = self.some(automount_token=(False,), metadata=self.metadata, secrets=self.secrets)
        return self.keep("resource", self.plus.ServiceAccount(*self.place(), **options))

    def secrets(self):
        return self.few(lambda: self.any("secret"), 0, 2)

    def storage(self):
        return self.some(
            0.7,
            access_modes=lambda: self.few(self.members("PersistentVolumeAccessMode"), 0, 2),
            storage_class_name=("", "fast"),
        )

    def claim(self):
        if self.chance(0.3):
            return self.plus.PersistentVolumeClaim.from_claim_name(*self.place(), self.word("there"))
        options = self.some(
            0.6, storage=self.small_size, volume_mode=self.members("PersistentVolumeMode"), volume=self.disk
        )
        return self.plus.PersistentVolumeClaim(*self.named_place(), **self.storage(), **options)

    def disk(self):
        kind, required, optional = self.one(
            ("AwsElasticBlockStorePersistentVolume", {"volume_id": "vol-1"}, {"partition": (0, 1)}),
            ("GCEPersistentDiskPersistentVolume", {"pd_name": "disk"}, {"partition": (0, 1)}),
            ("AzureDiskPersistentVolume", {"disk_name": "d", "disk_uri": "u"}, self.azure()),
        )
        options = self.some(
            storage=self.size,
            fs_type=("xfs",),
            read_only=BOOL,
            mount_options=([], ["noatime"]),
            reclaim_policy=self.members("PersistentVolumeReclaimPolicy"),
            volume_mode=self.members("PersistentVolumeMode"),
            metadata=self.metadata,
            **optional,
        )
        return getattr(self.plus, kind)(*self.place(), **required, **self.storage(), **options)

    def azure(self):
        return {
            "kind": self.members("AzureDiskPersistentVolumeKind"),
            "caching_mode": self.members("AzureDiskPersistentVolumeCachingMode"),
        }

    def volume(self):
        kinds, place, name = self.plus.Volume, self.place(), self.word("volume")
        named = {"name": (name,), "read_only": BOOL}
        files = self.some(default_mode=(0, 0o400), optional=BOOL, items=self.items)
        disk = {"fs_type": ("xfs",), **named}
        return self.one(
            lambda: kinds.from_name(*place, name),
            lambda: kinds.from_config_map(*place, self.config_map(), **files),
            lambda: kinds.from_secret(*place, self.any("secret"), name=name, **files),
            lambda: kinds.from_empty_dir(
                *place, name, **self.some(medium=self.members("EmptyDirMedium"), size_limit=self.small_size)
            ),
            lambda: kinds.from_host_path(*place, name, path="/p", **self.some(type=self.members("HostPathVolumeType"))),
            lambda: kinds.from_nfs(*place, name, path="/p", server="s", **self.some(read_only=BOOL)),
            lambda: kinds.from_csi(*place, "driver", **self.some(attributes=self.labels, **disk)),
            lambda: kinds.from_persistent_volume_claim(*place, self.claim(), **self.some(**named)),
            lambda: kinds.from_aws_elastic_block_store(*place, name, **self.some(partition=(0, 1), **disk)),
            lambda: kinds.from_gce_persistent_disk(*place, name, **self.some(partition=(0, 1), **disk)),
            lambda: kinds.from_azure_disk(*place, name, "uri", **self.some(**self.azure(), **disk)),
        )()

    def items(self):
        mapping = self.plus.PathMapping
        return {key: mapping(path=key, **self.some(mode=(0, 0o600))) for key in self.subset("b", "Z", "a", "10", "9")}

    def env_value(self):
        values, optional = self.plus.EnvValue, self.some(optional=BOOL)
        return self.one(
            lambda: values.from_value(self.one("text", "1", "", "$(A)")),
            lambda: values.from_config_map(self.any("config_map"), "key", **optional),
            lambda: self.any("secret").env_value("key", **optional),
            lambda: values.from_field_ref(self.member("EnvFieldPaths"), key="k", **self.some(api_version=("v1",))),
            lambda: values.from_resource(self.member("ResourceFieldPaths"), **self.some(divisor=("1", "1Mi"))),
            lambda: values.from_process("NEVER_SET_ANYWHERE", required=False),
        )()

    def env_from(self):
        if self.chance(0.5):
            return self.plus.Env.from_config_map(self.any("config_map"), self.one(None, "P_"))
        return self.one(self.plus.Env.from_secret, lambda one: self.plus.EnvFrom(None, "S_", one))(self.any("secret"))

    def probe(self):
        probes, times = self.plus.Probe, dict.fromkeys(("period_seconds", "timeout_seconds"), self.duration)
        options = self.some(
            failure_threshold=(0, 5), success_threshold=(1,), initial_delay_seconds=self.duration, **times
        )
        headers = ([], [self.plus.HttpHeader(name="A", value="b")])
        http = self.some(host=("h",), scheme=self.members("ConnectionScheme"), http_headers=headers)
        return self.one(
            lambda: probes.from_command(["true"], **options),
            lambda: probes.from_http_get("/up", **self.probe_port, **http, **options),
            lambda: probes.from_tcp_socket(**self.probe_port, **self.some(host=("h",)), **options),
            lambda: probes.from_grpc(**self.probe_port, **self.some(service=("s",)), **options),
        )()

    def handler(self):
        handlers = self.plus.Handler
        return self.one(
            lambda: handlers.from_command(["sleep", "5"]),
            lambda: handlers.from_http_get("/bye", **self.probe_port),
            lambda: handlers.from_tcp_socket(**self.probe_port, **self.some(host=("h",))),
        )()

    def port(self):
        self.count += 1
        options = self.some(protocol=(self.plus.Protocol.TCP,), host_port=(9000,), host_ip=("127.0.0.1",))
        name = {} if self.slip() else {"name": f"p{self.count}"}
        return {"number": 80 if self.slip() else 1000 + self.count, **name, **options}

    def resources(self):
        plus = self.plus

        def pair(kind, amount):
            return lambda: kind(**self.some(0.6, request=amount, limit=amount))

        parts = self.some(
            0.7,
            cpu=pair(plus.CpuResources, lambda: self.one(plus.Cpu.millis, plus.Cpu.units)(self.one(0, 0.5, 2, 250.0))),
            memory=pair(plus.MemoryResources, self.small_size),
            ephemeral_storage=pair(plus.EphemeralStorageResources, self.size),
        )
        return plus.ContainerResources(**parts)

    def container_security(self):
        plus, capabilities = self.plus, lambda: self.few(self.members("Capability"))
        options = self.some(
            user=(0, 1000),
            group=(0, 1000),
            ensure_non_root=BOOL,
            read_only_root_filesystem=BOOL,
            allow_privilege_escalation=BOOL,
            capabilities=lambda: plus.ContainerSecutiryContextCapabilities(
                **self.some(0.6, add=capabilities, drop=capabilities)
            ),
            seccomp_profile=lambda: plus.SeccompProfile(
                type=self.member("SeccompProfileType"), localhost_profile="p" if self.slip() else None
            ),
        )
        privileged = self.one(None, False, options.get("allow_privilege_escalation"))
        return plus.ContainerSecurityContextProps(privileged=privileged, **options)

    def mount_options(self):
        return self.some(
            0.25, read_only=BOOL, sub_path=("a",), sub_path_expr=("$(A)",), propagation=self.members("MountPropagation")
        )

    def container(self, *, runs_once=False, port_number=False):
        plus = self.plus
        options = self.some(
            0.25,
            args=([], ["a", ""]),
            command=([], ["run"]),
            working_dir=("/srv",),
            image_pull_policy=self.members("ImagePullPolicy"),
            env_variables=lambda: {name: self.env_value() for name in self.subset("Z", "A", "m")},
            env_from=lambda: self.few(self.env_from),
            ports=lambda: self.few(lambda: plus.ContainerPort(**self.port())),
            resources=self.resources,
            security_context=self.container_security,
            volume_mounts=lambda: self.few(
                lambda: plus.VolumeMount(path=self.word("/m"), volume=self.any("volume"), **self.mount_options())
            ),
        )
        if port_number:
            options |= {self.one("port", "port_number"): 8080, "ports": None}
        self.probe_port = self.some(port=(81,)) if port_number else {"port": 81}
        if not runs_once or self.slip():
            hooks = {"post_start": self.handler, "pre_stop": self.handler}
            options |= self.some(0.2, readiness=self.probe, liveness=self.probe, startup=self.probe)
            options |= self.some(0.2, lifecycle=lambda: plus.ContainerLifecycle(**self.some(0.6, **hooks)))
        return {"image": "shop/web:1", "name": self.word("c"), **options}

    def init_container(self):
        if self.chance(0.3):
            return {
                **self.container(port_number=self.chance(0.5)),
                "restart_policy": self.member("ContainerRestartPolicy"),
            }
        return self.container(runs_once=True) | self.some(0.6, name=(None,))

    def dns(self):
        options = self.some(
            hostname=("h",),
            subdomain=("s",),
            hostname_as_fqdn=BOOL,
            nameservers=([], ["192.0.2.1"]),
            searches=([], ["a.example"]),
            options=([], [self.plus.DnsOption(name="ndots", value="2"), self.plus.DnsOption(name="rotate")]),
        )
        policy = self.member("DnsPolicy") if options.get("nameservers") or self.slip() else None
        return self.plus.PodDnsProps(policy=policy, **options)

    def pod_options(self):
        plus = self.plus
        security = {
            "user": (0, 1),
            "group": (0, 2),
            "fs_group": (0, 3),
            "ensure_non_root": (True,),
            "fs_group_change_policy": self.members("FsGroupChangePolicy"),
            "sysctls": ([], [plus.Sysctl(name="a", value="1")]),
        }
        first = self.container(port_number=self.chance(0.6)) | self.some(0.5, name=(None,))
        return {"containers": [plus.ContainerProps(**first)]} | self.some(
            0.2,
            metadata=self.metadata,
            automount_service_account_token=BOOL,
            dns=self.dns,
            docker_registry_auth=lambda: self.any("secret"),
            enable_service_links=BOOL,
            host_aliases=([], [plus.HostAlias(ip="192.0.2.1", hostnames=["b", "a"])]),
            host_network=BOOL,
            init_containers=lambda: self.few(lambda: plus.ContainerProps(**self.init_container())),
            isolate=BOOL,
            restart_policy=self.members("RestartPolicy"),
            security_context=lambda: plus.PodSecurityContextProps(**self.some(**security)),
            service_account=lambda: self.any("account"),
            share_process_namespace=BOOL,
            termination_grace_period=self.duration,
            volumes=lambda: self.few(lambda: self.keep("volume", self.volume())),
        )


class Constructs(Values):
    """Makes the constructs that hold others together."""

    def workload_options(self):
        return self.pod_options() | self.some(0.2, pod_metadata=self.metadata, spread=BOOL)

    def pods(self):
        return self.one(self.pod, lambda: self.any("workload"), lambda: self.any("deployment"))()

    def pod(self):
        return self.keep("resource", self.plus.Pod(*self.place(), **self.pod_options()))

    def workload(self):
        return self.one(self.deployment, self.stateful_set, self.daemon_set, self.job, self.cron_job)()

    def deployment(self):
        amounts = self.plus.PercentOrAbsolute
        limits = dict.fromkeys(
            ("max_surge", "max_unavailable"),
            lambda: self.one(amounts.absolute, amounts.percent)(0 if self.chance(0.15) else 2),
        )
        strategies = self.plus.DeploymentStrategy
        options = self.some(
            0.3,
            replicas=(0, 3),
            min_ready=self.duration,
            progress_deadline=lambda: self.duration(0 if self.slip() else 900),
            revision_history_limit=(0, 2),
            strategy=lambda: (
                strategies.recreate() if self.chance(0.3) else strategies.rolling_update(**self.some(**limits))
            ),
        )
        return self.keep("resource", self.plus.Deployment(*self.place(), **self.workload_options(), **options))

    def stateful_set(self):
        strategies, options = self.plus.StatefulSetUpdateStrategy, self.workload_options()
        options |= self.some(
            replicas=(0, 3),
            min_ready=self.duration,
            pod_management_policy=self.members("PodManagementPolicy"),
            strategy=(strategies.on_delete(), strategies.rolling_update(), strategies.rolling_update(partition=2)),
            volume_claim_templates=([],),
        )
        first = options["containers"][0]
        if not (first.port or first.port_number or first.ports or self.slip()) or self.chance(0.2):
            options["service"] = self.service()
        made = self.plus.StatefulSet(*self.place(), **options)
        for name in self.subset(self.word("data"), self.word("log")):
            made.add_volume_claim_template(name=name, **self.storage(), **self.some(0.8, storage=self.small_size))
            if not self.slip():
                made.containers[0].mount(f"/{name}", self.plus.Volume.from_name(*self.place(), name))
        return made

    def daemon_set(self):
        return self.plus.DaemonSet(*self.place(), **self.workload_options(), **self.some(min_ready_seconds=(0, 9)))

    def job_options(self):
        return self.workload_options() | self.some(active_deadline=self.duration, backoff_limit=(0, 2))

    def job(self):
        return self.plus.Job(*self.place(), **self.job_options(), **self.some(ttl_after_finished=self.duration))

    def cron_job(self):
        options = self.some(
            concurrency_policy=self.members("ConcurrencyPolicy"),
            failed_jobs_retained=(0, 2),
            successful_jobs_retained=(0, 2),
            starting_deadline=lambda: self.duration(10, 60),
            suspend=BOOL,
            time_zone=("Etc/UTC",),
        )
        if not any("retained" in name for name in options) or self.slip():
            options |= self.some(ttl_after_finished=self.duration)
        return self.plus.CronJob(*self.place(), schedule=self.core.Cron.daily(), **self.job_options(), **options)

    def service_port(self):
        options = self.some(node_port=(30080,), protocol=self.members("Protocol"), target_port=(8080,))
        return {"port": self.one(80, 443), "name": self.word("p"), **options}

    def service(self):
        types = self.plus.ServiceType
        options = self.some(
            metadata=self.metadata,
            cluster_ip=("None",),
            external_i_ps=([], ["192.0.2.1"]),
            load_balancer_source_ranges=([], ["192.0.2.0/24"]),
            publish_not_ready_addresses=BOOL,
            type=(types.CLUSTER_IP, types.NODE_PORT, types.LOAD_BALANCER),
        )
        ports = self.few(lambda: self.plus.ServicePort(**self.service_port()), 0 if self.slip() else 1)
        return self.keep("resource", self.plus.Service(*self.place(), ports=ports, **options))

    def backend(self):
        if self.chance(0.15):
            return self.plus.IngressBackend.from_resource(self.any("deployment"))
        service = self.any("service")
        is_given = len(service.ports) > 1 or (self.chance(0.5) and service.ports)
        port = self.one(*service.ports).port if is_given else None
        return self.plus.IngressBackend.from_service(service, port=1 if self.slip() else port)

    def path(self):
        letters = "".join(self.few(lambda: self.one(*"aAbBzZ019-_./~*é(+%$"), 0, 4))
        return "/" if self.chance(0.05) else self.word(f"/{letters}")

    def tls(self):
        return self.plus.IngressTls(**self.some(0.6, hosts=([], ["a.example"]), secret=lambda: self.any("secret")))

    def ingress_rule(self):
        options = self.some(0.5, host=("a.example", "*.b.example"), path_type=self.members("HttpIngressPathType"))
        return self.plus.IngressRule(backend=self.backend(), path=None if self.chance(0.05) else self.path(), **options)

    def ingress(self):
        options = self.some(
            metadata=self.metadata, class_name=("edge",), default_backend=self.backend, tls=lambda: self.few(self.tls)
        )
        return self.plus.Ingress(*self.place(), rules=self.few(self.ingress_rule, 1, 8), **options)

    def namespace(self):
        return self.plus.Namespace(*self.place(), **self.some(metadata=self.dns_name))

    def namespaces(self, *names):
        if not names and self.chance(0.3):
            return self.plus.Namespaces.all(*self.place())
        options = {"names": self.one(*names)} if names else self.conditions() | self.some(names=(["b", "a"],))
        return self.plus.Namespaces.select(*self.place(), **options)

    def selection(self, namespaces):
        return self.plus.Pods.select(*self.place(), **self.conditions(), **self.some(0.5, namespaces=namespaces))

    def block(self):
        blocks, place = self.plus.NetworkPolicyIpBlock, self.place()
        return self.one(
            lambda: self.one(blocks.any_ipv4, blocks.any_ipv6)(*place),
            lambda: blocks.ipv4(*place, "192.0.2.0/24", self.one(None, [], ["192.0.2.0/25"])),
            lambda: blocks.ipv6(*place, self.one("2001:db8::/32", "::1/128")),
        )()

    def peer(self):
        return self.one(
            self.pods, self.block, self.namespace, self.namespaces, lambda: self.selection(self.namespaces)
        )()

    def policy_ports(self):
        ports = self.plus.NetworkPolicyPort
        options = {"port": (53,), "end_port": (60,), "protocol": self.members("NetworkProtocol")}
        kinds = (ports.tcp(80), ports.udp(53), ports.tcp_range(1, 9), ports.udp_range(2, 8))
        return self.few(lambda: self.one(*kinds, ports.of(**self.some(0.6, **options))))

    def traffic(self):
        def rule():
            return self.plus.NetworkPolicyRule(peer=self.peer(), **self.some(0.5, ports=self.policy_ports))

        options = self.some(
            0.6, default=self.members("NetworkPolicyTrafficDefault"), rules=lambda: self.few(rule, 0, 2)
        )
        return self.plus.NetworkPolicyTraffic(**options)

    def policy(self):
        selectors = (self.pods, lambda: self.selection(lambda: self.namespaces(["one"])))
        options = self.some(
            0.5,
            metadata=self.metadata,
            egress=self.traffic,
            ingress=self.traffic,
            selector=lambda: self.one(*selectors)(),
        )
        return self.plus.NetworkPolicy(*self.place(), **options)

    def subject(self):
        if self.chance(0.5):
            return self.any("account")
        return self.one(self.plus.User, self.plus.Group).from_name(*self.place(), "someone")

    def subjects(self):
        """Return subjects, one of them new, so that the binding's id is too."""
        return [*self.few(self.subject, 0, 2), self.plus.User.from_name(*self.place(), "new")]

    def resource(self):
        return self.config_map() if self.chance(0.5) else self.daemon_set()

    def api_resource(self):
        types = self.plus.ApiResource
        custom = types.custom(api_group=self.one("", "core", "example.com"), resource_type="things")
        return self.one(types.PODS, types.LEASES, custom) if self.chance(0.6) else self.any("resource")

    def endpoint(self):
        resource = self.api_resource()
        is_endpoint = isinstance(resource, self.plus.ApiResource | self.plus.Resource)
        return resource if is_endpoint and self.chance(0.7) else self.plus.NonApiResource.of("/metrics")

    def role(self):
        def rule():
            return self.plus.RolePolicyRule(verbs=self.subset("get", "use"), resources=self.few(self.api_resource))

        return self.plus.Role(*self.place(), **self.some(metadata=self.metadata, rules=lambda: self.few(rule)))

    def cluster_role(self):
        def rule():
            return self.plus.ClusterRolePolicyRule(verbs=["get"], endpoints=self.few(self.endpoint))

        options = self.some(metadata=self.metadata, aggregation_labels=self.labels, rules=lambda: self.few(rule))
        return self.plus.ClusterRole(*self.place(), **options)

    def metric(self, container):
        metrics, targets = self.plus.Metric, self.plus.MetricTarget
        target = self.one(targets.average_utilization(70), targets.average_value(0.5), targets.value(0))
        selector = self.some(0.5, label_selector=lambda: self.plus.LabelSelector.of(**self.conditions()))
        of_pods = (metrics.resource_cpu, metrics.resource_memory, metrics.resource_storage)
        of_one = (metrics.container_cpu, metrics.container_memory, metrics.container_ephemeral_storage)
        return self.one(
            lambda: self.one(*of_pods, metrics.resource_ephemeral_storage)(target),
            lambda: self.one(*of_one)(container=container, target=target),
            lambda: self.one(metrics.pods, metrics.external)(name="m", target=target, **selector),
            lambda: metrics.object(object=self.any("resource"), name="m", target=target, **selector),
        )()

    def scaling_rules(self):
        def policy():
            replicas = self.one(self.plus.Replicas.absolute, self.plus.Replicas.percent)(self.one(1, 50))
            return self.plus.ScalingPolicy(replicas=replicas, **self.some(duration=lambda: self.duration(1, 1800)))

        options = self.some(
            0.5,
            policies=lambda: self.few(policy),
            stabilization_window=self.duration,
            strategy=self.members("ScalingStrategy"),
        )
        return self.plus.ScalingRules(**options)


class Program(Constructs):
    """Each method whose name begins with `do_` is one kind of step."""

    def do_make(self):
        self.any(self.one("workload", "policy", "ingress", "role", "cluster_role", "service", "claim", "namespace"))

    def do_nest(self):
        self.scopes.append(self.core.Construct(*self.place()))

    def do_edit_pod(self):
        pods = self.pods()
        self.one(
            lambda: pods.add_container(**self.container()),
            lambda: pods.add_init_container(**self.init_container()),
            lambda: pods.attach_container(self.plus.Container(**self.container())),
            lambda: pods.add_host_alias(ip="192.0.2.2", hostnames=[]),
            lambda: pods.add_volume(self.volume()),
            lambda: pods.dns.add_search("b.example"),
            lambda: pods.dns.add_option(self.plus.DnsOption(name="edns0")),
            lambda: pods.pod_metadata.add_label("late", "pod"),
            lambda: pods.pod_metadata.add_annotation("late", "pod"),
            lambda: pods.metadata.add_label("late", "object"),
        )()

    def do_edit_container(self):
        container = self.one(*self.pods().containers)
        self.one(
            lambda: container.mount(self.word("/m"), self.any("volume"), **self.mount_options()),
            lambda: container.env.add_variable(self.one("A", "B"), self.env_value()),
            lambda: container.env.copy_from(self.env_from()),
            lambda: container.add_port(**self.port()) if container.port_number is None else None,
        )()

    def do_select(self):
        workload, label = self.any("deployment"), self.word("label")
        workload.pod_metadata.add_label(label, "x")
        workload.select(self.plus.LabelSelector.of(labels={label: "x"}, expressions=self.few(self.expression)))

    def do_choose_nodes(self):
        plus, scheduling, weight = self.plus, self.pods().scheduling, self.some(0.5, weight=(1, 100))
        labels, taints = plus.NodeLabelQuery, plus.NodeTaintQuery
        queries = (labels.is_("a", "b"), labels.in_("a", []), labels.exists("a"), labels.gt("n", ["1"]))
        effect = self.some(effect=self.members("TaintEffect"))
        if effect.get("effect") is plus.TaintEffect.NO_EXECUTE or self.slip():
            effect |= self.some(0.6, evict_after=self.duration)
        tolerated = (taints.any(), taints.exists("a", **effect), taints.is_("a", self.one("b", ""), **effect))
        self.one(
            lambda: scheduling.attract(plus.Node.labeled(*self.subset(*queries)), **weight),
            lambda: scheduling.tolerate(plus.Node.tainted(*self.subset(*tolerated))),
            lambda: self.pod().scheduling.assign(plus.Node.named("node-1")),
        )()

    def do_choose_neighbours(self):
        topologies, scheduling = self.plus.Topology, self.any("workload").scheduling
        options = self.some(0.5, weight=(1, 100), topology=(topologies.ZONE, topologies.custom("rack")))
        labelled = {"labels": {"a": "b"}, **self.some(names=(["b", "a"],))}
        namespaces = self.one(
            lambda: self.plus.Namespaces.all(*self.place()),
            lambda: self.plus.Namespaces.select(*self.place(), **labelled),
        )
        others = self.pods() if self.chance(0.5) else self.selection(namespaces)
        self.one(scheduling.colocate, scheduling.separate, lambda _, **given: scheduling.spread(**given))(
            others, **options
        )

    def do_connect(self):
        connections = self.pods().connections
        options = self.some(isolation=self.members("PodConnectionsIsolation"), ports=self.policy_ports)
        peers = (self.pod, self.block, self.namespace, lambda: self.selection(lambda: self.namespaces(["b", "a"])))
        is_local = options.get("isolation") is self.plus.PodConnectionsIsolation.POD
        peer = self.peer() if is_local or self.slip() else self.one(*peers)()
        self.one(connections.allow_to, connections.allow_from)(peer, **options)

    def do_edit_policy(self):
        policy = self.any("policy")
        self.one(policy.add_egress_rule, policy.add_ingress_rule)(self.peer(), self.one(None, self.policy_ports()))

    def do_expose(self):
        deployment, types = self.deployment(), self.plus.ServiceType
        ports = deployment.containers[0].ports
        if not ports and not self.slip():
            deployment.containers[0].add_port(number=8080)
            ports = deployment.containers[0].ports
        options = self.some(name=lambda: self.word("front"), service_type=(types.NODE_PORT,))
        if ports and (len(ports) > 1 or self.chance(0.4)):
            options["ports"] = [self.plus.ServicePort(port=80, target_port=None if self.slip() else ports[0].number)]
        if self.chance(0.5):
            self.keep("service", deployment.expose_via_service(**options))
            return
        if deployment.metadata.namespace != self.core.Chart.of(deployment).namespace or self.chance(0.5):
            options["ingress"] = self.any("ingress")
        deployment.expose_via_ingress(
            self.path(), **options, **self.some(path_type=self.members("HttpIngressPathType"))
        )

    def do_edit_service(self):
        service = self.any("service")
        self.one(
            lambda: service.bind(**self.service_port()),
            lambda: service.select(self.pods()),
            lambda: service.select_label("app", "web"),
            lambda: self.plus.Service(*self.place(), external_name="db.example"),
            lambda: self.plus.Service(*self.place(), selector=self.pods(), ports=[self.plus.ServicePort(port=1)]),
        )()

    def do_edit_ingress(self):
        ingress, path_type = self.any("ingress"), self.one(None, self.member("HttpIngressPathType"))
        self.one(
            lambda: ingress.add_rule(self.path(), self.backend(), path_type),
            lambda: ingress.add_host_rule("a.example", self.path(), self.backend(), path_type),
            lambda: ingress.add_host_default_backend(self.word("host"), self.backend()),
            lambda: ingress.add_tls(self.few(self.tls)),
        )()

    def do_scale(self):
        options = self.workload_options()
        target = self.plus.Deployment(*self.place(), **options, replicas=2 if self.slip() else self.one(None, 0))
        container = target.add_container(image="shop/side:1", name="side") if not self.slip() else target.containers[0]
        options = self.some(
            0.5,
            metadata=self.metadata,
            min_replicas=(0, 2, 9 if self.slip() else 5),
            metrics=lambda: self.few(lambda: self.metric(container)),
            scale_up=self.scaling_rules,
            scale_down=self.scaling_rules,
        )
        self.plus.HorizontalPodAutoscaler(*self.place(), target=target, max_replicas=5, **options)

    def do_allow(self):
        verbs = self.one("get", "read", "read_write", "delete_collection", "watch", "create")
        role, make = self.one((self.role, self.api_resource), (self.cluster_role, self.endpoint))
        getattr(self.any(role.__name__), f"allow_{verbs}")(*self.few(make))

    def do_bind(self):
        self.one(
            lambda: self.any("role").bind(*self.subjects()).add_subjects(*self.few(self.subject)),
            lambda: self.cluster_role().bind(*self.subjects()),
            lambda: self.cluster_role().bind_in_namespace("lab", *self.subjects()),
            lambda: self.plus.RoleBinding(*self.place(), role=self.any(self.one("role", "cluster_role"))),
            lambda: self.plus.ClusterRole(self.scopes[0], self.word("sum")).combine(self.any("cluster_role")),
            lambda: self.any("cluster_role").aggregate("to", "ops"),
            lambda: self.daemon_set().permissions.grant_read(*self.subjects()),
            lambda: self.any("service").permissions.grant_read_write(*self.subjects()),
        )()

    def do_bind_workload(self):
        identity = {"service_account": self.any("account")} if self.chance(0.7) else {}
        options = self.pod_options() | {"automount_service_account_token": not self.slip()} | identity
        pod = self.plus.Pod(*self.place(), **options)
        pod.permissions.grant_read(pod)

    def outcome(self):
        steps = [getattr(self, name) for name in sorted(dir(self)) if name.startswith("do_")]
        for number in range(self.one(2, 4, 8)):
            step = self.one(*steps)
            try:
                step()
            except self.core.Refusal as error:
                return {"raises": f"step {number}, {step.__name__}", "message": str(error)}
        try:
            return {"manifests": [chart.to_json() for chart in self.app.node.children]}
        except self.core.Refusal as error:
            return {"raises": "at synth", "message": str(error)}


def libraries(name):
    """Return the core's names and the high-level library."""
    from types import SimpleNamespace

    if name == "k8scdk":
        import k8scdk as core
        from k8scdk import Construct, K8sCdkError, plus
    else:
        import cdk8s as core
        import cdk8s_plus_34 as plus
        from constructs import Construct

        K8sCdkError = RuntimeError
    shared = {
        name: getattr(core, name) for name in ("ApiObjectMetadata", "Testing", "Chart", "Cron", "Duration", "Size")
    }
    return SimpleNamespace(Construct=Construct, Refusal=K8sCdkError, **shared), plus


def outcomes(library, seeds):
    core, plus = libraries(library)
    return [Program(seed, core, plus).outcome() for seed in seeds]


def comparable(outcome):
    return outcome.get("raises") or json.dumps(outcome["manifests"], indent=1, sort_keys=True)


def digest(outcome):
    return outcome.get("raises") or hashlib.sha256(comparable(outcome).encode()).hexdigest()[:16]


def peer_outcomes(python, first, last):
    printed = subprocess.run([python, __file__, "run", str(first), str(last)], check=True, stdout=subprocess.PIPE)
    return json.loads(printed.stdout)


def compare(python, first, last):
    seeds, differing, raising = range(first, last), 0, 0
    for seed, theirs, ours in zip(seeds, peer_outcomes(python, first, last), outcomes("k8scdk", seeds), strict=True):
        raising += "raises" in theirs
        if comparable(ours) == comparable(theirs):
            continue
        differing += 1
        if "raises" in ours or "raises" in theirs:
            lines = [f"{one.get('raises', 'accepted')}: {one.get('message', '')[:200]}" for one in (theirs, ours)]
        else:
            lines = list(difflib.unified_diff(comparable(theirs).splitlines(), comparable(ours).splitlines(), n=3))[3:]
        print(f"seed {seed}, cdk8s-plus then ours:", *lines[:14], sep="\n")
    print(f"{differing} of {len(seeds)} programs differ; cdk8s-plus refuses {raising}")
    return bool(differing)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["run", first, last]:
            json.dump(outcomes("cdk8s", range(int(first), int(last))), sys.stdout)
        case ["compare", python, first, last]:
            sys.exit(compare(python, int(first), int(last)))
        case ["record", python]:
            RECORDED.write_text(json.dumps([*map(digest, peer_outcomes(python, 0, RECORDED_SEEDS))], indent=0) + "\n")
        case _:
            sys.exit(__doc__)
