"""A temporary folder through which a command talks to apps in other processes: those of `--app`, and workers."""

from __future__ import annotations

import glob
import os
import pickle
from typing import Any

from k8scdk.base.system.files import write_file
from k8scdk.errors import K8sCdkError
from k8scdk.synth.request import Answer, Request

_OTHER_VERSION = "the command and the app cannot read each other's messages; install the same k8scdk for both"


class Mailbox:
    """The messages are pickles. Only the user can open the folder, and the app is the user's code anyway."""

    def __init__(self, folder: str) -> None:
        self.folder = folder

    def put_request(self, request: Request) -> None:
        self._put("request", request)

    def put_answer(self, app_id: str, answer: Answer) -> None:
        self._put(f"answer-{app_id}", answer)

    def put_keys_read(self, keys: set[str]) -> None:
        self._put(f"keys-{os.getpid()}", set(keys))

    def put_unfinished(self, app_id: str) -> None:
        """Say that an app exists. Until it has answered, its old files are still wanted."""
        self._put(f"made-{app_id}", None)

    def put_finished(self, app_id: str) -> None:
        """Say that an app will write nothing more. It may not have answered, if it was only asked for its text."""
        self._put(f"finished-{app_id}", None)

    def has_unfinished_app(self) -> bool:
        return not self._names("made-") <= self._names("answer-") | self._names("finished-")

    def request(self) -> Request:
        found: list[Request] = list(self._take("request").values())
        if not found:
            advice = "wait for this process in the app, and let it see the command's temporary folder"
            raise K8sCdkError(f"the k8scdk command that started this app has ended or is out of reach; {advice}")
        return found[0]

    def answers(self) -> dict[str, Answer]:
        """By the id of the app."""
        return self._take("answer-")

    def keys_read(self) -> set[str]:
        """Return the context keys that the other processes have read."""
        return set().union(*self._take("keys-").values())

    def _put(self, name: str, message: object) -> None:
        if os.path.isdir(self.folder):
            write_file(os.path.join(self.folder, name), pickle.dumps(message))

    def _names(self, prefix: str) -> set[str]:
        return {name.removeprefix(prefix) for name in glob.glob(f"{prefix}*", root_dir=self.folder)}

    def _take(self, prefix: str) -> dict[str, Any]:
        messages = {}
        for name in self._names(prefix):
            with open(os.path.join(self.folder, prefix + name), "rb") as file:
                try:
                    messages[name] = pickle.load(file)
                except (pickle.UnpicklingError, ImportError, AttributeError, TypeError):
                    raise K8sCdkError(_OTHER_VERSION) from None
        return messages
