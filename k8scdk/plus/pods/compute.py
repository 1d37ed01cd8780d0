"""The CPU, memory, disk and devices that a container asks for."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, TypeAlias

from k8scdk import Size, k8s
from k8scdk.bindings import Fields
from k8scdk.errors import K8sCdkError
from k8scdk.plus.core.arguments import checked
from k8scdk.plus.core.expected import plain_forms
from k8scdk.plus.core.props import Props
from k8scdk.plus.core.units import SizeLike, in_gibibytes, in_mebibytes, number_text


@checked
class Cpu:
    """An amount of CPU. Make one with `millis` or `units`.

    Args:
        amount: The quantity, such as `250m`. It is also an attribute, which can be set until synth.
    """

    amount: str

    def __init__(self, amount: str) -> None:
        self.amount = amount

    def __str__(self) -> str:
        return self.amount

    @classmethod
    def millis(cls, amount: float) -> Cpu:
        """Count in thousandths of a CPU.

        Args:
            amount: How many.
        """
        return cls(f"{number_text(amount)}m")

    @classmethod
    def units(cls, amount: float) -> Cpu:
        """Count in whole CPUs.

        Args:
            amount: How many. It may be a fraction.
        """
        return cls(number_text(amount))


CpuLike: TypeAlias = Cpu | str | float
"""A `Cpu`, a quantity such as `"100m"`, or a number of CPUs."""


def _as_cpu(amount: str | float) -> Cpu:
    text = amount if isinstance(amount, str) else number_text(amount)
    if not re.fullmatch(r"([0-9]*\.)?[0-9]+m?", text):
        raise K8sCdkError(f"{amount!r} is not an amount of CPU such as '100m' or 0.5")
    return Cpu(text)


plain_forms(Cpu, (str, int, float), _as_cpu)


class CpuResources(Props):
    """A container's CPU.

    Args:
        limit: The most that it may use before it is slowed down. By default, there is no limit.
        request: What the scheduler sets aside for it. By default, the limit.
    """

    limit: CpuLike | None = None
    request: CpuLike | None = None


class MemoryResources(Props):
    """A container's memory.

    Args:
        limit: The most that it may use before it is killed. By default, there is no limit.
        request: What the scheduler sets aside for it. By default, the limit.
    """

    limit: SizeLike | None = None
    request: SizeLike | None = None


class EphemeralStorageResources(Props):
    """The node's disk space for a container's logs and writable layer.

    Args:
        limit: The most that it may use before its pod is evicted. By default, there is no limit.
        request: What the scheduler sets aside for it. By default, the limit.
    """

    limit: SizeLike | None = None
    request: SizeLike | None = None


class ContainerResources(Props):
    """All that a container asks for. It replaces the container's defaults as a whole.

    Args:
        cpu: Its CPU. By default, no request and no limit.
        ephemeral_storage: Its space on the node's disk. By default, no request and no limit.
        extended: Other resources by name, such as `{"nvidia.com/gpu": 1}` or `{"hugepages-2Mi": Size.gibibytes(1)}`.
            Each is written as a limit, which the server also takes as the request. By default, none.
        memory: Its memory. By default, no request and no limit.
    """

    cpu: CpuResources | Fields | None = None
    ephemeral_storage: EphemeralStorageResources | Fields | None = None
    extended: Mapping[str, int | SizeLike] | None = None
    memory: MemoryResources | Fields | None = None


def default_resources() -> ContainerResources:
    """Return what a container asks for unless it is told otherwise."""
    return ContainerResources(
        cpu=CpuResources(request=Cpu.millis(1000), limit=Cpu.millis(1500)),
        memory=MemoryResources(request=Size.mebibytes(512), limit=Size.mebibytes(2048)),
    )


def requirements(resources: ContainerResources) -> k8s.ResourceRequirements | None:
    """Return the low-level requests and limits, if there are any."""
    cpu, memory = CpuResources.of(resources.cpu), MemoryResources.of(resources.memory)
    disk = EphemeralStorageResources.of(resources.ephemeral_storage)
    requests = _amounts(cpu.request, memory.request, disk.request)
    limits = _amounts(cpu.limit, memory.limit, disk.limit)
    limits |= {name: str(amount) for name, amount in (resources.extended or {}).items()}
    return k8s.ResourceRequirements(limits=limits or None, requests=requests or None) if limits or requests else None


def _amounts(cpu: CpuLike | None, memory: SizeLike | None, disk: SizeLike | None) -> dict[str, Any]:
    amounts = {
        "cpu": cpu.amount if isinstance(cpu, Cpu) else cpu,
        "memory": in_mebibytes(memory),
        "ephemeral-storage": in_gibibytes(disk),
    }
    return {name: amount for name, amount in amounts.items() if amount is not None}
