"""Running the checks on an app's objects, in the order in which kubectl would read its output."""

from __future__ import annotations

from functools import partial

from k8scdk.kube.checks.applying import is_about_kubectl
from k8scdk.kube.checks.options import CheckOptions
from k8scdk.kube.checks.report import Finding
from k8scdk.kube.checks.runner import Origin, run_checks
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.schema.kinds import Kind, KindSet
from k8scdk.synth.app_project import project_of
from k8scdk.synth.constructs.construct import Construct
from k8scdk.synth.lost_order import lost_dependencies
from k8scdk.synth.output.layout import YamlOutputType, reading_order
from k8scdk.synth.questions import Stream
from k8scdk.synth.records import ObjectRecord, record_of
from k8scdk.synth.request import Request
from k8scdk.synth.synthesis import Output, Synthesis


def check_app(synthesis: Synthesis, output: Output, options: CheckOptions) -> list[tuple[Construct, Finding]]:
    """Return each finding with its object, in the app's order. The synthesis must have kept its objects."""
    objects = synthesis.objects
    order = reading_order(synthesis.charts, output.layout, output.extension, numbered=synthesis.numbered)

    def origin_of(position: int) -> Origin:
        construct = objects[order[position]].construct
        return Origin(partial(synthesis.origin, construct), construct.node.path)

    manifests = [objects[index].manifest for index in order]
    schemas = synthesis.schemas()
    # Two libraries may bring bindings for different releases of one CRD. Each object is judged by those that made it.
    own_schemas = {
        position: Schemas([KindSet.of([kind])]).over(schemas)
        for position, index in enumerate(order)
        if (kind := _kind_of_class(objects[index].construct)) and kind is not schemas.kind_of(manifests[position])
    }
    options = project_of(synthesis.app.node).check_options(options)
    checked = run_checks(manifests, origin_of, schemas, options, own_schemas)
    by_index = {order[position]: findings for position, findings in checked.items()}
    found = [(objects[index].construct, finding) for index in sorted(by_index) for finding in by_index[index]]
    return found + lost_dependencies(synthesis, output)


def _kind_of_class(construct: Construct) -> Kind | None:
    record = record_of(construct)
    return record.kind if isinstance(record, ObjectRecord) and record.typed else None


def findings_of(synthesis: Synthesis, output: Output, request: Request) -> list[Finding]:
    """Return an app's findings for a command that has asked for the checks."""
    if Stream() in request.questions:
        output = output._replace(layout=YamlOutputType.FILE_PER_APP)
    found = [finding for _, finding in check_app(synthesis, output, request.checks or CheckOptions())]
    # Helm installs a chart's objects in an order of its own, and keeps no copy of them in an annotation.
    return [finding for finding in found if not (request.helm and is_about_kubectl(finding.issue))]
