"""What the apps of one run answered, put together."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeVar

from k8scdk.base.decrypted import remember_spellings
from k8scdk.errors import K8sCdkError, Place
from k8scdk.project.folder import Project
from k8scdk.synth.output.folder import files_by_owner, finish_run
from k8scdk.synth.request import Answer, Question

if TYPE_CHECKING:
    from k8scdk.kube.checks.report import Finding

T = TypeVar("T")


class Report:
    """The answers of the apps, in the order in which the apps were made."""

    def __init__(self, answers: Sequence[Answer], project: Project, *, is_complete: bool) -> None:
        self._answers = answers
        self.is_complete = is_complete
        """Whether every app with charts was synthesized, so that what is missing is no longer wanted."""
        self.scripts = sorted({answer.script for answer in answers})
        """The files that made the apps."""
        self.project = project
        """The project, in the environment that was run."""
        self.count = sum(answer.objects for answer in answers)
        """How many objects there are."""
        self.findings: list[Finding] = [finding for answer in answers for finding in answer.findings]
        self.missing_keys = [error for answer in answers for error in answer.missing_keys]
        """Why some of the values are stand-ins."""
        self.files: dict[str, dict[str, str]] = {}
        """By output folder: the text of each file."""
        for answer in answers:
            self.files.setdefault(answer.outdir, {}).update(answer.files)
            remember_spellings(answer.decrypted)

    def replies(self, question: Question[T]) -> list[T]:
        """Return each app's reply to a question of the request."""
        return [answer.replies[question] for answer in self._answers]

    def rows(self, question: Question[list[T]]) -> list[T]:
        """Return the apps' replies as one list."""
        return [row for reply in self.replies(question) for row in reply]

    def recorded_files(self, folder: str) -> tuple[frozenset[str], frozenset[str]]:
        """Return the files in a folder that this run's scripts wrote earlier, and those that other scripts wrote."""
        return files_by_owner(folder, self.scripts, self.project.folder)

    def remove_leftovers(self) -> None:
        """Remove the files that no app writes any more. Call it only once the whole run has succeeded."""
        if self.is_complete:
            for folder, files in self.files.items():
                private = {name for answer in self._answers for name in answer.private}
                finish_run(folder, files, private, self.scripts, self.project.folder)

    def refuse_contested_files(self) -> None:
        """Raise if two apps give one file different content. Apps in separate processes cannot tell by themselves."""
        for answer in self._answers:
            for name, text in answer.files.items():
                if self.files[answer.outdir][name] != text:
                    problem = "two apps write this file, so the objects of one are lost"
                    place = Place(os.path.join(answer.outdir, name))
                    raise K8sCdkError(f"{problem}; give each app its own outdir or chart ids", place)

    def has_files_in(self, folder: str) -> bool:
        """Tell whether a folder still holds files that this run's scripts wrote earlier."""
        return any(os.path.isfile(os.path.join(folder, name)) for name in self.recorded_files(folder)[0])
