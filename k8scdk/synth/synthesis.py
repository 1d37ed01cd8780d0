"""A whole app, from its tree to its files. Everything is rendered before anything is written."""

from __future__ import annotations

import json
from collections.abc import Iterable
from functools import partial
from itertools import compress
from typing import TYPE_CHECKING, NamedTuple

from k8scdk.base.ciphertext import CIPHERTEXT_START
from k8scdk.base.data import FieldPath
from k8scdk.base.decrypted import MISSING_KEYS, SPELLINGS
from k8scdk.errors import K8sCdkError, Place
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.schema.kinds import KindSet
from k8scdk.synth.app_state import app_state_of
from k8scdk.synth.collect import check_overlays, check_validations, render_chart, report_random_secrets
from k8scdk.synth.constructs.construct import Construct, made_at
from k8scdk.synth.constructs.node import Node
from k8scdk.synth.ordering import Ordering
from k8scdk.synth.output.helm_chart import HelmChart, chart_files
from k8scdk.synth.output.layout import DumpedObject, RenderedObject, YamlOutputType, dumped, lay_out
from k8scdk.synth.records import ChartRecord
from k8scdk.synth.render import history
from k8scdk.synth.render.pipeline import Rendering
from k8scdk.synth.run import Run, running

if TYPE_CHECKING:
    from k8scdk.synth.helm.chart import ChartTexts
    from k8scdk.synth.secrets.app_secrets import AppSecrets

INDEX_FILE = "construct-metadata.json"
_MAY_HOLD_SECRETS = ("Secret", "List", "SecretList")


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
    """Every chart of an app, rendered. Only the text is kept, unless `keep` asks for `objects` and `renderings` too.

    `is_output` says that the text is to be written, printed or applied, and not only read.
    """

    def __init__(
        self, app: Construct, *, helm: HelmChart | None = None, keep: bool = False, is_output: bool = False
    ) -> None:
        check_validations(app.node.find_all())
        app_state_of(app.node).status.note_synth()
        self.app = app
        self.objects: list[RenderedObject] = []
        self.renderings: dict[Node, Rendering] = {}
        self.charts: list[tuple[Construct, list[DumpedObject]]] = []
        self.secrets: AppSecrets | None = None
        """`None` unless some object has to do with secrets."""
        self.helm = helm
        self._chart: ChartTexts | None = None
        self._origins: dict[Node, history.ObjectOrigins] = {}
        keep = keep or helm is not None
        with running(app.node) as run:
            if keep or SPELLINGS:
                run.renderings = self.renderings
            ordering = Ordering(app.node)
            self.numbered = ordering.links_charts
            for chart in ordering.charts():
                documents, random = [], []
                for one in _output_of(chart, run):
                    document = dumped(one)
                    run.refuse_default_reprs(one.construct, one.manifest, document.text)
                    documents.append(self._guarded(one, document, chart, run))
                    if chart.random_secrets:
                        random += [secret for secret in chart.random_secrets if secret.is_in(one.manifest)]
                    if keep:
                        self.objects.append(one)
                self.charts.append((chart.construct, documents))
                report_random_secrets(random, run, is_output=is_output)
            check_overlays(run)
            if self.secrets and not run.failed:
                for error in self.secrets.incomplete_files():
                    run.fail(error)
            if helm and not run.failed:
                self._make_templates(helm, run)
        if is_output and MISSING_KEYS:
            raise MISSING_KEYS[0]

    def _guarded(self, rendered: RenderedObject, document: DumpedObject, chart: ChartRecord, run: Run) -> DumpedObject:
        if not (SPELLINGS or document.identity.kind in _MAY_HOLD_SECRETS or CIPHERTEXT_START in document.text):
            return document
        from k8scdk.synth.secrets.app_secrets import AppSecrets  # Many apps have no secrets.

        self.secrets = self.secrets or AppSecrets()
        document, errors = self.secrets.take(
            rendered.manifest, document, chart, partial(self.origin, rendered.construct)
        )
        for error in errors:
            run.fail(error)
        return document

    def _make_templates(self, helm: HelmChart, run: Run) -> None:
        """Replace the text of each document with its text in the chart."""
        from k8scdk.synth.helm.chart import ChartTexts  # It is slow to load, and few apps are charts.

        self._chart = chart = ChartTexts(helm.name, self.objects, self.renderings, self.schemas(), run)
        texts = iter(chart.texts)
        for _, documents in self.charts:
            documents[:] = [document._replace(text=next(texts)) for document in documents]
        if self.secrets:
            self.secrets.readable = list(compress(self.documents(), chart.show_secrets))

    def decrypt(self) -> None:
        """Put what each encrypted object holds in its place in `objects`, on its way to a cluster."""
        plain = self.secrets.decrypted() if self.secrets else {}
        self.objects = [
            RenderedObject(plain.get(construct, manifest), construct) for manifest, construct in self.objects
        ]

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
        encrypted = self.secrets.ciphertexts if self.secrets else {}
        return "---\n".join([encrypted.get(document.text, document.text) for document in self.documents()])

    def files(self, output: Output, *, secrets_apart: bool = False) -> dict[str, str]:
        """Return the text of each file in the output folder. `secrets_apart` gives each Secret a file of its own."""
        groups = self.secrets.groups(encrypts=secrets_apart) if self.secrets else []
        if self.helm and groups:
            problem = f"{groups[0][0].construct.node.path} is encrypted by SOPS, which helm does not decrypt"
            raise K8sCdkError(f"{problem}; leave it out of the chart", made_at(groups[0][0].construct))
        if self.helm and self._chart:
            folders = self._chart.crd_folders
            objects = chart_files(
                self.charts, output.layout, numbered=self.numbered, chart=self.helm, crd_folders=folders
            )
            return objects | self._chart.files
        files = lay_out(self.charts, output.layout, output.extension, numbered=self.numbered, apart=groups)
        if output.with_index:
            resources = {one.name: {"path": one.construct.node.path} for one in self.documents()}
            files[INDEX_FILE] = json.dumps({"version": "1.0.0", "resources": resources}, separators=(",", ":"))
        return files
