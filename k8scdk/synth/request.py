"""What a command asks of the apps that it runs, and what each app answers."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

if TYPE_CHECKING:
    from k8scdk.base.decrypted import Decrypted
    from k8scdk.cluster.ownership.releases import Target
    from k8scdk.errors import K8sCdkError
    from k8scdk.kube.checks.options import CheckOptions
    from k8scdk.kube.checks.report import Finding
    from k8scdk.synth.output.helm_chart import HelmChart
    from k8scdk.synth.synthesis import Synthesis

Reply_co = TypeVar("Reply_co", covariant=True)


class Question(Protocol[Reply_co]):
    """Something to work out from a synthesized app, in its process. It must hash, and it and its reply pickle."""

    @property
    def needs_objects(self) -> bool:
        """Whether the app must keep each object's manifest and stages, which takes memory."""

    def reply(self, synthesis: Synthesis) -> Reply_co: ...


class Request(NamedTuple):
    """A command's options. They override what the app's code and k8scdk.yaml say."""

    project: str | None = None
    environment: str | None = None
    outdir: str | None = None
    strict: bool = False
    context: Mapping[str, Any] = {}
    write: bool = True
    only_reads: bool = False
    """True if the manifests are neither written, printed nor applied."""
    decrypts: bool = False
    """True if the manifests go to a cluster, so that those which SOPS encrypted must be decrypted."""
    target: Target | None = None
    """The cluster that the manifests are for. Helm charts are rendered against it."""
    helm: HelmChart | None = None
    checks: CheckOptions | None = None
    """If set, the app runs the checks, and writes nothing if they find an error."""
    questions: tuple[Question[Any], ...] = ()


class Answer(NamedTuple):
    """What one app's last `synth()` gave."""

    script: str
    outdir: str
    files: Mapping[str, str]
    """The text of each file, whether or not it was written."""
    private: frozenset[str]
    """The files that hold the values of Secrets."""
    decrypted: Mapping[str, Decrypted]
    """What the app's process has decrypted, for the command to hide."""
    missing_keys: list[K8sCdkError]
    objects: int
    findings: list[Finding]
    replies: Mapping[Question[Any], Any]
