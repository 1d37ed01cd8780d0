"""A whole app, from its tree to its files. Everything is rendered before anything is written."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import NamedTuple

from k8scdk.base.data import FieldPath
from k8scdk.base.yaml.writer import dump_document
from k8scdk.errors import Place
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.schema.kinds import KindSet
from k8scdk.synth.app_state import app_state_of
from k8scdk.synth.collect import check_overlays, check_validations, render_chart
from k8scdk.synth.constructs.construct import Construct, made_at
from k8scdk.synth.constructs.node import Node
from k8scdk.synth.ordering import Ordering
from k8scdk.synth.output.helm_chart import HelmChart, chart_files, dump_for_helm
from k8scdk.synth.output.layout import DumpedObject, RenderedObject, YamlOutputType, dumped, joined, lay_out
from k8scdk.synth.records import ChartRecord
from k8scdk.synth.render import history
from k8scdk.synth.render.pipeline import Rendering
from k8scdk.synth.run import Run, running

INDEX_FILE = "construct-metadata.json"


class Output(NamedTuple):
    """Where and how an app is written."""

    folder: str
    layout: YamlOutputType
    extension: str
    with_index: bool


def _output_of(chart: ChartRecord, run: Run) -> Iterable[RenderedObject]:
    if chart.override:
        return [RenderedObject(manifest, chart.construct) for manifest in chart.override()]
    return render_chart(chart, run)


class Synthesis:
    """Every chart of an app, rendered. Only the text is kept, unless `keep` asks for `objects` and `renderings` too."""

    def __init__(self, app: Construct, *, helm: HelmChart | None = None, keep: bool = False) -> None:
        check_validations(app.node.find_all())
        app_state_of(app.node).status.note_synth()
        self.app = app
        self.objects: list[RenderedObject] = []
        self.renderings: dict[Node, Rendering] = {}
        self.charts: list[tuple[Construct, list[DumpedObject]]] = []
        self._helm = helm
        self._origins: dict[Node, history.ObjectOrigins] = {}
        dump = dump_for_helm if helm else dump_document
        with running(app.node) as run:
            if keep:
                run.renderings = self.renderings
            ordering = Ordering(app.node)
            self.numbered = ordering.links_charts
            for chart in ordering.charts():
                documents = []
                for one in _output_of(chart, run):
                    documents.append(dumped(one, dump))
                    if keep:
                        self.objects.append(one)
                self.charts.append((chart.construct, documents))
            check_overlays(run)

    def schemas(self) -> Schemas:
        """Return the app's schemas and merge hints, with the kinds of its typed objects on top."""
        kinds = {draft.kind for one in self.renderings.values() if (draft := one.draft).typed and draft.kind}
        return Schemas([KindSet.of(kinds)]).over(app_state_of(self.app.node).schemas)

    def origin(self, construct: Construct, path: FieldPath) -> Place:
        """Return the line that set a field of an object."""
        rendering = self.renderings.get(construct.node)
        if not (rendering and path):
            return made_at(construct)
        if construct.node not in self._origins:
            self._origins[construct.node] = history.ObjectOrigins(rendering)
        return self._origins[construct.node].of(path)

    def documents(self) -> list[DumpedObject]:
        return [document for _, documents in self.charts for document in documents]

    def stream(self) -> str:
        """Return all documents as one text."""
        return joined(self.documents())

    def files(self, output: Output) -> dict[str, str]:
        """Return the text of each file in the output folder."""
        if self._helm:
            return chart_files(self.charts, output.layout, numbered=self.numbered, chart=self._helm)
        files = lay_out(self.charts, output.layout, output.extension, numbered=self.numbered)
        if output.with_index:
            resources = {one.name: {"path": one.construct.node.path} for one in self.documents()}
            files[INDEX_FILE] = json.dumps({"version": "1.0.0", "resources": resources}, separators=(",", ":"))
        return files
