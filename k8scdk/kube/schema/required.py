"""Which fields an object must be given."""

from __future__ import annotations

from k8scdk.kube.schema.model import Schema

# Built-in OpenAPI lists a field as required wherever Go writes it out even when empty.
# The server gives these a default, or takes their zero value.
_OPTIONAL_IN_PRACTICE = {
    "apiextensions.CustomResourceDefinitionVersion": ("served", "storage"),
    "apps.ControllerRevision": ("revision",),
    "authentication.TokenRequest": ("spec",),
    "authentication.TokenRequestSpec": ("audiences",),
    "batch.PodFailurePolicy": ("rules",),
    "batch.PodFailurePolicyOnPodConditionsPattern": ("status",),
    "core.Event": ("involvedObject",),
    "core.HTTPHeader": ("value",),
    "core.ISCSIPersistentVolumeSource": ("lun",),
    "core.ISCSIVolumeSource": ("lun",),
    "core.LimitRangeSpec": ("limits",),
    "core.PreferredSchedulingTerm": ("preference",),
    "core.ScaleIOPersistentVolumeSource": ("secretRef",),
    "core.ScaleIOVolumeSource": ("secretRef",),
    "core.SleepAction": ("seconds",),
    "core.Sysctl": ("value",),
    "core.TypedLocalObjectReference": ("kind", "name"),
    "discovery.EndpointSlice": ("endpoints",),
    "discovery.ForZone": ("name",),
    "rbac.RoleRef": ("apiGroup",),
    "resource.Counter": ("value",),
    "resource.DeviceCapacity": ("value",),
    "resource.DeviceClass": ("spec",),
    "resource.ResourceClaim": ("spec",),
    "resource.ResourceClaimTemplate": ("spec",),
    "resource.ResourceClaimTemplateSpec": ("spec",),
    "resource.ResourcePool": ("generation",),
    "scheduling.PriorityClass": ("value",),
    "storage.CSIDriver": ("spec",),
    "storage.CSINode": ("spec",),
    "storage.CSINodeSpec": ("drivers",),
    "storage.TokenRequest": ("audience",),
}


def required_fields(schema: Schema) -> tuple[str, ...]:
    """Return the wire names of the fields that must be given: those that are required and get no default."""
    if "required" not in schema.memo:
        parts = (schema.name or "").split(".")
        optional = (
            _OPTIONAL_IN_PRACTICE.get(f"{parts[-3]}.{parts[-1]}", ())
            if parts[:2] == ["io", "k8s"] and parts[2:]
            else ()
        )
        schema.memo["required"] = tuple(
            name
            for name in schema.required
            if name not in optional and (name not in schema.properties or schema.properties[name].default is None)
        )
    found: tuple[str, ...] = schema.memo["required"]
    return found
