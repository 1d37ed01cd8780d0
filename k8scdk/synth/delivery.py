"""`App.synth()`: synthesize, check if asked to, write, and answer the command."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from k8scdk.synth.app_project import project_of
from k8scdk.synth.app_state import app_state_of
from k8scdk.synth.constructs.construct import Construct, made_at
from k8scdk.synth.host import Host
from k8scdk.synth.output.layout import FILE_PER_OBJECT, warn_of_repeats
from k8scdk.synth.request import Answer, Request
from k8scdk.synth.synthesis import Output, Synthesis

if TYPE_CHECKING:
    from k8scdk.kube.checks.report import Finding


def deliver(app: Construct, output: Output, host: Host, *, app_id: str, script: str) -> None:
    """Do what the host's request asks with one app. Nothing is written until all of it has been rendered."""
    request, status = host.request, app_state_of(app.node).status
    status.failed = True
    keep = request.checks is not None or any(question.needs_objects for question in request.questions)
    synthesis = Synthesis(app, helm=request.helm, keep=keep)
    findings, is_refused = _check(synthesis, output, request)
    answer = Answer(
        script=script,
        outdir=os.path.abspath(output.folder),
        files=synthesis.files(output),
        objects=len(synthesis.documents()),
        findings=findings,
        replies={question: question.reply(synthesis) for question in request.questions},
    )
    if request.write and not is_refused:
        host.write(app_id, answer, made_at(app))
        _warn_of_secrets(synthesis, answer)
    host.answer(app_id, answer)
    status.failed = False


def _warn_of_secrets(synthesis: Synthesis, answer: Answer) -> None:
    secrets = [one for one in synthesis.documents() if one.identity[:2] == ("", "Secret")]
    if secrets and not project_of(synthesis.app.node).allows_tracked_secrets:
        from k8scdk.synth.output.secrets import warn_of_tracked_secrets  # This loads subprocess, which is slow.

        warn_of_tracked_secrets(answer.outdir, answer.files, secrets)


def _check(synthesis: Synthesis, output: Output, request: Request) -> tuple[list[Finding], bool]:
    """Return the findings that the request asks for, and whether they keep the app from writing.

    Without checks, two of their faults are still worth a warning: a repeated object, and a lost dependency.
    """
    # Imported late: the checks take long to load, and a plain synth runs none.
    if request.checks is not None:
        from k8scdk.kube.checks.report import fails
        from k8scdk.synth.checking import findings_of

        findings = findings_of(synthesis, output, request)
        return findings, fails(findings, request.checks)
    if output.layout not in FILE_PER_OBJECT:  # With a file for each object, a repeat is an error.
        warn_of_repeats(synthesis.charts, output.layout)
    elif request.write and not request.helm:
        from k8scdk.synth.lost_order import warn_of_lost_dependencies

        warn_of_lost_dependencies(synthesis, output)
    return [], False
