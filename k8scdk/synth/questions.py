"""The questions that commands put to an app. Each is a `Question`, with a record for its reply."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import attrs

from k8scdk.base.data import FieldPath, Manifest
from k8scdk.base.identity import ObjectId, object_id
from k8scdk.errors import Place
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.synth.constructs.construct import Construct, made_at
from k8scdk.synth.positions import Position, positions_of
from k8scdk.synth.records import ChartRecord, ObjectRecord, record_of, title_of
from k8scdk.synth.render import history
from k8scdk.synth.synthesis import Synthesis

if TYPE_CHECKING:
    from k8scdk.helm.changes import Provenance


@attrs.frozen
class Stream:
    """Every manifest, as one YAML text."""

    needs_objects = False

    def reply(self, synthesis: Synthesis) -> str:
        return synthesis.stream()


class AppObject(NamedTuple):
    """A manifest, and where it came from."""

    manifest: Manifest
    title: str
    place: Place


@attrs.frozen
class Objects:
    """Every manifest, in the order written."""

    needs_objects = True

    def reply(self, synthesis: Synthesis) -> list[AppObject]:
        return [AppObject(manifest, title_of(one), _written_at(one)) for manifest, one in synthesis.objects]


def _written_at(construct: Construct) -> Place:
    """Return the line that made an object, which for an included one is in its own file."""
    record = record_of(construct)
    return record.locate(()) if isinstance(record, ObjectRecord) and record.locate else made_at(construct)


@attrs.frozen
class Positions:
    """The position of each of `Objects`."""

    needs_objects = True

    def reply(self, synthesis: Synthesis) -> list[Position]:
        return positions_of(construct for _, construct in synthesis.objects)


@attrs.frozen
class Provenances:
    """The path of each object that a Helm chart gave for a cluster, and how it was rendered."""

    needs_objects = True

    def reply(self, synthesis: Synthesis) -> list[tuple[str, Provenance]]:
        return [
            (construct.node.path, record.provenance(manifest))
            for manifest, construct in synthesis.objects
            if isinstance(record := record_of(construct), ObjectRecord) and record.provenance
        ]


@attrs.frozen
class AppSchemas:
    """The schemas and merge hints that the app uses."""

    needs_objects = True

    def reply(self, synthesis: Synthesis) -> Schemas:
        return synthesis.schemas()


class TreeRow(NamedTuple):
    """One construct."""

    path: str
    class_name: str
    is_chart: bool
    identity: ObjectId | None
    """`None` unless the construct is an object."""
    dependencies: list[str]
    """The paths of the constructs that it depends on."""


@attrs.frozen
class Tree:
    """Every construct below the app, in preorder."""

    needs_objects = True

    def reply(self, synthesis: Synthesis) -> list[TreeRow]:
        objects = synthesis.objects
        ids = {one.node: object_id(manifest) for manifest, one in objects if isinstance(record_of(one), ObjectRecord)}
        return [
            TreeRow(
                construct.node.path,
                type(construct).__name__,
                isinstance(record_of(construct), ChartRecord),
                ids.get(construct.node),
                list(dict.fromkeys(target.node.path for target in construct.node.dependencies)),
            )
            for construct in synthesis.app.node.find_all()[1:]
        ]


class ObjectHistory(NamedTuple):
    """An object after each stage of the pipeline."""

    title: str
    steps: list[history.Step]


@attrs.frozen
class History:
    """The history of the object at a construct path, or of the default child there. `None` if this app has neither."""

    construct_path: str
    field: FieldPath
    needs_objects = True

    def reply(self, synthesis: Synthesis) -> ObjectHistory | None:
        found = next((one for one in synthesis.app.node.find_all() if one.node.path == self.construct_path), None)
        while found is not None and found.node not in synthesis.renderings:
            found = found.node.default_child
        if found is None:
            return None
        return ObjectHistory(title_of(found), list(history.steps(synthesis.renderings[found.node], self.field)))
