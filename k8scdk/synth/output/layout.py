"""Which manifests go into which file. The names are cdk8s's, except where it would let two objects share one."""

from __future__ import annotations

import enum
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple

from k8scdk.base.data import Manifest, dig
from k8scdk.base.identity import ObjectId, object_id
from k8scdk.base.yaml.writer import dump_document
from k8scdk.errors import K8sCdkError, warn
from k8scdk.synth.constructs.construct import Construct, made_at
from k8scdk.synth.constructs.names import Names
from k8scdk.synth.output.record import is_stored

_LONGEST_STEM = 200
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com[0-9]|lpt[0-9])(\.|$)", re.IGNORECASE)
_UNSAFE = re.compile(r"[^0-9a-zA-Z_.-]")


class YamlOutputType(enum.Enum):
    """How manifests are divided into files."""

    FILE_PER_APP = "FILE_PER_APP"
    FILE_PER_CHART = "FILE_PER_CHART"
    FILE_PER_RESOURCE = "FILE_PER_RESOURCE"
    FOLDER_PER_CHART_FILE_PER_RESOURCE = "FOLDER_PER_CHART_FILE_PER_RESOURCE"


FILE_PER_OBJECT = (YamlOutputType.FILE_PER_RESOURCE, YamlOutputType.FOLDER_PER_CHART_FILE_PER_RESOURCE)


class RenderedObject(NamedTuple):
    """A manifest, and the construct that it came from."""

    manifest: Manifest
    construct: Construct


class DumpedObject(NamedTuple):
    """A manifest as text. Synth keeps these, which are smaller than the manifests."""

    text: str
    identity: ObjectId
    name: str
    """Empty if the server is to generate it."""
    construct: Construct


def dumped(rendered: RenderedObject, dump: Callable[[Manifest], str] = dump_document) -> DumpedObject:
    """Write one manifest."""
    manifest, construct = rendered
    try:
        if not isinstance(manifest, dict):
            raise K8sCdkError(f"to_json() returned a {type(manifest).__name__}; return a dict")
        text = dump(manifest)
    except K8sCdkError as error:
        raise K8sCdkError(f"{construct.node.path}: {error.message}", made_at(construct)) from None
    return DumpedObject(text, object_id(manifest), str(dig(manifest, "metadata", "name") or ""), construct)


def joined(documents: Iterable[DumpedObject]) -> str:
    """Return documents as one YAML stream."""
    return "---\n".join([document.text for document in documents])


def lay_out(
    charts: Sequence[tuple[Construct, Sequence[DumpedObject]]],
    layout: YamlOutputType,
    extension: str,
    *,
    numbered: bool,
    apart: Sequence[Sequence[DumpedObject]] = (),
) -> dict[str, str]:
    """Return the text of each file, by its name. Numbered charts sort in the order in which to apply them.

    Each group of documents in `apart` gets a file of its own, which is named after the first of them.
    """
    if apart:
        return _lay_out_apart(charts, layout, extension, numbered, apart)
    everything = [document for _, documents in charts for document in documents]
    if layout is YamlOutputType.FILE_PER_RESOURCE:
        return {stem + extension: document.text for stem, document in named_singly(everything).items()}
    if layout is YamlOutputType.FILE_PER_APP:
        return {f"app{extension}": joined(everything)} if charts else {}
    files = {}
    for name, (_, documents) in zip(_chart_names([chart for chart, _ in charts], numbered), charts, strict=True):
        if layout is YamlOutputType.FILE_PER_CHART:
            files[name + extension] = joined(documents)
        else:
            files |= {f"{name}/{stem}{extension}": one.text for stem, one in named_singly(documents).items()}
    return files


def _lay_out_apart(
    charts: Sequence[tuple[Construct, Sequence[DumpedObject]]],
    layout: YamlOutputType,
    extension: str,
    numbered: bool,
    groups: Sequence[Sequence[DumpedObject]],
) -> dict[str, str]:
    whole = {id(group[0]): group[0]._replace(text=joined(group)) for group in groups}
    grouped = {id(document) for group in groups for document in group}
    rest = [(chart, [one for one in documents if id(one) not in grouped]) for chart, documents in charts]
    apart = [(chart, [whole[id(one)] for one in documents if id(one) in whole]) for chart, documents in charts]
    if layout in FILE_PER_OBJECT:
        together = [(chart, [*some, *others]) for (chart, some), (_, others) in zip(rest, apart, strict=True)]
        return lay_out(together, layout, extension, numbered=numbered)
    in_folders = lay_out(apart, YamlOutputType.FOLDER_PER_CHART_FILE_PER_RESOURCE, extension, numbered=numbered)
    beside = {name.replace("/", "."): text for name, text in in_folders.items()}
    return lay_out(rest, layout, extension, numbered=numbered) | beside


def reading_order(
    charts: Sequence[tuple[Construct, Sequence[DumpedObject]]],
    layout: YamlOutputType,
    extension: str,
    *,
    numbered: bool,
) -> list[int]:
    """Return the index of each document, in the order in which kubectl meets them in the files of `lay_out`."""
    everything = [document for _, documents in charts for document in documents]
    if layout is YamlOutputType.FILE_PER_APP:
        return list(range(len(everything)))
    paths: list[tuple[str, ...]] = []
    if layout is YamlOutputType.FILE_PER_RESOURCE:
        paths += [(stem + extension,) for stem in _object_stems(everything)]
    else:
        for name, (_, documents) in zip(_chart_stems([chart for chart, _ in charts], numbered), charts, strict=True):
            if layout is YamlOutputType.FILE_PER_CHART:
                paths += [(name + extension,)] * len(documents)
            else:
                paths += [(name, stem + extension) for stem in _object_stems(documents)]
    return sorted(range(len(paths)), key=paths.__getitem__)


def _chart_stems(charts: Sequence[Construct], numbered: bool) -> list[str]:
    width = max(4, len(str(len(charts) - 1)))
    names = map(Names.to_dns_label, charts)
    return [f"{index:0{width}}-{name}" if numbered else name for index, name in enumerate(names)]


def _chart_names(charts: Sequence[Construct], numbered: bool) -> list[str]:
    """Return each chart's stem, if no two are the same."""
    owners: dict[str, Construct] = {}
    for name, chart in zip(_chart_stems(charts, numbered), charts, strict=True):
        if (first := owners.setdefault(name, chart)) is not chart:
            message = f"the charts {chart.node.path} and {first.node.path} ({made_at(first)}) are both written as"
            raise K8sCdkError(f"{message} {name!r}; give one another id", made_at(chart))
        _warn_if_reserved(name, chart, "give the chart another id")
    return list(owners)


def _warn_if_reserved(stem: str, construct: Construct, advice: str) -> None:
    if found := _RESERVED_ON_WINDOWS.match(stem):
        problem = f"Windows reserves the file name {found[1]!r}, so git cannot check out this output there"
        warn(f"{construct.node.path}: {problem}; {advice}, or use YamlOutputType.FILE_PER_APP", made_at(construct))


def _repeats(documents: Iterable[DumpedObject]) -> Iterable[tuple[K8sCdkError, set[str]]]:
    """Yield the error for each object that comes again, with the texts of the two copies."""
    seen: dict[ObjectId, DumpedObject] = {}
    for document in documents:
        first = seen.setdefault(document.identity, document)
        if first is not document and document.name:
            _, kind, namespace, name = document.identity
            where = f" in the namespace {namespace!r}" if namespace else ""
            texts = {first.text, document.text}
            outcome = "which kustomize and Flux refuse" if len(texts) == 1 else "so one would replace the other"
            message = (
                f"{document.construct.node.path} and {first.construct.node.path} ({made_at(first.construct)}) are both"
                f" the {kind} {name!r}{where}, {outcome}; rename or remove one"
            )
            yield K8sCdkError(message, made_at(document.construct)), texts


def refuse_repeats(
    charts: Sequence[tuple[Construct, Sequence[DumpedObject]]], layout: YamlOutputType, folder: str
) -> None:
    """Raise if a chart or a file has two versions of one object. Two charts in two files may go to two clusters.

    Two that are alike lose nothing, so they get a warning. So do two that an earlier release has stored in the output
    folder, until either changes: stored output must go on opening.
    """
    groups = [documents for _, documents in charts]
    if layout is YamlOutputType.FILE_PER_APP:
        groups = [[document for documents in groups for document in documents]]
    for documents in groups:
        for repeat, texts in _repeats(documents):
            if layout in FILE_PER_OBJECT or (len(texts) > 1 and not is_stored(folder, texts)):
                raise repeat
            warn(repeat.message, repeat.place)


def named_singly(documents: Sequence[DumpedObject]) -> dict[str, DumpedObject]:
    """Give each document a file stem of its own, or raise if two are the same object."""
    for repeat, _ in _repeats(documents):
        raise repeat
    named = dict(zip(_object_stems(documents), documents, strict=True))
    for stem, document in named.items():
        _warn_if_reserved(stem, document.construct, "write a file for each chart")
    return named


def _object_stems(documents: Sequence[DumpedObject]) -> list[str]:
    """Return `Kind.name` for each document, extended for all those that would share one."""
    stems = [_UNSAFE.sub("", f"{one.identity.kind}.{one.name}")[:_LONGEST_STEM] for one in documents]
    details: list[Callable[[int], Hashable]] = [
        lambda index: documents[index].identity.namespace[:20],
        lambda index: documents[index].identity.group[:20],
        lambda index: documents[index].construct.node.addr[:8],
        lambda index: index,
    ]
    for detail in details:
        sharers = defaultdict(list)
        for index, stem in enumerate(stems):
            # Some file systems ignore case.
            sharers[stem.lower()].append(index)
        for indices in sharers.values():
            if len(set(map(detail, indices))) > 1:
                for index in indices:
                    stems[index] = f"{stems[index].rstrip('.')}.{_UNSAFE.sub('', str(detail(index)))}"
    return [stem.strip(".") for stem in stems]
