"""The files of a Helm chart, within helm's limits, and the setting that asks for one."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from k8scdk.base.data import Json
from k8scdk.base.identity import ObjectId
from k8scdk.base.yaml.writer import dump_document
from k8scdk.errors import K8sCdkError
from k8scdk.project.folder import Project
from k8scdk.synth.constructs.construct import Construct, made_at
from k8scdk.synth.output.layout import DumpedObject, YamlOutputType, lay_out, named_singly

CRDS = "crds"
KEPT_CRDS = "templates/crds"
"""Holds the CRDs to which synth has added helm's mark to keep them."""

# Helm deletes this text from whatever a template gives.
_ERASED = "<no value>"
_BLOCK_HEADER = re.compile(r" \|2?[+-]?$", re.M)
_EXTENSION = ".k8s.yaml"
_LARGEST_FILE = 5 << 20
_LARGEST_CHART = 100 << 20
_LONGEST_FILE_NAME = 255
_NUMBER = r"(?:0|[1-9][0-9]{0,18})"  # helm reads these as 64-bit numbers.
_PRERELEASE = r"(?:0|[1-9][0-9]*|[0-9]*[A-Za-z-][0-9A-Za-z-]*)"
_BUILD = r"[0-9A-Za-z-]+"
_VERSION = rf"{_NUMBER}(?:\.{_NUMBER}){{2}}(?:-{_PRERELEASE}(?:\.{_PRERELEASE})*)?(?:\+{_BUILD}(?:\.{_BUILD})*)?"


class HelmChart(NamedTuple):
    """The name and version of the chart to write."""

    name: str
    version: str
    accepts_crd_changes: bool = False

    @classmethod
    def of(cls, project: Project) -> HelmChart:
        """Return the chart that a project's settings describe. The version is empty if they give none."""
        settings = project.config.synth_config if project.config else {}
        name = re.sub("[^a-z0-9]+", "-", os.path.basename(project.folder).lower()).strip("-")
        return cls(settings.get("chartName") or name, settings.get("chartVersion") or "")

    def problem(self) -> str | None:
        """Say why helm would refuse this name or version."""
        if not re.fullmatch(_VERSION, self.version):
            rule = "; no number may start with 0, and no part may be empty" if self.version.count(".") > 1 else ""
            return f"give --chart-version or chartVersion a semantic version, such as 1.0.0 or 1.0.0-rc.1{rule}"
        if not re.fullmatch(r"[A-Za-z0-9][\w.-]*", self.name, re.ASCII):
            return "give --chart-name or chartName a name of letters, digits and dashes"
        if len(f"{self.name}-{self.version}.tgz") > _LONGEST_FILE_NAME:
            return "`helm package` could not name this chart's file; shorten its name or its version"
        return None


def configured_chart(project: Project) -> HelmChart | None:
    """Return the chart that a plain synth of a project writes, if its settings ask for one."""
    return HelmChart.of(project) if project.config and project.config.synth_config.get("format") == "helm" else None


def _mapped(value: Json, change: Callable[[str], str]) -> Json:
    if isinstance(value, dict):
        return {change(key): _mapped(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [_mapped(item, change) for item in value]
    return change(value) if isinstance(value, str) else value


def dump_for_helm(value: Json) -> str:
    """Write a manifest, or a part of one, as a template with no logic."""
    text = dump_document(value)
    if _ERASED in text:
        # A control character gets its string double-quoted, where "<" can be written as an escape.
        marked = dump_document(_mapped(value, lambda string: string.replace(_ERASED, f"\x7f{_ERASED}")))
        text = marked.replace("\\u007f<no", "\\u003cno")
    if _BLOCK_HEADER.search(text):
        # Helm trims each document, and the space before `{{-`, which would change a block of text that ends there.
        text += "# end\n"
    return text.replace("{{", '{{"{{"}}')


def chart_files(
    charts: Sequence[tuple[Construct, Sequence[DumpedObject]]],
    layout: YamlOutputType,
    *,
    numbered: bool,
    chart: HelmChart,
    crd_folders: Mapping[ObjectId, str] = {},
) -> dict[str, str]:
    """Return the files of the chart, given documents that hold the chart's texts."""
    crds = [one for _, documents in charts for one in documents if one.identity in crd_folders]
    rest = [
        (construct, [one for one in documents if one.identity not in crd_folders]) for construct, documents in charts
    ]
    files = {
        "Chart.yaml": dump_document(
            {"apiVersion": "v2", "type": "application", "name": chart.name, "version": chart.version}
        ),
        ".helmignore": ".k8scdk-*\n",
    }
    for one in (one for _, documents in charts for one in documents if len(one.text.encode()) > _LARGEST_FILE):
        problem = f"this {one.identity.kind} is over the {_LARGEST_FILE >> 20} MiB that helm allows a file; split it"
        raise K8sCdkError(f"{one.construct.node.path}: {problem}", made_at(one.construct))
    for path, text in lay_out(rest, layout, _EXTENSION, numbered=numbered).items():
        # Helm renders no file whose name starts with either of the first two.
        files |= _within_limit(
            f"templates/chart{path}" if path.startswith(("_", ".", "crds/")) else f"templates/{path}", text
        )
    files |= {f"{crd_folders[one.identity]}/{stem}{_EXTENSION}": one.text for stem, one in named_singly(crds).items()}
    if sum(len(text.encode()) for text in files.values()) > _LARGEST_CHART:
        raise K8sCdkError(f"the chart would be over the {_LARGEST_CHART >> 20} MiB that helm allows; split the app")
    return files


def _within_limit(path: str, text: str) -> dict[str, str]:
    """Return a template as it is, or as numbered parts if it is too large for helm."""
    if len(text.encode()) <= _LARGEST_FILE:
        return {path: text}
    parts: list[list[str]] = []
    room = 0
    for document in re.split(r"(?m)^---\n", text):
        size = len(document.encode()) + len("---\n")
        if size > room:
            parts.append([])
            room = _LARGEST_FILE
        parts[-1].append(document)
        room -= size
    # No other file's name has a "+".
    stem = path.removesuffix(_EXTENSION)
    return {f"{stem}+{number:02}{_EXTENSION}": "---\n".join(part) for number, part in enumerate(parts, 1)}
