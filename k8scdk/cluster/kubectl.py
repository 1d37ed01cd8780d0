"""Every kubectl call that reaches a cluster. Objects go in on stdin, many at a time."""

from __future__ import annotations

import json
import re
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple, TypeVar

import attrs

from k8scdk.base.data import Json, Manifest, dig
from k8scdk.base.identity import object_id
from k8scdk.base.masking import scrubber
from k8scdk.base.system.fetch import without_credentials
from k8scdk.base.system.programs import KUBECTL_HINT, Finished, capture_program
from k8scdk.base.terminal import one_line
from k8scdk.cluster import messages
from k8scdk.cluster.connection import Connection
from k8scdk.errors import K8sCdkError, warn

T = TypeVar("T")

_PROCESSES = 4
"""kubectl waits for each object's answer before it sends the next, so reads and dry runs are shared out."""

_LEAST_BATCH = 50
_BATCH_BYTES = 2 * 2**20
"""kubectl's answer can be twenty times as long as its input, and a program's output has a limit."""

_NOT_SPACE = re.compile(r"\S")

# The server checks a server-side apply for unknown fields anyway, and kubectl's own check needs rights of its own.
# Flags that repeat a default are there because a kuberc file can change it.
CREATE = ("create", "--validate=false")
REPLACE = ("replace", "--validate=false", "--force=false")
CLIENT_SIDE_APPLY = ("apply", "--server-side=false", "--force-conflicts=false", "--prune=false")
DELETE = ("delete", "--ignore-not-found", "--wait=false", "--interactive=false", "--cascade=background")


def server_side_apply(manager: str, *, force: bool) -> tuple[str, ...]:
    """Return the verb and flags that apply objects as a field manager."""
    flags = f"--field-manager={manager}", f"--force-conflicts={force}"
    return "apply", "--server-side", "--validate=false", "--prune=false", *flags


class Refusal(NamedTuple):
    """Why the server did not take an object, or did not show it."""

    reason: str
    """One line that is safe to print."""
    is_forbidden: bool = False


class WriteError(K8sCdkError):
    """A call that changes the cluster failed."""

    def __init__(self, message: str, failed: Sequence[Manifest], refusals: Sequence[Refusal]) -> None:
        super().__init__(message)
        self.failed = failed
        """The objects that may not have been written."""
        self.refusals = refusals
        """One for each of them, or none if kubectl's message does not tell which is which."""


@attrs.define
class Ledger:
    """What `Kubectl.write` has done. It stays true when a failure or Ctrl-C stops the call."""

    on_step: Callable[[], None] = lambda: None
    done: list[Manifest] = attrs.Factory(list)
    unsure: list[Manifest] = attrs.Factory(list)
    """The objects of the last call that were neither confirmed nor refused."""


class Kubectl:
    """One cluster. kubectl's messages are passed on with the values of all Secrets sent or received masked."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._seen_objects: list[Manifest] = []
        self._warnings: set[str] = set()

    def words(self, *arguments: str) -> list[str]:
        """Return the words that a command prints."""
        return self._checked(self._run(arguments)).stdout.decode(errors="replace").split()

    def raw(self, path: str) -> Json:
        """Return the server's answer at a URL path."""
        return next(_documents(self._checked(self._run(("get", f"--raw={path}")))), None)

    def list_objects(self, *arguments: str) -> list[Manifest] | Refusal:
        """Return what `kubectl get` finds with these arguments, or the refusal if the user may not list it."""
        # Listing a deprecated kind draws a warning that is no concern of the app's.
        done = self._run(("get", *arguments, "--output=json"), quiet=True)
        if done.status and messages.is_forbidden(done.stderr):
            return self._refusals(messages.server_answers(done.stderr) or [done.stderr])[0]
        return self._objects(self._checked(done))

    def get(self, manifests: Sequence[Manifest]) -> tuple[list[Manifest], dict[tuple[str, ...], Refusal]]:
        """Return the objects that exist, and each refusal to read one, by group, plural, namespace and name."""
        found: list[Manifest] = []
        forbidden: dict[tuple[str, ...], Refusal] = {}
        arguments = ("get", "--ignore-not-found", "--show-managed-fields", "--output=json")
        for done in _in_batches(partial(self._run, arguments), [*map(name_only, manifests)]):
            found += self._objects(done)
            answers = messages.server_answers(done.stderr)
            keys = [key for key in map(messages.forbidden_get, answers) if key]
            # After any other failure, an object that exists would pass for one that does not.
            if done.status and not len(keys) == len(answers) > 0:
                raise self._failure(done)
            forbidden |= zip(keys, self._refusals(answers), strict=False)
        return found, forbidden

    def dry_run(self, verb: Sequence[str], manifests: Sequence[Manifest]) -> list[Manifest | Refusal]:
        """Return each object as the server would store it, or why it would not."""
        self._seen_objects += manifests
        return [result for results in _in_batches(partial(self._dry_run, verb), manifests) for result in results]

    def _dry_run(self, verb: Sequence[str], batch: Sequence[Manifest]) -> list[Manifest | Refusal]:
        if not batch:
            return []
        done = self._run((*verb, "--dry-run=server", "--show-managed-fields", "--output=json"), batch)
        if not done.status:
            if len(stored := self._objects(done)) != len(batch):
                raise K8sCdkError(f"kubectl answered for {len(stored)} of {len(batch)} objects; check that it works")
            return [*stored]
        # After one refusal kubectl prints no JSON at all.
        verdicts = [*self._refusals([done.stderr])] if len(batch) == 1 else self.verdicts(verb, batch)
        if not any(verdicts):
            raise self._failure(done)
        others = iter(self._dry_run(verb, [one for one, refusal in zip(batch, verdicts, strict=True) if not refusal]))
        return [refusal or next(others) for refusal in verdicts]

    def verdicts(self, verb: Sequence[str], manifests: Sequence[Manifest]) -> Sequence[Refusal | None]:
        """Dry-run some objects, and return the refusal of each, if there is one."""
        if not manifests:
            return []
        done = self._run((*verb, "--dry-run=server", "--output=name"), manifests)
        if not done.status:
            return [None] * len(manifests)
        missing = Counter(map(_printed_name, manifests)) - Counter(done.stdout.decode(errors="replace").splitlines())
        suspects = [one for one in manifests if missing[_printed_name(one)]] or manifests
        verdicts: Sequence[Refusal | None] = self._refusals_of(suspects, done)
        if not verdicts:
            half = len(suspects) // 2
            verdicts = [*self.verdicts(verb, suspects[:half]), *self.verdicts(verb, suspects[half:])]
        by_object = dict(zip(map(id, suspects), verdicts, strict=True))
        return [by_object.get(id(one)) for one in manifests]

    def write(self, verb: Sequence[str], manifests: Sequence[Manifest], ledger: Ledger | None = None) -> None:
        """Change the cluster, in one call and in order. kubectl goes on after a refusal, and then this raises."""
        if not manifests:
            return
        self._seen_objects += manifests
        ledger = ledger or Ledger()
        earlier = list(ledger.done)
        waiting: dict[str, deque[Manifest]] = {}
        for manifest in manifests:
            waiting.setdefault(_printed_name(manifest), deque()).append(manifest)

        def note(line: bytes) -> None:
            if queue := waiting.get(line.decode(errors="replace").strip()):
                ledger.done.append(queue.popleft())
                ledger.on_step()

        try:
            done = self._run((*verb, "--output=name"), manifests, on_line=note)
            if not done.status:
                waiting.clear()
        finally:
            # kubectl prints no namespace. Where one name is in several, it is not known which of them is missing.
            ledger.unsure = [one for one in manifests if waiting.get(_printed_name(one))]
            ledger.done = earlier + [one for one in manifests if not waiting.get(_printed_name(one))]
        if done.status:
            error = WriteError(self._failure(done).message, ledger.unsure, self._refusals_of(ledger.unsure, done))
            if error.refusals:
                ledger.unsure = []
            raise error

    def write_one(self, verb: Sequence[str], manifest: Manifest) -> Manifest | Refusal:
        """Change one object, and return it as it is then stored."""
        done = self._run((*verb, "--output=json"), [manifest])
        return self._refusals([done.stderr])[0] if done.status else self._objects(done)[0]

    def _objects(self, done: Finished) -> list[Manifest]:
        lists = (one.get("items") or () if one.get("kind") == "List" else [one] for one in _documents(done))
        found = [manifest for items in lists for manifest in items]
        self._seen_objects += found
        return found

    def _run(
        self,
        arguments: Sequence[str],
        manifests: Sequence[Manifest] = (),
        *,
        on_line: Callable[[bytes], None] | None = None,
        quiet: bool = False,
    ) -> Finished:
        """Run kubectl, and issue the server's warnings. The rest of its stderr may quote a Secret."""
        command = ["kubectl", *self.connection.flags, *arguments, *(["--filename=-"] if manifests else [])]
        # One object on each line: kubectl would check a List on the client, and stop at its first mistake.
        stdin = "".join(f"{json.dumps(manifest)}\n" for manifest in manifests).encode()
        done = capture_program(command, stdin=stdin, install_hint=KUBECTL_HINT, on_line=on_line)
        warnings, rest = messages.split_warnings(done.stderr)
        if new := [one for one in dict.fromkeys(warnings) if not quiet and one not in self._warnings]:
            self._warnings.update(new)
            for warning in self._printable(new):
                warn(f"the server says: {warning}")
        done = done._replace(stderr=rest)
        if done.status < 0 or (done.status and messages.is_unreachable(rest)):
            raise self._failure(done)
        return done

    def _checked(self, done: Finished) -> Finished:
        if done.status:
            raise self._failure(done)
        return done

    def _failure(self, done: Finished) -> K8sCdkError:
        return done._replace(stderr=scrubber(done.stderr, self._seen_objects)(done.stderr)).failure()

    def _refusals_of(self, suspects: Sequence[Manifest], done: Finished) -> list[Refusal]:
        """Return the refusal of each object that a call did not confirm, or none if it is open which is which."""
        answers = [done.stderr] if len(suspects) == 1 else messages.server_answers(done.stderr)
        return self._refusals(answers) if len(answers) == len(suspects) else []

    def _refusals(self, answers: Sequence[str]) -> list[Refusal]:
        reasons = self._printable([*map(messages.reason, answers)])
        return [*map(Refusal, reasons, map(messages.is_forbidden, answers))]

    def _printable(self, texts: Sequence[str]) -> list[str]:
        scrub = scrubber("\n".join(texts), self._seen_objects)
        return [one_line(" ".join(without_credentials(scrub(text)).split())) for text in texts]


def name_only(manifest: Manifest) -> Manifest:
    """Return just enough of an object for kubectl to find it."""
    metadata = {key: value for key in ("name", "namespace") if (value := dig(manifest, "metadata", key))}
    return {"apiVersion": manifest["apiVersion"], "kind": manifest["kind"], "metadata": metadata}


def _printed_name(manifest: Manifest) -> str:
    group, kind, _, name = object_id(manifest)
    return f"{kind.lower()}{'.' if group else ''}{group}/{name}"


def _in_batches(call: Callable[[Sequence[Manifest]], T], manifests: Sequence[Manifest]) -> list[T]:
    """Call a function on consecutive parts of the objects, several at once, and return its results in order."""
    most = max(_LEAST_BATCH, len(manifests) // _PROCESSES + 1)
    batches: list[list[Manifest]] = []
    size = 0
    for manifest in manifests:
        if not batches or size > _BATCH_BYTES or len(batches[-1]) == most:
            batches.append([])
            size = 0
        batches[-1].append(manifest)
        size += len(json.dumps(manifest))
    if len(batches) < 2:
        return [*map(call, batches)]
    with ThreadPoolExecutor(_PROCESSES) as pool:
        return list(pool.map(call, batches))


def _documents(done: Finished) -> Iterator[Json]:
    """Yield the JSON values that kubectl printed, one after another."""
    text, position = done.stdout.decode(errors="replace"), 0
    while start := _NOT_SPACE.search(text, position):
        try:
            value, position = json.JSONDecoder().raw_decode(text, start.start())
        except ValueError:
            raise K8sCdkError("kubectl did not print JSON; check that it works") from None
        yield value
