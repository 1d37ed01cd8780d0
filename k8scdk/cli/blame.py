"""`k8scdk blame`."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from k8scdk.base.annotations import LAST_APPLIED
from k8scdk.base.data import FieldPath, Json, Manifest, dig, format_path, parse_path, same
from k8scdk.base.decrypted import SHORTEST_SECRET
from k8scdk.base.masking import masked, printable, shares_a_secret
from k8scdk.base.writes import ABSENT, Write, regions, replay
from k8scdk.cli.blame_cluster import print_deploys
from k8scdk.cli.planning import QUESTIONS, add_cluster_argument
from k8scdk.cli.runner import add_app_arguments, ask_app
from k8scdk.errors import HIDDEN_TEXTS, K8sCdkError, did_you_mean, some_of
from k8scdk.synth.questions import History, Objects, Tree, TreeRow
from k8scdk.synth.render.history import parts_of


def _field(text: str) -> FieldPath:
    if (path := parse_path(text)) is None:
        raise argparse.ArgumentTypeError("""write it as in spec.ports[0].port or metadata.labels["a.b/c"]""")
    return path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("construct", metavar="CONSTRUCT_PATH", help="an object's path, such as shop/web")
    parser.add_argument("field", metavar="FIELD", nargs="?", type=_field, default=(), help="such as spec.replicas")
    parser.add_argument("--cluster", action="store_true", help="add who deployed it, and who has changed it since")
    add_cluster_argument(parser)
    add_app_arguments(parser)


def run(options: argparse.Namespace) -> int:
    if options.kube_context and not options.cluster:
        options.usage_error("--kube-context goes with --cluster")
    path, field = options.construct.strip("/"), options.field
    question = History(path, field)
    report = ask_app(options, question, Tree(), *(QUESTIONS if options.cluster or options.context else ()))
    history = next(filter(None, report.replies(question)), None)
    if history is None:
        raise _no_such_object(path, report.rows(Tree()))
    if options.context:
        _hide_secret_context(options.context, [found.manifest for found in report.rows(Objects())])
    shown = _MaskedObject()
    rows, was_ever_set = [], False
    for stage, place, writes in history.steps:
        changes = shown.advance(writes)
        value = _at(shown.manifest, field)
        was_ever_set = was_ever_set or value is not ABSENT
        lines = _describe(changes, field)
        # A field inside a Lazy, as are most of a high-level construct's, has no value of its own until it is resolved.
        if stage == "given" and isinstance(holder := _at(shown.manifest, _nearest(shown.manifest, field)), str):
            value = holder
        # Patches that leave the field as it was are not shown.
        if lines or stage in ("given", "resolve", "coerce"):
            is_whole = not isinstance(value, dict | list) or not value
            rows.append((stage, str(place or ""), [_text(value)] if is_whole else lines or ["(unchanged)"]))
    # In a cluster, someone else may have set a field that the app never does.
    if not (was_ever_set or options.cluster):
        raise _no_such_field(history.title, field, shown.manifest)
    print(f"{history.title} {format_path(field)}".rstrip())
    widths = [max(len(row[column]) for row in rows) for column in (0, 1)]
    for stage, where, lines in rows:
        for line in lines:
            print(f"  {stage:{widths[0]}}  {where:{widths[1]}}  {line}")
            stage = where = ""
    if options.cluster:
        print_deploys(options, report, shown.last_written, field)
    return 0


def _hide_secret_context(context: Sequence[tuple[str, str]], manifests: Sequence[Manifest]) -> None:
    """Mask a `-c` value that goes into a Secret wherever else it stands, too."""
    values = (value for _, value in context if len(value) >= SHORTEST_SECRET)
    HIDDEN_TEXTS.update(value for value in values if shares_a_secret(value, manifests))


class _Change(NamedTuple):
    path: FieldPath
    before: Json
    after: Json


class _MaskedObject:
    """Follows an object from step to step, with the values of Secrets masked."""

    def __init__(self) -> None:
        self.manifest: Json = ABSENT
        self._plain: Json = ABSENT
        self.last_written: Json = ABSENT
        """The unmasked object, as it was before any patch that removed it."""

    def advance(self, writes: Sequence[Write]) -> list[_Change]:
        """Apply one step, and return the parts that it wrote. Only those are masked again."""
        self._plain = replay(writes, self._plain)
        if self._plain is not ABSENT:
            self.last_written = self._plain
        changes = []
        for path in regions(Write(self._masked_whole(path), None) for path in regions(writes)):
            before, after = _at(self.manifest, path), masked(_at(self._plain, path))
            if not same(before, after):
                changes.append(_Change(path, before, after))
            # Equal values may still be written differently, as 2.0 and 2 are.
            if before is not ABSENT or after is not ABSENT:
                self.manifest = Write(path, after).apply(self.manifest)
        return changes

    def _masked_whole(self, path: FieldPath) -> FieldPath:
        """Shorten a path to the Secret that it is in, if any: what is masked there depends on the other fields."""
        for end, step in enumerate(path):
            if step in ("apiVersion", "kind", LAST_APPLIED) or dig(self._plain, *path[:end], "kind") == "Secret":
                return path[:end]
        return path


def _at(manifest: Json, field: FieldPath) -> Json:
    for step in field:
        is_index = isinstance(manifest, list) and isinstance(step, str) and step.isdecimal()
        manifest = dig(manifest, int(step) if is_index else step, default=ABSENT)
    return manifest


def _nearest(manifest: Json, field: FieldPath) -> FieldPath:
    """Return the longest start of a path that a manifest has."""
    return next((field[:end] for end in range(len(field), 0, -1) if _at(manifest, field[:end]) is not ABSENT), ())


def _text(value: Json) -> str:
    return "(unset)" if value is ABSENT else json.dumps(printable(value), ensure_ascii=False, sort_keys=True)


def _describe(changes: Sequence[_Change], field: FieldPath) -> list[str]:
    """Return a line for each part of a field that a step changed."""
    lines = []
    for path, before, after in sorted(changes, key=lambda change: change.path):
        if all(str(one) == str(other) for one, other in zip(path, field, strict=False)):
            inner = field[len(path) :]
            parts = _changes(_at(after, inner), _at(before, inner), field + path[len(field) :])
            lines += [f"{format_path(where)}: {_text(part)}" for where, part in parts]
    return lines


def _changes(value: Json, before: Json, path: FieldPath) -> Iterator[tuple[FieldPath, Json]]:
    if same(value, before):
        return
    if not isinstance(value, dict | list) or not value:
        yield path, value
        return
    old, new = parts_of(before) if type(before) is type(value) else {}, parts_of(value)
    for key in sorted(new | old):
        yield from _changes(new.get(key, ABSENT), old.get(key, ABSENT), (*path, key))


def _no_such_object(path: str, tree: Sequence[TreeRow]) -> K8sCdkError:
    paths = [row.path for row in tree if row.identity]
    if inside := [one for one in paths if one.startswith(f"{path}/")]:
        return K8sCdkError(f"{path} is not an object; those in it are {some_of(inside)}")
    return K8sCdkError(f"the app has no object {path!r}; {did_you_mean(path, paths, '`k8scdk ls` lists them')}")


def _no_such_field(title: str, field: FieldPath, manifest: Json) -> K8sCdkError:
    found = _nearest(manifest, field)
    parent = _at(manifest, found)
    keys = list(map(str, parts_of(parent)))
    hint = did_you_mean(str(field[len(found)]), keys, f"{format_path(found) or 'it'} has {some_of(keys) or 'no parts'}")
    return K8sCdkError(f"{title} has no {format_path(field)} at any stage; {hint}")
