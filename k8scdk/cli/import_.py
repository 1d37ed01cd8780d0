"""`k8scdk import`: typed classes from CRDs, OpenAPI documents, clusters and Helm charts."""

from __future__ import annotations

import argparse
import os
from collections.abc import Sequence
from pathlib import Path

from k8scdk.base.system.fetch import shown
from k8scdk.base.yaml.reader import Document
from k8scdk.cli import reporter
from k8scdk.cli.migration.settings import OLD_NAME
from k8scdk.errors import K8sCdkError, short_path, warn
from k8scdk.kube.schema.kinds import KindSet, version_priority
from k8scdk.kube.schema.read.crd import is_old_crd
from k8scdk.kube.schema.read.files import title_of
from k8scdk.kube.validation.crd.structural import check_structural
from k8scdk.project import config
from k8scdk.project.folder import open_project
from k8scdk_codegen.importing.folder import ImportsFolder
from k8scdk_codegen.importing.published import K8S_URL
from k8scdk_codegen.importing.selection import KindFilter
from k8scdk_codegen.importing.sources import CLUSTER, STDIN, Contents, Source, read_source
from k8scdk_codegen.importing.workers import default_jobs
from k8scdk_codegen.naming import kind_class_names

_MAX_ISSUES = 3
_SOURCES = f"""sources:
  FILE, FOLDER, URL, -        CRDs or an OpenAPI document; - is standard input
  git:REPO_URL//FOLDER@TAG    the CRDs in a git repository
  k8s                         the built-in kinds that ship with k8scdk
  k8s@1.36.0                  another Kubernetes version, from ${K8S_URL}
  cluster                     every kind that kubectl's cluster serves
  github:OWNER/REPO@TAG       every CRD in a repository on GitHub, read with git
  helm:REPO_URL/NAME@VERSION  a chart; also helm:./FOLDER, helm:oci://...@VERSION or @sha256:DIGEST
  NAME:=SOURCE                any of these, under the package imports.NAME
  SOURCE#only=A,B             some groups or kinds of a source, as with --only"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog, parser.formatter_class = _SOURCES, argparse.RawDescriptionHelpFormatter
    parser.add_argument("sources", nargs="*", metavar="SOURCE", help=f"default: those that {config.FILE_NAME} lists")
    parser.add_argument("-o", "--output", type=Path, metavar="DIR", help="default: importDirectory, or imports")
    parser.add_argument(
        "--only",
        action="append",
        metavar="NAME",
        help="import only this group, kind or Kind.group; * is any text; may be repeated",
    )
    parser.add_argument("--check", action="store_true", help="write nothing, and exit 1 if the bindings are stale")
    parser.add_argument("--context", metavar="NAME", help="the kubectl context for the source 'cluster'")
    parser.add_argument(
        "-j", "--jobs", type=int, default=default_jobs(), metavar="N", help="default: one for each core"
    )
    parser.add_argument("--no-save", action="store_true", help=f"do not add the sources to {config.FILE_NAME}")


def run(options: argparse.Namespace) -> int:
    if options.jobs < 1:
        options.usage_error("--jobs must be 1 or more")
    if options.only and not options.sources:
        options.usage_error("--only needs a source to pick from")
    project, settings = Path(), open_project(os.getcwd())
    listed = settings.config.imports if settings.config else ()
    output = options.output or Path(short_path(settings.imports_folder))
    sources = [Source.parse(text) for text in dict.fromkeys(options.sources or listed)]
    if options.only:
        sources = [source.picking(KindFilter.parse(",".join(options.only))) for source in sources]
    is_cdk8s = (project / OLD_NAME).exists() and not (project / config.FILE_NAME).exists()
    if is_cdk8s and not (sources and options.no_save):
        raise K8sCdkError("this is a cdk8s project; run `k8scdk migrate` first, or import a source with --no-save")
    if not sources:
        raise K8sCdkError(f"nothing to import; name a source, or list some under 'imports' in {config.FILE_NAME}")
    if options.context and all(source.location != CLUSTER for source in sources):
        options.usage_error(f"--context is for the source '{CLUSTER}'")
    _warn_of_subfolder(project, output)
    contents = _read(sources, project, options.context)
    folder = ImportsFolder(output, _check_crd, reporter.step, options.jobs)
    if options.check:
        return _report_stale(folder.stale_files(contents, project))
    lines = folder.update(contents, project)
    if options.sources and not options.no_save:
        _save(sources, listed, project)
    print(*lines, sep="\n")
    return 0


def import_sources(sources: Sequence[str], output: Path, *, base: Path) -> list[str]:
    """Generate bindings for a project in `base`, leaving its k8scdk.yaml alone. Return the import lines."""
    contents = _read([Source.parse(text) for text in sources], base, None)
    return ImportsFolder(output, _check_crd, reporter.step, default_jobs()).update(contents, base, keep_cache=False)


def _warn_of_subfolder(here: Path, output: Path) -> None:
    is_project = any((here / name).exists() for name in (config.FILE_NAME, "app.py", output))
    if not is_project and (project := config.enclosing_project(here)):
        warn(f"this starts a new {output}/ here; to import for the project in {project}, run the command there")


def _read(sources: Sequence[Source], base: Path, context: str | None) -> list[Contents]:
    read = []
    for number, source in enumerate(sources, 1):
        reporter.step(f"reading {shown(source.text)} ({number} of {len(sources)})")
        read.append(read_source(source, base, context))
    return read


def _check_crd(crd: Document, kinds: KindSet, source: Source) -> None:
    _warn_of_version(crd, kinds)
    if source.location != CLUSTER and not is_old_crd(crd.value):
        _warn_of_structure(crd)


def _warn_of_version(crd: Document, kinds: KindSet) -> None:
    first, *others = kinds.facts.values()
    stored = next((facts for facts in others if facts.storage), None)
    # A CRD often goes on storing an old version for a while. That is no reason to write objects in it.
    if stored and (not first.served or version_priority(stored.version) < version_priority(first.version)):
        names = kind_class_names(kinds)
        warn(
            f"{names[first.api_version, first.kind]} means {first.api_version}, which the CRD lists first;"
            f" for the storage version, {stored.version}, use {names[stored.api_version, stored.kind]}",
            crd.place_of(("spec", "versions", 0)),
        )


def _warn_of_structure(crd: Document) -> None:
    if errors := [issue for issue in check_structural(crd.value) if issue.severity == "error"]:
        lines = [f"{title_of(crd)} is not structural, so an API server would refuse it", *errors[:_MAX_ISSUES]]
        if len(errors) > _MAX_ISSUES:
            lines.append(f"and {len(errors) - _MAX_ISSUES} more, which `k8scdk validate` lists")
        warn("\n  ".join(map(str, lines)), crd.place_of(errors[0].steps))


def _report_stale(files: Sequence[Path]) -> int:
    for file in files:
        reporter.say(f"stale: {short_path(file)}")
    if files:
        reporter.say("run `k8scdk import` without --check to update the bindings")
    return 1 if files else 0


def _save(sources: Sequence[Source], listed: Sequence[str], project: Path) -> None:
    """List in k8scdk.yaml the sources that can be read again and are safe to commit."""
    for source in sources:
        if source.has_credentials and source.text not in listed:
            warn(f"{shown(source.text)} was not added to {config.FILE_NAME}, since it may hold credentials")
    if saved := [source.text for source in sources if source.location != STDIN and not source.has_credentials]:
        for old, new in config.add_imports(project, saved, lambda text: Source.parse(text).identity):
            reporter.say(f"{config.FILE_NAME} now lists {new} in place of {shown(old)}")
