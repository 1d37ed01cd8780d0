"""`k8scdk convert`: an app that writes the given manifests."""

from __future__ import annotations

import argparse
import os
import shlex
import sys
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from k8scdk.base.ciphertext import mac_of
from k8scdk.base.identity import has_secret_values, object_id, split_api_version
from k8scdk.base.system.fetch import shown
from k8scdk.base.system.files import write_file, write_files
from k8scdk.base.yaml.manifests import load_documents, manifest_documents
from k8scdk.base.yaml.reader import Document
from k8scdk.cli import reporter
from k8scdk.errors import K8sCdkError, Place, short_path, some_of, warn
from k8scdk.kube.schema.read.crd import defined_kind, is_crd
from k8scdk.kube.schema.read.openapi import BUILTIN_GROUPS
from k8scdk.kube.validation.builtin.removed import removed_api
from k8scdk.project.folder import open_project, project_folder
from k8scdk.synth.secrets.tracking import Exposure, refuse_tracked
from k8scdk_codegen.convert.app import convert_app
from k8scdk_codegen.convert.cleaning import cleaned
from k8scdk_codegen.convert.library import Library
from k8scdk_codegen.convert.modules import MAIN, MOST_LINES, ConvertedApp
from k8scdk_codegen.convert.namespace import identifier, words
from k8scdk_codegen.literals import escaped


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a file, a folder, a URL, or - for standard input")
    parser.add_argument("-o", "--output", default="app.py", metavar="PATH", help="default: app.py; - prints the app")
    parser.add_argument(
        "--layout",
        choices=("auto", "file", "package"),
        default="auto",
        help=f"package puts the classes in a folder beside the script; auto does so above {MOST_LINES} lines",
    )
    parser.add_argument("--clean", action="store_true", help="leave out what a cluster adds, such as status and uid")
    parser.add_argument("-f", "--force", action="store_true", help="overwrite the output")


def run(options: argparse.Namespace) -> int:
    if not options.output:
        options.usage_error("give -o a file, or - to print the app")
    output = None if options.output == "-" else options.output
    # Python looks for the package beside the script, which a link or a device such as /dev/stdout has no place for.
    has_folder = output and (not os.path.lexists(output) or (os.path.isfile(output) and not os.path.islink(output)))
    if options.layout == "package" and not has_folder:
        options.usage_error("--layout package needs -o to name an ordinary file")
    project = open_project(project_folder(output))
    library = Library(Path(project.imports_folder), Path(project.folder))
    if output:
        _check_output(output, library, force=options.force)
    documents = _objects(options.files)
    if options.clean:
        documents = [document.part((), cleaned(document.value)) for document in documents]
    _warn_of_untyped(documents, library)
    program = convert_app(documents, library)
    secrets = [document for document in documents if has_secret_values(document.value)]
    if not output:
        sys.stdout.write(program.as_script())
        return 0
    written, write = short_path(output), partial(_write, secrets, project.allowed_tracked_secrets)
    if options.layout == "package" or (options.layout == "auto" and has_folder and program.is_large):
        package, files = _as_package(program, Path(output), force=options.force)
        write(str(package.parent), files)
        written += f" and {short_path(package)}/"
        if unused := sorted(file.name for file in package.glob("*.py") if f"{package.name}/{file.name}" not in files):
            warn(f"the app does not use {some_of(unused)}; delete what you do not need", Place(str(package)))
    elif os.path.exists(output) and not os.path.isfile(output):
        write_file(output, program.as_script())
    else:
        folder, name = os.path.split(os.path.realpath(output))
        write(folder, {name: program.as_script()})
    reporter.say(f"wrote {len(documents)} object{'s' * (len(documents) > 1)} to {written}")
    return 0


def _check_output(output: str, library: Library, *, force: bool) -> None:
    if os.path.isdir(output):
        raise K8sCdkError(f"this is a folder; name a file, such as {os.path.join(output, 'app.py')}", Place(output))
    if os.path.basename(output) in (f"{package}.py" for package in ("k8scdk", *library.root[:1])):
        raise K8sCdkError("this name would hide a package that the app imports; choose another", Place(output))
    if os.path.lexists(output) and not force:
        raise K8sCdkError("this file exists; pass --force to overwrite it, or name another with -o", Place(output))


def _write(secrets: Sequence[Document], allowed: Sequence[str], folder: str, files: Mapping[str, str]) -> None:
    """Write all the app's files or none. Objects share values through variables, so any file may hold a Secret's."""
    exposures = (Exposure(object_id(secret.value), secret.place, name) for secret in secrets for name in files)
    refuse_tracked(folder, exposures, allowed, "encrypt it with sops and read it with Include, convert without it")
    write_files(folder, files, private=files if secrets else ())


def _as_package(program: ConvertedApp, script: Path, *, force: bool) -> tuple[Path, dict[str, str]]:
    """Return the package's folder, and the text of the script and of each module."""
    folder = script.with_name(identifier("_".join(words(script.stem, "charts")), "app_"))
    if os.path.lexists(folder) and not force:
        advice = "pass --force to write into it, or --layout file to do without it"
        raise K8sCdkError(f"the app's classes would go here, but this exists; {advice}", Place(str(folder)))
    modules = program.as_package(folder.name)
    files = {script.name: modules.pop(MAIN)}
    files |= {f"{folder.name}/{name}.py": text for name, text in {"__init__": "", **modules}.items()}
    return folder, files


def _objects(sources: Sequence[str]) -> list[Document]:
    documents = [document for source in sources for document in manifest_documents(load_documents(source))]
    if not documents:
        raise K8sCdkError(f"there is no Kubernetes object in {some_of(map(shown, sources))}")
    for document in documents:
        if mac_of(document.value):
            raise document.error("SOPS encrypted this object, so it must stay in its file; read that with Include")
        if document.value["apiVersion"].count("/") > 1:
            raise document.error("'apiVersion' must be a group and a version, such as 'apps/v1'", ("apiVersion",))
    return documents


def _warn_of_untyped(documents: Sequence[Document], library: Library) -> None:
    first: dict[tuple[str, str], Document] = {}
    for document in documents:
        first.setdefault((document.value["apiVersion"], document.value["kind"]), document)
    crds = [document for document in documents if is_crd(document.value)]
    for (api_version, kind), document in first.items():
        if not library.find(api_version, kind):
            problem = f"{escaped(f'{api_version} {kind}')} has no bindings, so it is written as an untyped ApiObject"
            warn(f"{problem}\n  {_remedy(api_version, kind, crds)}", document.place)


def _remedy(api_version: str, kind: str, crds: Sequence[Document]) -> str:
    group = split_api_version(api_version)[0]
    if removed := removed_api(api_version, kind):
        return str(removed)
    for crd in crds:
        if defined_kind(crd.value) == (group, kind):
            file = "-" if crd.place.file == "<stdin>" else shlex.quote(short_path(crd.place.file))
            return f"for typed classes, run `k8scdk import {file}` and convert again"
    if group in BUILTIN_GROUPS:
        return "check the spelling; for an alpha or beta API, run `k8scdk import k8s@VERSION` and convert again"
    return "for typed classes, run `k8scdk import` on its CRD, or `k8scdk import cluster`, and convert again"
