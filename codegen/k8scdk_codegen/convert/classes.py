"""The classes of one chart: a construct for each workload with what belongs to it, and the chart that holds them."""

from __future__ import annotations

import itertools
import os
from collections import Counter
from collections.abc import Iterator, Sequence

import attrs

from k8scdk.base.data import Manifest, dig
from k8scdk.base.identity import object_id
from k8scdk.base.yaml.reader import Document
from k8scdk_codegen.convert import syntax
from k8scdk_codegen.convert.grouping import find_owners
from k8scdk_codegen.convert.library import Library
from k8scdk_codegen.convert.namespace import NamePool, class_words, identifier, shortened, words
from k8scdk_codegen.convert.objects import ObjectWriter, name_of
from k8scdk_codegen.convert.syntax import ClassCode, Statement

_MOST_LOOSE_OBJECTS = 12
"""A chart with more objects outside any workload puts those of one file, or else of one kind, in a construct."""
_LONGEST_VARIABLE = 24
_ORDER_NOTE = "This keeps the order of the original YAML. Delete it if any order will do."


@attrs.frozen
class _Part:
    """Some of a chart's objects, by their positions in the input."""

    positions: list[int]
    name: str = ""
    """What to call their construct. Without a name, the chart holds them itself."""
    where: str = ""
    """The namespace or the file, which tells this part from others of its name."""

    def name_choices(self) -> list[list[str]]:
        """Return the words of some names for the construct, the best first."""
        own = words(self.name) or ["part"]
        return [own, [*own, *(word for word in words(self.where) if word not in own)], own]


def chart_classes(name: str, documents: Sequence[Document], names: NamePool, library: Library) -> list[ClassCode]:
    """Return the constructs that a chart is made of, and then the chart."""
    return _ChartWriter(documents, names, library).classes(name)


class _ChartWriter:
    def __init__(self, documents: Sequence[Document], names: NamePool, library: Library) -> None:
        self._documents, self._names, self._library = documents, names, library
        self._namespace, self._manifests = _with_common_namespace([document.value for document in documents], library)
        self._parts = _parts(documents, library)
        self._runs = list(_reordered_runs([position for part in self._parts for position in part.positions]))
        self._in_runs = {position for run in self._runs for position in run}
        self._expressions: dict[int, str] = {}
        """By position, how the chart's `__init__` refers to an object, such as `web.service`."""
        self._constructs: list[ClassCode] = []

    def classes(self, name: str) -> list[ClassCode]:
        defaults = [("namespace", syntax.string(self._namespace))] if self._namespace else []
        blocks = [syntax.super_call(defaults)]
        # With only one part, the chart itself is that part's construct.
        is_whole = len(self._parts) == 1
        writer = ObjectWriter(self._names, self._library, self._parts[0].name if is_whole else "")
        for are_constructs, parts in itertools.groupby(self._parts, lambda part: bool(part.name) and not is_whole):
            if are_constructs:
                blocks.append([self._add_construct(part, writer) for part in parts])
            else:
                blocks += [block for part in parts for block in self._objects(part, writer, "")]
        blocks += _keeping_order([[self._expressions[position] for position in run] for run in self._runs])
        return [*self._constructs, ClassCode(name, "Chart", blocks)]

    def _objects(self, part: _Part, writer: ObjectWriter, holder: str) -> Iterator[list[Statement]]:
        """Yield a block for each object. `holder` is `"self."` in a construct, and `""` in the chart."""
        for at in part.positions:
            kept_in = holder if at in self._in_runs else None
            block, self._expressions[at] = writer.statements(self._manifests[at], self._documents[at], kept_in)
            yield block

    def _add_construct(self, part: _Part, chart: ObjectWriter) -> Statement:
        """Write a part's class, and return the statement that puts it in the chart."""
        body = list(self._objects(part, ObjectWriter(self._names, self._library, part.name), "self."))
        choices, variable = part.name_choices(), ""
        class_name = self._names.pool.take(*(identifier(class_words(about), "The") for about in choices))
        self._constructs.append(ClassCode(class_name, "Construct", [syntax.super_call(), *body]))
        if not self._in_runs.isdisjoint(part.positions):
            wanted = (identifier(shortened(about, "_", _LONGEST_VARIABLE), "part_") for about in choices)
            variable = chart.variables.take(*wanted)
            self._expressions |= {at: f"{variable}.{self._expressions[at]}" for at in part.positions}
        id = chart.ids.take(*(shortened(about, "-") for about in choices))
        return Statement(syntax.call(class_name, "self", syntax.string(id)), variable)


def _parts(documents: Sequence[Document], library: Library) -> list[_Part]:
    """Return a chart's parts, in the order of their first objects."""
    owners = find_owners(documents, library)
    members: dict[int, list[int]] = {}
    for position, owner in enumerate(owners):
        if owner is not None:
            members.setdefault(owner, []).append(position)
    parts = []
    for owner, positions in members.items():
        workload = documents[owner].value
        where = object_id(workload).namespace or file_stem(documents[owner])
        parts.append(_Part(positions, name_of(workload) or workload["kind"], where))
    has_one_file = len({document.place.file for document in documents}) == 1
    is_crowded = owners.count(None) > _MOST_LOOSE_OBJECTS

    def topic(position: int) -> str | None:
        if owners[position] is not None:
            return None
        return f"{documents[position].value['kind']} objects" if has_one_file else file_stem(documents[position])

    for name, group in itertools.groupby(range(len(documents)), topic):
        run = list(group)
        if name is not None:
            parts += [_Part(run, name)] if is_crowded and len(run) > 1 else [_Part([position]) for position in run]
    return sorted(parts, key=lambda part: part.positions[0])


def file_stem(document: Document) -> str:
    return os.path.basename(document.place.file).partition(".")[0]


def _reordered_runs(tree_order: list[int]) -> Iterator[range]:
    """Yield the shortest runs of positions within which the tree's order is not the input's."""
    start = furthest = 0
    for index, position in enumerate(tree_order):
        furthest = max(furthest, position)
        if furthest == index:
            if index > start:
                yield range(start, index + 1)
            start = index + 1


def _keeping_order(runs: list[list[str]]) -> Iterator[list[Statement]]:
    """Make each object of a run depend on the one before, since objects are written after what they depend on.

    A chain is written in the place of its last object, so one chain through all the runs would move what lies between.
    """
    for index, objects in enumerate(runs):
        # A type checker would otherwise expect every later list to hold the classes of the first.
        annotation = "list[ApiObject]" if index == 0 and len(runs) > 1 else ""
        yield [
            syntax.comment(_ORDER_NOTE),
            Statement(syntax.list_of(objects), "order", annotation),
            Statement("for earlier, later in pairwise(order):"),
            Statement(f"{syntax.INDENT}later.add_dependency(earlier)"),
        ]


def _with_common_namespace(manifests: list[Manifest], library: Library) -> tuple[str | None, list[Manifest]]:
    """Move the commonest namespace to the chart, if several objects have it and the chart would give it to no other."""

    def inherits(manifest: Manifest) -> bool:
        kind = library.kind_of(manifest)
        return kind is None or kind.facts.namespaced is not False

    given = [dig(manifest, "metadata", "namespace") for manifest in manifests if inherits(manifest)]
    if not given or not all(isinstance(one, str) and one for one in given):
        return None, manifests
    namespace, count = Counter(given).most_common(1)[0]
    if count < 2:
        return None, manifests
    return namespace, [_without_namespace(one, namespace) if inherits(one) else one for one in manifests]


def _without_namespace(manifest: Manifest, namespace: str) -> Manifest:
    kept = {key: value for key, value in manifest["metadata"].items() if (key, value) != ("namespace", namespace)}
    return manifest | {"metadata": kept}
