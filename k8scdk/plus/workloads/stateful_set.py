"""StatefulSets."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, TypeAlias

from k8scdk import Construct, Lazy, k8s
from k8scdk.bindings import Fields
from k8scdk.errors import K8sCdkError
from k8scdk.plus.core.arguments import checked, construct_takes, takes
from k8scdk.plus.core.members import Guarded, Setting, changed
from k8scdk.plus.core.ports import Protocol, forwarding_to
from k8scdk.plus.core.props import Choice, keywords, written
from k8scdk.plus.core.resource import OBJECT_ID, ExtraFields, beside, error_in, metadata_of
from k8scdk.plus.core.units import seconds
from k8scdk.plus.network.service import Service
from k8scdk.plus.pods.pod import ports_of
from k8scdk.plus.storage.claims import PersistentVolumeClaimTemplateProps, claim_template
from k8scdk.plus.storage.volumes import Volume
from k8scdk.plus.workloads.replicated import Replicated, ReplicatedProps


class PodManagementPolicy(Choice):
    """Whether a StatefulSet starts and stops its pods one by one or all at once."""

    ORDERED_READY = "OrderedReady"
    PARALLEL = "Parallel"


PodManagementPolicyLike: TypeAlias = PodManagementPolicy | Literal["OrderedReady", "Parallel"]


@checked
class StatefulSetUpdateStrategy(Guarded):
    """How a StatefulSet replaces its pods. Make one with `rolling_update` or `on_delete`."""

    __partition: int | None = None

    @classmethod
    def on_delete(cls) -> StatefulSetUpdateStrategy:
        """Replace a pod only when someone deletes it."""
        return cls()

    @classmethod
    def rolling_update(cls, *, partition: int | None = None) -> StatefulSetUpdateStrategy:
        """Replace the pods one by one, from the highest number down.

        Args:
            partition: Leave the pods with a lower number than this as they are. Defaults to 0.
        """
        strategy = cls()
        strategy.__partition = partition or 0
        return strategy

    def to_k8s(self) -> k8s.StatefulSetUpdateStrategy:
        """Return the low-level strategy."""
        if self.__partition is None:
            return k8s.StatefulSetUpdateStrategy(type="OnDelete")
        rolling = k8s.RollingUpdateStatefulSetStrategy(partition=self.__partition)
        return k8s.StatefulSetUpdateStrategy(type="RollingUpdate", rolling_update=rolling)


class StatefulSetProps(ReplicatedProps):
    """The keywords of `StatefulSet`.

    Args:
        pod_management_policy: Whether pods start one by one. Defaults to `ORDERED_READY`, where they do.
        service: The headless Service that gives the pods their DNS names. By default, a new one with the ports of
            `containers`.
        strategy: How the pods are replaced. Defaults to `StatefulSetUpdateStrategy.rolling_update()`.
        volume_claim_templates: Claims that each pod gets one of. Mount one as `Volume.from_name`. By default, none.
    """

    pod_management_policy: PodManagementPolicyLike | None = None
    service: Service | None = None
    strategy: StatefulSetUpdateStrategy | None = None
    volume_claim_templates: Sequence[PersistentVolumeClaimTemplateProps | Fields] | None = None


@checked
class StatefulSet(Replicated):
    """Keeps numbered pods running, each with a lasting DNS name and its own storage."""

    resource_type = "statefulsets"
    extra_fields = ExtraFields(k8s.StatefulSetSpec, "spec")
    pod_management_policy = Setting(PodManagementPolicy.ORDERED_READY)
    strategy = Setting(StatefulSetUpdateStrategy.rolling_update())

    @construct_takes(StatefulSetProps)
    def __init__(self, scope: Construct, id: str, props: StatefulSetProps) -> None:
        super().__init__(scope, id, **keywords(props, ReplicatedProps))
        self.__props: StatefulSetProps = props
        k8s.KubeStatefulSet(self, OBJECT_ID, metadata=metadata_of(props), spec=Lazy(self.__spec))
        self.__service = props.service or self.__headless_service()
        self.__service.select(self)
        self.api_object.add_dependency(self.__service)
        self.__templates: list[PersistentVolumeClaimTemplateProps] | None = None
        self.volume_claim_templates = props.volume_claim_templates
        self.apply_pod_policies()

    @property
    def service(self) -> Service:
        """The Service that gives the pods their DNS names."""
        return self.__service

    @property
    def volume_claim_templates(self) -> list[PersistentVolumeClaimTemplateProps] | None:
        """A copy of the list of claim templates, or `None` if none was given. It can be set."""
        return None if self.__templates is None else list(self.__templates)

    @volume_claim_templates.setter
    def volume_claim_templates(self, templates: Sequence[PersistentVolumeClaimTemplateProps | Fields] | None) -> None:
        self.__templates = None if templates is None else []
        for template in PersistentVolumeClaimTemplateProps.each(templates):
            self.add_volume_claim_template(**keywords(template))
        changed(self)

    @takes(PersistentVolumeClaimTemplateProps)
    def add_volume_claim_template(self, props: PersistentVolumeClaimTemplateProps) -> None:
        """Give each pod a claim of its own. A container must mount it, as `Volume.from_name` with the same name."""
        if any(one.name == props.name for one in self.__templates or ()):
            raise error_in(self, f"it already has a claim template {props.name!r}; give each its own name")
        self.__templates = [*(self.__templates or ()), props]
        changed(self)

    def __headless_service(self) -> Service:
        known = ports_of(self)
        if not known:
            raise error_in(self, "its Service needs a port; pass containers= with a port_number, or service=")
        # A Service with several ports must name them all.
        names = [f"{written(port.protocol or Protocol.TCP).lower()}-{port.number}" for port in known]
        ports = list(map(forwarding_to, known, names if len(known) > 1 else [None]))
        return Service(self, "Service", metadata=beside(self), cluster_ip="None", ports=ports)

    def _volumes_to_write(self) -> dict[Volume, str]:
        claimed = {template.name for template in self.__templates or ()}
        return {volume: name for volume, name in super()._volumes_to_write().items() if name not in claimed}

    def __spec(self) -> k8s.StatefulSetSpec:
        mounted = {mount.volume.name for one in (*self.containers, *self.init_containers) for mount in one.mounts}
        for template in self.__templates or ():
            if template.name not in mounted:
                advice = f"call mount(path, Volume.from_name(scope, id, {template.name!r})) on one"
                raise K8sCdkError(f"no container mounts the claim template {template.name!r}; {advice}")
        return k8s.StatefulSetSpec(
            replicas=self._replicas_to_write(default=1),
            min_ready_seconds=seconds(self.min_ready),
            pod_management_policy=self.pod_management_policy.value,
            service_name=self.__service.name,
            update_strategy=self.strategy.to_k8s(),
            selector=self.to_label_selector(),
            template=self.to_pod_template(),
            volume_claim_templates=[*map(claim_template, self.__templates or ())] or None,
        )
