"""From an app's finished manifests to the texts of its chart."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from k8scdk.base.data import leaves
from k8scdk.base.identity import SECRET_FIELDS, has_secret_values, object_id
from k8scdk.base.yaml.writer import dump_document
from k8scdk.kube.checks.objects import schemas_of_crds
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.synth.constructs.node import Node
from k8scdk.synth.helm.binding import Binding
from k8scdk.synth.helm.crds import crd_folders, kept
from k8scdk.synth.helm.objects import ChartObject
from k8scdk.synth.helm.template import HELPERS_FILE, Templates
from k8scdk.synth.output.helm_chart import CRDS, KEPT_CRDS
from k8scdk.synth.output.layout import RenderedObject
from k8scdk.synth.render.pipeline import Rendering
from k8scdk.synth.run import Run


class ChartTexts:
    """The chart's text for each object, and its files that hold none. Mistakes in `HelmValues` go to the run."""

    def __init__(
        self,
        name: str,
        rendered: Sequence[RenderedObject],
        renderings: Mapping[Node, Rendering],
        schemas: Schemas,
        run: Run,
    ) -> None:
        self.crd_folders = crd_folders([manifest for manifest, _ in rendered])
        self.files: dict[str, str] = {}
        templates, objects = Templates(name), []
        schemas = schemas_of_crds([manifest for manifest, _ in rendered]).over(schemas)
        for manifest, construct in rendered:
            folder, rendering = self.crd_folders.get(object_id(manifest)), renderings.get(construct.node)
            kind = rendering.draft.kind if rendering and rendering.draft.typed else schemas.kind_of(manifest)
            objects.append(
                ChartObject(kept(manifest) if folder == KEPT_CRDS else manifest, construct, kind, folder == CRDS)
            )
        if run.app.helm_values:
            values = Binding(objects, schemas, templates, run.fail).bind(run.app.helm_values, renderings)
            self.files = {**values.files(), HELPERS_FILE: templates.helpers()}
        self.texts = [
            dump_document(obj.manifest) if obj.is_in_crds else templates.document(obj.manifest, obj.slots, obj.switches)
            for obj in objects
        ]
        """In the order of `rendered`."""
        self.show_secrets = [_shows_secret_values(obj) for obj in objects]
        """For each text, whether it holds a value of a Secret."""


def _shows_secret_values(obj: ChartObject) -> bool:
    written = [
        text
        for field in SECRET_FIELDS
        for path, text in leaves(obj.manifest.get(field), (field,))
        if not any(path[: len(given)] == given for given in obj.fields)
    ]
    return has_secret_values(obj.manifest | {"data": written, "stringData": None})
