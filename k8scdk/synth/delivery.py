"""`App.synth()`: synthesize, check if asked to, write, and answer the command."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from k8scdk.base.decrypted import MISSING_KEYS, SPELLINGS
from k8scdk.errors import K8sCdkError, Place
from k8scdk.synth.app_project import project_of
from k8scdk.synth.app_state import app_state_of
from k8scdk.synth.constructs.construct import Construct, made_at
from k8scdk.synth.constructs.node import contexts_of
from k8scdk.synth.host import Host
from k8scdk.synth.output.helm_chart import HelmChart, configured_chart
from k8scdk.synth.output.layout import FILE_PER_OBJECT, refuse_repeats
from k8scdk.synth.request import Answer, Request
from k8scdk.synth.synthesis import Output, Synthesis

if TYPE_CHECKING:
    from k8scdk.kube.checks.report import Finding
    from k8scdk.synth.secrets.tracking import Exposure


def deliver(app: Construct, output: Output, host: Host, *, app_id: str, script: str) -> None:
    """Do what the host's request asks with one app. Nothing is written until all of it has been rendered."""
    request, status = host.request, app_state_of(app.node).status
    status.failed = True
    if not (request.project or request.only_reads):  # A command has chosen the format already.
        request = request._replace(helm=_configured_chart(app))
    keep = request.checks is not None or any(question.needs_objects for question in request.questions)
    synthesis = Synthesis(app, helm=request.helm, keep=keep, is_output=not request.only_reads)
    refuse_repeats(synthesis.charts, output.layout, output.folder)
    contexts_of(app.node)[0].check_flags()
    if request.decrypts:
        synthesis.decrypt()
    findings, is_refused = _check(synthesis, output, request)
    folder = os.path.abspath(output.folder)
    files, exposures = _files(synthesis, output, request, folder)
    answer = Answer(
        script=script,
        outdir=folder,
        files=files,
        private=frozenset(exposure.file for exposure in exposures),
        decrypted=dict(SPELLINGS),
        missing_keys=[*MISSING_KEYS],
        objects=len(synthesis.documents()),
        findings=findings,
        replies={question: question.reply(synthesis) for question in request.questions},
    )
    if is_written := request.write and not is_refused:
        if exposures:
            _refuse_tracked(app, folder, exposures)
        if request.helm:
            _check_crds(folder, request.helm, synthesis)
        host.write(app_id, answer, made_at(app))
    host.answer(app_id, answer, is_written=is_written)
    status.failed = False


def _configured_chart(app: Construct) -> HelmChart | None:
    project = project_of(app.node)
    chart = configured_chart(project)
    if chart and (problem := chart.problem()):
        raise K8sCdkError(problem, Place(os.path.join(project.folder, "k8scdk.yaml")))
    return chart


def _check_crds(folder: str, chart: HelmChart, synthesis: Synthesis) -> None:
    from k8scdk.synth.helm.crds import check_upgrade  # It loads the YAML reader.

    check_upgrade(folder, chart, synthesis.objects)


def _files(
    synthesis: Synthesis, output: Output, request: Request, folder: str
) -> tuple[dict[str, str], list[Exposure]]:
    """Return the text of each file, and the places in them at which a Secret's values can be read."""
    project = project_of(synthesis.app.node)
    encrypts = project.encrypts_secrets and not (request.only_reads or request.decrypts)
    files = synthesis.files(output, secrets_apart=encrypts)
    if synthesis.secrets and encrypts:
        is_check = not (request.write or request.questions)
        files = synthesis.secrets.encrypt(files, folder, project.folder, must_compare=is_check)
    return files, synthesis.secrets.exposures(files) if synthesis.secrets else []


def _refuse_tracked(app: Construct, folder: str, exposures: list[Exposure]) -> None:
    from k8scdk.synth.secrets.tracking import refuse_tracked  # This loads subprocess, which is slow.

    remedy = "set `encryptSecrets: true`, have git ignore the output"
    refuse_tracked(folder, exposures, project_of(app.node).allowed_tracked_secrets, remedy)


def _check(synthesis: Synthesis, output: Output, request: Request) -> tuple[list[Finding], bool]:
    """Return the findings that the request asks for, and whether they keep the app from writing.

    Without checks, one of their faults is still worth a warning: a lost dependency.
    """
    # Imported late: the checks take long to load, and a plain synth runs none.
    if request.checks is not None:
        from k8scdk.kube.checks.report import fails
        from k8scdk.synth.checking import findings_of

        findings = findings_of(synthesis, output, request)
        return findings, fails(findings, request.checks)
    if output.layout in FILE_PER_OBJECT and request.write and not request.helm:
        from k8scdk.synth.lost_order import warn_of_lost_dependencies

        warn_of_lost_dependencies(synthesis, output)
    return [], False
