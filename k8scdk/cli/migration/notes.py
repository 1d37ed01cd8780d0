"""What a migration leaves to the user, or what may come out differently."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path

from k8scdk.base.data import FieldPath, Json, format_path
from k8scdk.base.system.fetch import read_bytes
from k8scdk.base.yaml.manifests import load_documents, manifest_documents
from k8scdk.cli.migration.plus import PLUS_DOUBT, plus_changes, plus_number
from k8scdk.cli.migration.python import Script, names_in, replaced_module
from k8scdk.errors import K8sCdkError, Place

_DEPENDENCY_FILE = re.compile(r"Pipfile|pyproject\.toml|setup\.(py|cfg)|.*requirements.*\.(txt|in)|environment\.ya?ml")
_DEPENDENCY = re.compile(r"""(?:^\s*(?:- )?|["'])(cdk8s[\w-]*|constructs|jsii)\s*(?:$|[=<>~!;"'\[#])""", re.IGNORECASE)
_SCRIPT_FILE = re.compile(r"Makefile|Dockerfile.*|[Jj]ustfile|Jenkinsfile|package\.json|.*\.(sh|mk|ya?ml)")
_COMMAND = re.compile(r"\bcdk8s(?:-cli\b| (?:synth|import)\b)")
_IGNORED_METADATA = ("name", "namespace", "labels", "annotations", "finalizers", "ownerReferences")
_NULLS = "which cdk8s dropped and k8scdk keeps; `kubectl apply` reads a null as a deletion"


def file_notes(folder: Path, name: str) -> Iterator[str]:
    """Point out the lines of a file that install cdk8s or run it."""
    base = name.rpartition("/")[2]
    if _DEPENDENCY_FILE.fullmatch(base) or "/requirements/" in f"/{name}":
        pattern, text = _DEPENDENCY, "depend on k8scdk in place of cdk8s, cdk8s-plus, constructs and jsii"
    elif _SCRIPT_FILE.fullmatch(base):
        pattern, text = _COMMAND, "run k8scdk here in place of the cdk8s command"
    else:
        return
    try:
        lines = read_bytes(folder / name).decode(errors="replace").splitlines()
    except K8sCdkError:
        return
    for number, line in enumerate(lines, 1):
        if pattern.search(line) and not line.lstrip().startswith("#"):
            yield f"{Place(str(folder / name), number)}: {text}"


def script_notes(script: Script) -> Iterator[str]:
    """Point out the strings that name a class of cdk8s."""
    for node in ast.walk(script.tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            old, new = replaced_module(node.value) or ("", "")
            name = node.value[len(old) + 1 :].partition(".")[0]
            if new and name[:1].isupper() and name in names_in(new):
                yield f"{script.place(node)}: this string names {old}.{name}; change it if it is imported by name"


def doubts_about(folder: Path, script: Script) -> Iterator[str]:
    """Point out the calls whose result may change."""
    for call in script.calls():
        package, _, name = script.full_name(call.func).partition(".")
        if package == "cdk8s" and name in ("Include", "Helm"):
            yield from _null_notes(folder, script, call)
        elif package == "cdk8s" and name.startswith("JsonPatch."):
            yield f"{Place(script.name)}: patches now apply in full, also the parts that cdk8s dropped"


def ignored_metadata(script: Script) -> Iterator[str]:
    """Point out the calls that cdk8s ignored."""
    for call in script.calls():
        if key := _ignored_key(call):
            text = f"cdk8s ignored metadata.add({key!r}, ...) and k8scdk obeys it; remove it to keep the manifest"
            yield f"{script.place(call)}: {text}"


def package_changes(scripts: Iterable[Script]) -> Iterator[str]:
    """Say what changes in a cluster for each older package of cdk8s-plus."""
    return (f"{place}: {text}" for number, place in _plus_imports(scripts).items() for text in plus_changes(number))


def package_doubts(scripts: Iterable[Script]) -> Iterator[str]:
    """Say what may change for any package of cdk8s-plus."""
    return (f"{place}: {PLUS_DOUBT}" for place in _plus_imports(scripts).values())


def _plus_imports(scripts: Iterable[Script]) -> dict[int, Place]:
    """Return the first line that imports each package of cdk8s-plus."""
    places: dict[int, Place] = {}
    for script in scripts:
        for use in script.imported:
            if (number := plus_number(use.package)) is not None:
                places.setdefault(number, script.place(use.node))
    return places


def _ignored_key(call: ast.Call) -> str:
    match call:
        case ast.Call(ast.Attribute(ast.Attribute(attr="metadata"), "add"), [ast.Constant(str(key)), *_]):
            return key if key in _IGNORED_METADATA else ""
    return ""


def _null_notes(folder: Path, script: Script, call: ast.Call) -> Iterator[str]:
    url = next((keyword.value for keyword in call.keywords if keyword.arg == "url"), call)
    # This finds the file in `"base.yaml"` and in `str(Path(__file__).parent / "base.yaml")` alike.
    strings = [node for node in ast.walk(url) if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    strings.sort(key=lambda node: (node.lineno, node.col_offset))
    relative = "/".join(str(node.value) for node in strings)
    candidates = [base / relative for base in (folder, Path(script.name).parent)] if url is not call else []
    try:
        path = next(path for path in candidates if path.is_file())
        with warnings.catch_warnings(action="ignore"):
            documents = manifest_documents(load_documents(path))
    except (StopIteration, OSError):
        yield f"{script.place(call)}: these objects may hold nulls, {_NULLS}"
    except K8sCdkError as error:
        yield f"{error} (k8scdk reads included files as kubectl does)"
    else:
        for document in documents:
            for steps in _nulls(document.value, ()):
                yield f"{document.place_of(steps)}: {format_path(steps)} is null, {_NULLS}"


def _nulls(value: Json, path: FieldPath) -> Iterator[FieldPath]:
    if value is None:
        yield path
    elif isinstance(value, dict | list):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _nulls(item, (*path, step))
