"""Regenerate `k8scdk.k8s` and its table of versions. docs/versions.md says where the input comes from.

python -m k8scdk_codegen.bundle --gates feature-gates.json kubernetes-1.30.json ... kubernetes-1.36.json
"""

from __future__ import annotations

import argparse
import json
import re
from collections.abc import Iterable
from pathlib import Path

from k8scdk.base.data import Json, Manifest
from k8scdk.base.system.files import write_files
from k8scdk.errors import K8sCdkError
from k8scdk.kube.schema import stored
from k8scdk.kube.schema.by_version import TABLE_FILE
from k8scdk.kube.schema.kinds import KindSet
from k8scdk.kube.schema.read.bundled_classes import CLASSES_FILE
from k8scdk.kube.schema.read.openapi import read_openapi
from k8scdk.kube.schema.versions import KNOWN_VERSIONS
from k8scdk_codegen.bundle_docs import KUBERNETES, REFERENCE, documented
from k8scdk_codegen.generate import render_module
from k8scdk_codegen.plan import ModulePlan
from k8scdk_codegen.version_table import table_text, version_table

_LAST_WITH_BETA_APIS = 31
"""Later versions serve no alpha or beta API by default, though their documents may list some."""

_PRERELEASE = re.compile(r"\.v\d+(alpha|beta)\d+\.")


def _without_descriptions(value: Json) -> Json:
    if isinstance(value, list):
        return [_without_descriptions(item) for item in value]
    if not isinstance(value, dict):
        return value
    # A field that is called description has a schema, not a text, under that key.
    kept = {key: item for key, item in value.items() if not (key == "description" and isinstance(item, str))}
    return {key: _without_descriptions(item) for key, item in kept.items()}


def read_facts(document: Manifest, minor: int) -> KindSet:
    """Return the kinds that a version serves by default and its stable definitions, without Kubernetes' texts."""
    kinds = read_openapi(document, None)
    definitions = {name: one for name, one in kinds.definitions.raw.items() if not _PRERELEASE.search(name)}
    served = [one for one in kinds.facts.values() if one.definition in definitions or minor <= _LAST_WITH_BETA_APIS]
    return KindSet([one for one in served if one.builtin], _without_descriptions(definitions))


def read_documents(paths: Iterable[Path]) -> dict[int, KindSet]:
    """Return the facts of each known version by its minor number, oldest first. A file's name gives its version."""
    named = {path.stem.rpartition("-")[2]: path for path in paths}
    if missing := [f"kubernetes-{version}.json" for version in KNOWN_VERSIONS if str(version) not in named]:
        raise K8sCdkError(f"each of KNOWN_VERSIONS needs its OpenAPI document; add {', '.join(missing)}")
    return {one.minor: read_facts(json.loads(named[str(one)].read_bytes()), one.minor) for one in KNOWN_VERSIONS}


def module_files(kinds: KindSet, table: Manifest) -> dict[str, str]:
    """Return the text of each file of `k8scdk.k8s`."""
    about = (
        f"The generally available kinds of Kubernetes {KUBERNETES}: {REFERENCE}\n\n"
        "Written by `python -m k8scdk_codegen.bundle`. Run that again instead of editing this file."
    )
    return {
        "__init__.py": render_module(documented(kinds, table), about=about),
        CLASSES_FILE: json.dumps(ModulePlan(kinds).classes_by_definition(), indent=0, sort_keys=True) + "\n",
        stored.FILE_NAME: stored.dumps(kinds),
        TABLE_FILE: table_text(table),
    }


def main() -> None:
    """Rewrite the files of `k8scdk.k8s`."""
    parser = argparse.ArgumentParser(prog="python -m k8scdk_codegen.bundle", description="Regenerate k8scdk.k8s.")
    parser.add_argument("openapi", type=Path, nargs="+", help="each version's /openapi/v2, as kubernetes-1.N.json")
    parser.add_argument("--gates", type=Path, required=True, help="each feature gate's default, by version")
    parser.add_argument("-o", "--output", type=Path, default=Path(stored.BUNDLE_PATH).parent, help="the folder")
    options = parser.parse_args()
    try:
        by_minor = read_documents(options.openapi)
        kinds = by_minor[max(by_minor)]
        table = version_table(kinds, by_minor, json.loads(options.gates.read_bytes()))
        write_files(options.output, module_files(kinds, table))
    except (K8sCdkError, OSError, ValueError) as error:
        parser.exit(1, f"error: {error}\n")


if __name__ == "__main__":
    main()
