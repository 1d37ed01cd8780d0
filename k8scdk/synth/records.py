"""What synth reads from a chart or an object. The public classes fill these in, so synth need not know them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import attrs

from k8scdk.base.data import FieldPath, Manifest, dig
from k8scdk.base.identity import object_id, title
from k8scdk.errors import Place
from k8scdk.kube.schema.kinds import Kind
from k8scdk.synth.app_state import AppState
from k8scdk.synth.constructs.construct import Construct
from k8scdk.synth.constructs.node import site_of
from k8scdk.synth.constructs.protocols import IConstruct
from k8scdk.synth.render.metadata import MetadataDraft
from k8scdk.synth.render.packing import unpacked
from k8scdk.synth.render.patches import Patch
from k8scdk.synth.render.pipeline import Draft

if TYPE_CHECKING:
    from k8scdk.base.yaml.reader import Document
    from k8scdk.helm.changes import Provenance

_ATTRIBUTE = "_k8scdk_record"


class RandomSecret(NamedTuple):
    """A Secret's value that a Helm chart makes up on every run."""

    release: Construct
    field: str
    is_in: Callable[[Manifest], bool]


@attrs.define(eq=False, repr=False)
class ChartRecord:
    """One chart."""

    construct: Construct
    app: AppState
    strict: bool
    override: Callable[[], Any] | None
    """The chart's `to_json`, if the user's class has its own."""
    random_secrets: list[RandomSecret] = attrs.Factory(list)
    encrypted_files: dict[str, list[Document]] = attrs.Factory(dict)
    """The documents of each included file that SOPS encrypted, by their MAC."""


@attrs.define(eq=False, repr=False)
class ObjectRecord:
    """One object, as the user gave it."""

    construct: Construct
    chart: ChartRecord
    body: dict[str, Any]
    """Every top-level field but `metadata`, each captured or packed."""
    metadata: MetadataDraft
    kind: Kind | None
    typed: bool
    """Whether the object is of a generated class, and so must fit its schema."""
    locate: Callable[[FieldPath], Place] | None
    """Finds a field's line, for an object that was read from a file."""
    override: Callable[[], Any] | None
    """The object's `to_json`, if the user's class has its own. cdk8s apps use that for fields that a class lacks."""
    patches: list[Patch] | None = None
    is_left_out: Callable[[Manifest], bool] | None = None
    """Tells from the finished manifest whether it stays out of the output, as a Helm chart's test hook does."""
    provenance: Callable[[Manifest], Provenance] | None = None
    """Tells from the finished manifest how helm rendered it, if that was for a cluster."""
    crd_outline: Manifest | None = None
    """For a CRD, the fields that say which APIs it serves. Its whole `spec` takes long to unpack."""

    @property
    def title(self) -> str:
        return title(self.body, self.construct.node.path)

    def draft(self) -> Draft:
        """Return the input of the pipeline."""
        if self.kind is None and object_id(self.body)[:2] in self.chart.app.cluster_scoped:
            self.metadata.drop_charts_namespace()
        metadata = self.metadata.for_pipeline(self.chart.app.resolvers)
        body = {**self.body, "metadata": metadata} if metadata else self.body
        site, deferred = site_of(self.construct.node), self.metadata.deferred
        patches, verbatim = self.patches or (), self.metadata.verbatim
        return Draft(body, self.kind, self.typed, deferred, site, patches, self.construct, self.locate, verbatim)


def attach(record: ChartRecord | ObjectRecord) -> None:
    """Store a record on its construct, and tell the app the scope that a CRD declares."""
    if isinstance(record, ObjectRecord) and record.body["kind"] == "CustomResourceDefinition":
        spec = unpacked(record.body).get("spec")
        group, kind, versions = dig(spec, "group"), dig(spec, "names", "kind"), dig(spec, "versions")
        if isinstance(versions, list):
            outlines = [{"name": dig(one, "name"), "served": dig(one, "served")} for one in versions]
            record.crd_outline = {"spec": {"group": group, "names": {"kind": kind}, "versions": outlines}}
        if dig(spec, "scope") == "Cluster" and isinstance(group, str) and isinstance(kind, str):
            record.chart.app.cluster_scoped.add((group, kind))
    object.__setattr__(record.construct, _ATTRIBUTE, record)


def record_of(construct: IConstruct) -> ChartRecord | ObjectRecord | None:
    """Return the record of a chart or an object. Other constructs have none."""
    return getattr(construct, _ATTRIBUTE, None)


def crds_under(top: IConstruct, but: IConstruct | None = None) -> Iterator[Manifest]:
    """Yield the outline of each CRD in a tree, before patches. Those that are children of `but` are passed over."""
    for record in map(record_of, top.node.find_all()):
        if isinstance(record, ObjectRecord) and record.crd_outline and record.construct.node.scope is not but:
            yield record.crd_outline


def enclosing_chart(construct: IConstruct | None) -> ChartRecord | None:
    """Return the nearest chart at or above a construct."""
    while construct is not None:
        if record := record_of(construct):
            return record.chart if isinstance(record, ObjectRecord) else record
        construct = construct.node.scope
    return None


def title_of(construct: IConstruct) -> str:
    """Name any construct in a message."""
    record = record_of(construct)
    return record.title if isinstance(record, ObjectRecord) else construct.node.path
