"""From cdk8s.yaml to k8scdk.yaml."""

from __future__ import annotations

import posixpath
import re
from pathlib import Path

import attrs

from k8scdk.base.data import dig
from k8scdk.base.system.fetch import read_bytes
from k8scdk.base.yaml.editing import with_items, without_key
from k8scdk.base.yaml.reader import Document, read_documents
from k8scdk.errors import K8sCdkError
from k8scdk.project import config

OLD_NAME = "cdk8s.yaml"

_DROPPED = ("language", "pluginsDirectory", "validations")
_RUNNERS = r"\s*(pipenv|poetry|uv|pdm|hatch|rye|conda) run\b|\s*(\S+[/\\]python[\d.]*)\b"


@attrs.define
class ConvertedConfig:
    """The content of the new k8scdk.yaml, and what the old settings say about the project."""

    data: bytes = b""
    sources: tuple[str, ...] = ()
    imports_folder: str = "imports"
    output: str = "dist"
    obstacles: list[K8sCdkError] = attrs.Factory(list)
    names_app: bool = False
    changes: list[str] = attrs.Factory(list)
    notes: list[str] = attrs.Factory(list)

    def add_source(self, source: str) -> None:
        """List one more source under `imports`."""
        self.data = with_items(self.data, config.FILE_NAME, "imports", [source])
        self.sources += (source,)


def convert_config(folder: Path) -> ConvertedConfig:
    """Return the settings of a project, whether it still has a cdk8s.yaml, has a k8scdk.yaml or has neither."""
    old, new = folder / OLD_NAME, folder / config.FILE_NAME
    if old.exists() and new.exists():
        raise K8sCdkError(f"both {old} and {new} exist; remove the one that is out of date")
    path = old if old.exists() else new
    settings = ConvertedConfig(read_bytes(path) if path.exists() else b"")
    for document in read_documents(settings.data, str(path))[:1]:
        for key in _DROPPED if isinstance(document.value, dict) else ():
            if key in document.value:
                settings.data = without_key(settings.data, str(path), key)
        _review(document, settings)
    try:
        parsed = config.parse_config(settings.data, path)
    except K8sCdkError as error:
        # Keys were removed from the text, so the error's line number would not match the user's file.
        raise K8sCdkError(f"{path}: {error.message}") from None
    settings.sources, settings.output = parsed.imports, parsed.output or settings.output
    settings.names_app = bool(parsed.app)
    return settings


def _review(document: Document, settings: ConvertedConfig) -> None:
    def note(key: str, text: str) -> None:
        settings.notes.append(f"{document.place_of((key,))}: {text}")

    def refuse(key: str, text: str) -> None:
        settings.obstacles.append(K8sCdkError(text, document.place_of((key,))))

    value = document.value
    if (language := dig(value, "language")) not in (None, "python"):
        raise K8sCdkError(f"only Python projects can be converted, not {language}", document.place_of(("language",)))
    if dig(value, "validations"):
        refuse("validations", "k8scdk has no validation plugins; remove the key, and see `k8scdk synth --validate`")
    output = Path(document.place.file).parent / str(dig(value, "output") or settings.output)
    if dig(value, "synthConfig", "format") == "helm" and _has_template_actions(output):
        text = "k8scdk keeps text such as {{ .Values.x }} as text, so helm will not fill it in; use HelmValues"
        settings.changes.append(f"{document.place_of(('synthConfig',))}: {text}")
    if (imports := posixpath.normpath(str(dig(value, "importDirectory") or "imports"))) != "imports":
        settings.imports_folder = imports
        if imports.startswith(("/", "..")):
            refuse("importDirectory", "the bindings are outside the project; move them into it")
    if runner := re.match(_RUNNERS, str(dig(value, "app"))):
        note("app", f"the app still runs under {runner[1] or runner[2]}, so install k8scdk in that environment")


def _has_template_actions(chart: Path) -> bool:
    return any(b"{{" in read_bytes(file) for file in chart.glob("templates/**/*.yaml"))
