"""A temporary folder through which a command talks to apps in other processes: those of `--app`, and workers."""

from __future__ import annotations

import glob
import os
import pickle
from typing import Any

from k8scdk.base.system.cipher import decrypted, encrypted
from k8scdk.base.system.files import write_file
from k8scdk.errors import K8sCdkError
from k8scdk.synth.request import Answer, Request

_OTHER_VERSION = "the command and the app cannot read each other's messages; install the same k8scdk for both"


class Mailbox:
    """The messages are pickles. Only the user can open the folder, and the app is the user's code anyway.

    They hold the values of Secrets, and a kill leaves the folder behind. So they are encrypted with a key that is only
    in the `address`, which the processes keep in memory.
    """

    def __init__(self, address: str) -> None:
        self.address = address
        self.folder, _, self._key = address.rpartition("#")

    @classmethod
    def new(cls, folder: str) -> Mailbox:
        return cls(f"{folder}#{os.urandom(32).hex()}")

    def put_request(self, request: Request) -> None:
        self._put("request", request)

    def put_answer(self, app_id: str, answer: Answer, *, is_written: bool) -> None:
        """Leave out of the encryption, which is slow for megabytes, the files that anyone may read in the output."""
        names = answer.files.keys() - answer.private if is_written and not answer.decrypted else ()
        public = {name: answer.files[name] for name in names}
        self._put(f"answer-{app_id}", answer._replace(files={**answer.files, **dict.fromkeys(public, "")}), public)

    def put_keys_read(self, keys: set[str]) -> None:
        self._put(f"keys-{os.getpid()}", set(keys))

    def put_unfinished(self, app_id: str) -> None:
        """Say that an app exists. Until it has answered, its old files are still wanted."""
        self._put(f"made-{app_id}", None)

    def put_finished(self, app_id: str) -> None:
        """Say that an app will write nothing more. It may not have answered, if it was only asked for its text."""
        self._put(f"finished-{app_id}", None)

    def put_late_change(self, app_id: str, error: K8sCdkError | None) -> None:
        """Say that an app has changed since its last synth, or with `None` that it has synthesized again."""
        self._put(f"late-{app_id}", error)

    def late_changes(self) -> list[K8sCdkError]:
        """Return the error for each app whose output lacks a change, in the order in which the apps were made."""
        return [error for _, error in sorted(self._take("late-").items()) if error]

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
        return {
            app_id: answer._replace(files={**answer.files, **public})
            for app_id, (answer, public) in self._take_both("answer-").items()
        }

    def keys_read(self) -> set[str]:
        """Return the context keys that the other processes have read."""
        return set().union(*self._take("keys-").values())

    def _put(self, name: str, message: object, public: object = None) -> None:
        if os.path.isdir(self.folder):
            sealed = encrypted(pickle.dumps(message), self._key.encode())
            write_file(os.path.join(self.folder, name), pickle.dumps((sealed, public)))

    def _names(self, prefix: str) -> set[str]:
        return {name.removeprefix(prefix) for name in glob.glob(f"{prefix}*", root_dir=self.folder)}

    def _take(self, prefix: str) -> dict[str, Any]:
        return {name: message for name, (message, _) in self._take_both(prefix).items()}

    def _take_both(self, prefix: str) -> dict[str, tuple[Any, Any]]:
        """Return each message with its public part."""
        messages = {}
        for name in self._names(prefix):
            with open(os.path.join(self.folder, prefix + name), "rb") as file:
                try:
                    sealed, public = pickle.load(file)
                    messages[name] = pickle.loads(decrypted(sealed, self._key.encode())), public
                except (pickle.UnpicklingError, ImportError, AttributeError, TypeError, ValueError):
                    raise K8sCdkError(_OTHER_VERSION) from None
        return messages
