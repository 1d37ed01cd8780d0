"""Getting the manifests out of a tree, with the checks that span several objects."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from k8scdk.errors import K8sCdkError, some_of
from k8scdk.synth.constructs.construct import made_at
from k8scdk.synth.constructs.protocols import IConstruct
from k8scdk.synth.ordering import objects_in_order
from k8scdk.synth.output.layout import RenderedObject
from k8scdk.synth.records import ChartRecord, RandomSecret
from k8scdk.synth.run import Run, is_running


def check_validations(constructs: Iterable[IConstruct]) -> None:
    """Run the validations that users added, and raise with all their messages."""
    if is_running():
        return  # They ran when the run began.
    lines = [
        f"{made_at(construct)}: [{construct.node.path}] {message}"
        for construct in constructs
        for message in construct.node.validate()
    ]
    if lines:
        raise K8sCdkError("\n  ".join(["Validation failed with the following errors:", *lines]))


def render_chart(chart: ChartRecord, run: Run) -> Iterator[RenderedObject]:
    """Render a chart's objects. One that fails is noted in the run and left out, as is one that a patch removed."""
    for obj in objects_in_order(chart):
        try:
            manifest = run.output(obj)
        except K8sCdkError as error:
            run.fail(error)
        else:
            if manifest is not None and not (obj.is_left_out and obj.is_left_out(manifest)):
                yield RenderedObject(manifest, obj.construct)


def report_random_secrets(secrets: Sequence[RandomSecret], run: Run, *, is_output: bool) -> None:
    """Fail if such values are about to be written, printed or applied. Otherwise they do no harm yet, so warn."""
    for release in dict.fromkeys(secret.release for secret in secrets):
        fields = some_of((secret.field for secret in secrets if secret.release is release), 20)
        message = (
            f"{release.node.path}: the chart makes up {fields} on every run, so each apply would replace the value in"
            " use; give the chart the value or an existing Secret, or pass ignore=['changes']"
        )
        if is_output:
            run.fail(K8sCdkError(message, made_at(release)))
        else:
            run.warn_once(message, made_at(release))


def check_overlays(run: Run, within: ChartRecord | None = None) -> None:
    """Report overlays that matched nothing. With a chart, only those that can match nothing outside it."""
    if run.app.overlays and not run.failed:
        from k8scdk.synth.overlay_report import report_overlays  # Many apps have no overlay.

        report_overlays(run, within)
