"""k8scdk.yaml: the settings of a project."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import attrs

from k8scdk.base.data import FieldPath, Json, type_name
from k8scdk.base.system.fetch import read_bytes
from k8scdk.base.system.files import locked, write_file
from k8scdk.errors import K8sCdkError, Place, did_you_mean, some_of
from k8scdk.kube.schema.versions import read_version
from k8scdk.project.context import ContextValue, context_in, merged

if TYPE_CHECKING:
    from k8scdk.base.yaml.reader import Document

FILE_NAME = "k8scdk.yaml"


class _Key(NamedTuple):
    """What a key's value must be."""

    kind: type | tuple[type, ...]
    wanted: str
    """The rule in words, for a message."""
    item_kind: type | None = None
    pattern: str = "(?s).+"
    """What the whole of a string must match."""


# Both a folder and a label can have such a name.
_NAME = _Key(
    str,
    "at most 63 letters, digits, '-', '_' and '.', with a letter or digit at each end",
    pattern=r"[A-Za-z0-9]([\w.-]{0,61}[A-Za-z0-9])?",
)
# Without quotes, YAML reads 1.30 as the number 1.3.
_KUBE_VERSION = _Key(str, 'a version in quotes, such as "1.33"')
_FOLDER = _Key(str, "a folder, such as 'dist'")
_SWITCH = _Key(bool, "true or false")
_SECRETS = _Key((bool, list), "a list of the names of Secrets, or true for all", str)
_CONTEXT = _Key(dict, "a map, such as {replicas: 1}")
_WILDCARD = re.compile(r"[*?]|\[!?[\w-]+\]")
_KEYS = {
    "app": _Key(str, "a command, such as 'python app.py'"),
    "output": _FOLDER,
    "imports": _Key(list, "a list of sources", str),
    "importDirectory": _Key(str, "a folder, such as 'imports'"),
    "strict": _SWITCH,
    "mergeHints": _Key(list, "a list of maps", dict),
    "name": _NAME,
    "context": _CONTEXT,
    "environments": _Key(dict, "a map from each environment's name to its settings"),
    "kubeVersion": _KUBE_VERSION,
    "ignore": _Key(list, "a list of maps", dict),
    "allowTrackedSecrets": _SECRETS,
    "encryptSecrets": _SWITCH,
    "synthConfig": _Key(dict, "a map, such as {format: helm, chartVersion: 1.0.0}"),
}
# The names are cdk8s's, so that its settings carry over.
_SYNTH_KEYS = {
    "format": _Key(str, "plain or helm", pattern="plain|helm"),
    "chartName": _Key(str, "the chart's name"),
    "chartVersion": _Key(str, "a semantic version, such as 1.0.0"),
    "chartApiVersion": _Key(str, "v2, since helm 2 is not supported", pattern="v2"),
}
_ENVIRONMENT = _Key(dict, "a map of settings, such as {context: {replicas: 1}}")
_ENVIRONMENT_KEYS = {
    "extends": _Key(str, "the name of another environment"),
    "context": _CONTEXT,
    "output": _FOLDER,
    "kubeContext": _Key(str, "the name of one of kubectl's contexts"),
    "kubeServer": _Key(str, "the URL of an API server, such as https://prod.example.com", pattern=r"https?://\S+"),
    "kubeVersion": _KUBE_VERSION,
    "allowTrackedSecrets": _SECRETS,
    "encryptSecrets": _SWITCH,
}


@attrs.frozen
class Environment:
    """One entry under `environments`, with what it inherits. `None` is a key that is not set."""

    name: str
    place: Place
    context: Mapping[str, ContextValue] = attrs.field(factory=dict)
    """Its own values, over those of the environments that it extends and of the project."""
    output: str | None = None
    kube_context: str | None = None
    kube_server: str | None = None
    kube_version: str | None = None
    allow_tracked_secrets: bool | Sequence[str] | None = None
    encrypt_secrets: bool | None = None

    def named(self, name: str, place: Place | None) -> Environment:
        """Return the environment that a pattern gives for one name. A pattern's `output` holds a folder for each."""
        if not re.fullmatch(_NAME.pattern, name, re.ASCII):
            raise K8sCdkError(f"an environment's name must be {_NAME.wanted}, not {name!r}", place)
        return attrs.evolve(self, name=name, output=self.output and os.path.join(self.output, name))


@attrs.frozen
class Config:
    """The settings of the project in `folder`. `None` is a key that is not set."""

    folder: Path
    app: str | None = None
    output: str | None = None
    imports: tuple[str, ...] = ()
    strict: bool | None = None
    merge_hints: tuple[tuple[dict[str, Any], Place], ...] = ()
    import_directory: str | None = None
    name: str | None = None
    environments: Mapping[str, Environment] = attrs.field(factory=dict)
    """By name, in the file's order."""
    kube_version: str | None = None
    ignore: tuple[tuple[dict[str, Any], Place], ...] = ()
    allow_tracked_secrets: bool | Sequence[str] | None = None
    encrypt_secrets: bool | None = None
    context: Mapping[str, ContextValue] = attrs.field(factory=dict)
    patterns: Mapping[str, Environment] = attrs.field(factory=dict)
    """The entries under `environments` whose names have wildcards, in the file's order."""
    synth_config: Mapping[str, str | None] = attrs.field(factory=dict)


def load_config(folder: str | os.PathLike[str]) -> Config:
    """Read a folder's k8scdk.yaml. Without that file, every setting has its default."""
    path = Path(folder, FILE_NAME)
    return parse_config(read_bytes(path), path) if os.path.lexists(path) else Config(Path(folder))


def enclosing_project(folder: str | os.PathLike[str]) -> Path | None:
    """Return the nearest folder above this one that has a k8scdk.yaml."""
    return next((parent for parent in Path(folder).resolve().parents if os.path.isfile(parent / FILE_NAME)), None)


def parse_config(data: bytes, path: Path) -> Config:
    """Return the settings in the content of a k8scdk.yaml."""
    from k8scdk.base.yaml.reader import read_documents

    documents = read_documents(data, str(path), keeps_keys=True)
    if not documents:
        return Config(path.parent)
    document, settings = documents[0], documents[0].value
    if len(documents) > 1 or not isinstance(settings, dict):
        raise K8sCdkError(f"expected one map, with the keys {_listed(_KEYS)}", documents[-1].place)
    # A cdk8s.yaml that was only renamed still has this key.
    own = {key: value for key, value in settings.items() if (key, value) != ("language", "python")}
    _check_keys(document, (), own, _KEYS)
    _check_keys(document, ("synthConfig",), settings.get("synthConfig") or {}, _SYNTH_KEYS)
    entries = settings.get("environments") or {}
    for name, entry in entries.items():
        _check_environment(document, name, entry)
    context = context_in(document, ("context",))
    environments = {name: _environment(document, name, context) for name in entries}
    return Config(
        path.parent,
        app=settings.get("app"),
        output=settings.get("output"),
        imports=tuple(settings.get("imports") or ()),
        import_directory=settings.get("importDirectory"),
        strict=settings.get("strict"),
        merge_hints=_entries(document, "mergeHints"),
        name=settings.get("name"),
        synth_config=settings.get("synthConfig") or {},
        context=context,
        environments={name: entry for name, entry in environments.items() if not _WILDCARD.search(name)},
        patterns={name: entry for name, entry in environments.items() if _WILDCARD.search(name)},
        kube_version=settings.get("kubeVersion"),
        ignore=_entries(document, "ignore"),
        allow_tracked_secrets=settings.get("allowTrackedSecrets"),
        encrypt_secrets=settings.get("encryptSecrets"),
    )


def _entries(document: Document, key: str) -> tuple[tuple[dict[str, Any], Place], ...]:
    """Return a list's maps with their lines, for the module that knows what is in them."""
    return tuple((entry, document.place_of((key, index))) for index, entry in enumerate(document.value.get(key) or ()))


def _check_environment(document: Document, name: str, settings: Json) -> None:
    path = ("environments", name)
    if not re.fullmatch(_NAME.pattern, _WILDCARD.sub("a", name), re.ASCII):
        raise K8sCdkError(f"an environment's name must be {_NAME.wanted}, not {name!r}", document.place_of(path))
    _check_value(document, path, settings, _ENVIRONMENT)
    _check_keys(document, path, settings or {}, _ENVIRONMENT_KEYS, "; the app's own values go under 'context'")


def _lineage(document: Document, name: str) -> list[str]:
    """Return an environment's name and those that it extends, the most distant first."""
    entries, names = document.value["environments"], [name]
    while parent := (entries[names[-1]] or {}).get("extends"):
        place = document.place_of(("environments", names[-1], "extends"))
        if parent not in entries:
            hint = did_you_mean(parent, entries, f"the environments are {some_of(entries)}")
            raise K8sCdkError(f"there is no environment {parent!r} to extend; {hint}", place)
        if parent in names:
            raise K8sCdkError(f"'extends' goes in a circle: {' => '.join([*names, parent])}; remove one", place)
        names.append(parent)
    return names[::-1]


def _environment(document: Document, name: str, context: Mapping[str, ContextValue]) -> Environment:
    settings: dict[str, Json] = {}
    for layer in _lineage(document, name):
        # Two environments may share neither their folder nor their name.
        settings = {**settings, "output": None, **(document.value["environments"][layer] or {})}
        inherited = {key: value for key, value in context.items() if key != "environment"}
        context = merged(inherited, context_in(document, ("environments", layer, "context")))
    return Environment(
        name,
        document.place_of(("environments", name)),
        context=context,
        output=settings.get("output"),
        kube_context=settings.get("kubeContext"),
        kube_server=settings.get("kubeServer"),
        kube_version=settings.get("kubeVersion"),
        allow_tracked_secrets=settings.get("allowTrackedSecrets"),
        encrypt_secrets=settings.get("encryptSecrets"),
    )


def _listed(keys: Mapping[str, _Key]) -> str:
    return some_of(keys, most=len(keys))


def _check_keys(
    document: Document, path: FieldPath, settings: Mapping[str, Json], keys: Mapping[str, _Key], advice: str = ""
) -> None:
    for key, value in settings.items():
        if key not in keys:
            hint = did_you_mean(key, keys, f"the keys are {_listed(keys)}{advice}")
            raise K8sCdkError(f"unknown key {key!r}; {hint}", document.place_of((*path, key)))
        _check_value(document, (*path, key), value, keys[key])


def _check_value(document: Document, path: FieldPath, value: Json, key: _Key) -> None:
    rule = f"{path[-1]!r} must be {key.wanted}"
    if value is not None and not isinstance(value, key.kind):
        raise K8sCdkError(f"{rule}, not {type_name(value)}", document.place_of(path))
    if isinstance(value, str) and not re.fullmatch(key.pattern, value, re.ASCII):
        raise K8sCdkError(f"{rule}, not {repr(value) if value else 'an empty string'}", document.place_of(path))
    if key is _KUBE_VERSION and isinstance(value, str):
        try:
            read_version(value)
        except K8sCdkError as error:
            raise K8sCdkError(error.message, document.place_of(path)) from None
    for index, item in enumerate(value if isinstance(value, list) else []):
        if type(item) is not key.item_kind:
            message = f"{rule}, and this item has the type {type_name(item)}"
            raise K8sCdkError(message, document.place_of((*path, index)))


def add_imports(
    folder: str | os.PathLike[str], sources: Iterable[str], identity: Callable[[str], object] = str
) -> list[tuple[str, str]]:
    """List sources under `imports`, creating k8scdk.yaml if need be. Comments and layout are kept.

    A source takes the place of an entry with the same identity. Returns each such entry, with its replacement.
    """
    from k8scdk.base.yaml.editing import with_item_replaced, with_items

    path, replaced = Path(folder, FILE_NAME), []
    with locked(folder):
        data = original = read_bytes(path) if os.path.lexists(path) else b""
        for source in sources:
            listed = parse_config(data, path).imports
            # Of several versions, the last is the one that counts.
            index = {identity(entry): index for index, entry in enumerate(listed)}.get(identity(source))
            if index is None:
                data = with_items(data, str(path), "imports", [source])
            elif listed[index] != source:
                data = with_item_replaced(data, str(path), "imports", index, source)
                replaced.append((listed[index], source))
        if data != original:
            write_file(path, data)
    return replaced
