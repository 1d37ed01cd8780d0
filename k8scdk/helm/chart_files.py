"""The files of a chart and of its subcharts, from a folder or an archive."""

from __future__ import annotations

import io
import os
import tarfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property

from k8scdk.base.data import Json, dig
from k8scdk.base.system.fetch import check_size, read_bytes
from k8scdk.base.yaml.reader import read_documents
from k8scdk.errors import K8sCdkError, Place

ABOUT = "Chart.yaml"
_MAX_SUBCHART_DEPTH = 10


class ChartFiles:
    """A chart's files by their paths in it, such as `templates/web.yaml`. `where` names the chart in messages."""

    def __init__(self, files: Mapping[str, bytes], where: str, depth: int = 0) -> None:
        if ABOUT not in files:
            raise K8sCdkError(f"this is not a Helm chart, since it has no {ABOUT}", Place(where))
        self.files, self.where, self._depth = files, where, depth
        self.about = self.settings(ABOUT) or {}

    def settings(self, name: str) -> dict[str, Json] | None:
        """Return the map in one of the chart's YAML or JSON files, or `None` if there is no such file."""
        if name not in self.files:
            return None
        documents = read_documents(self.files[name], f"{self.where}/{name}", quiet=True)
        if documents and not isinstance(documents[0].value, dict):
            raise documents[0].error("expected a map")
        return dict(documents[0].value) if documents else {}

    @cached_property
    def dependencies(self) -> dict[str, dict[str, Json]]:
        """The entries of `dependencies` in their order, by the name under which each takes its values."""
        listed = self.about.get("dependencies") or dig(self.settings("requirements.yaml"), "dependencies")
        entries = listed if isinstance(listed, list) else []
        return {name: one for one in entries if isinstance(name := dig(one, "alias") or dig(one, "name"), str)}

    @cached_property
    def subcharts(self) -> dict[str, ChartFiles]:
        """The charts in charts/, by the names under which they take their values."""
        by_name = {str(chart.about.get("name")): chart for chart in self._bundled()}
        listed = {alias: str(entry.get("name")) for alias, entry in self.dependencies.items()}
        unlisted = {name: chart for name, chart in by_name.items() if name not in listed.values()}
        return unlisted | {alias: by_name[name] for alias, name in listed.items() if name in by_name}

    def _bundled(self) -> Iterator[ChartFiles]:
        entries: dict[str, dict[str, bytes]] = defaultdict(dict)
        for path, data in self.files.items():
            if path.startswith("charts/") and self._depth < _MAX_SUBCHART_DEPTH:
                entry, _, inner = path.removeprefix("charts/").partition("/")
                entries[entry][inner] = data
        for entry, files in sorted(entries.items()):
            where = f"{self.where}/charts/{entry}"
            unpacked = _unpacked(files[""], where) if entry.endswith(".tgz") and "" in files else files
            if ABOUT in unpacked:
                yield ChartFiles(unpacked, where, self._depth + 1)


def read_chart_files(path: str, where: str) -> ChartFiles:
    """Read a chart's folder or its .tgz file."""
    if os.path.isfile(path):
        return ChartFiles(_unpacked(read_bytes(path), where), where)
    if not os.path.isdir(path):
        raise K8sCdkError("no such chart; name its folder or its .tgz file", Place(where))
    return ChartFiles({name: read_bytes(os.path.join(path, name)) for name in _names_under(path)}, where)


def _is_needed(name: str) -> bool:
    """Tell whether a file, or a folder whose name ends with "/", may hold settings, templates or subcharts."""
    own = (ABOUT, "requirements.yaml", "values.yaml", "values.schema.json")
    return name in own or name.startswith(("charts/", "files/", "templates/"))


def _names_under(root: str, folder: str = "", above: tuple[str, ...] = ()) -> Iterator[str]:
    """Yield the needed files of a chart's folder. Links are followed, as helm follows them, but not round a loop."""
    real = os.path.realpath(os.path.join(root, folder))
    if real in above or not os.access(real, os.R_OK):
        return
    for entry in sorted(os.listdir(real)):
        name, path = folder + entry, os.path.join(real, entry)
        if os.path.isfile(path) and _is_needed(name):
            yield name
        elif os.path.isdir(path) and _is_needed(f"{name}/") and not entry.startswith("."):
            yield from _names_under(root, f"{name}/", (*above, real))


def _unpacked(archive: bytes, where: str) -> dict[str, bytes]:
    files = ((name.removeprefix("./").partition("/")[2], data) for name, data in archived_files(archive, where))
    return {name: data for name, data in files if _is_needed(name)}


def archived_files(archive: bytes, where: str) -> Iterator[tuple[str, bytes]]:
    """Yield the name and content of each file in a chart's archive. No name in it reaches the disk."""
    size = 0
    try:
        with tarfile.open(fileobj=io.BytesIO(archive), mode="r:gz") as members:
            for member in members:
                size += member.size + tarfile.BLOCKSIZE
                check_size(size, f"{where}, unpacked")
                if member.isfile() and (file := members.extractfile(member)):
                    yield member.name, file.read()
    except (tarfile.TarError, OSError, EOFError, zlib.error):
        message = "this is not a chart archive; name the chart's folder or its .tgz file"
        raise K8sCdkError(message, Place(where)) from None
