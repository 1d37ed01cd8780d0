"""Regenerate `k8scdk.k8s` and its table of versions. docs/versions.md says where the input comes from.

python -m k8scdk_codegen.bundle --gates feature-gates.json kubernetes-1.*.json
"""

from __future__ import annotations

import argparse
import json
from pathlib import Path

from k8scdk.base.data import Manifest
from k8scdk.base.system.files import write_files
from k8scdk.errors import K8sCdkError
from k8scdk.kube.schema import stored
from k8scdk.kube.schema.by_version import TABLE_FILE
from k8scdk.kube.schema.kinds import KindSet
from k8scdk.kube.schema.read.bundled_classes import CLASSES_FILE
from k8scdk_codegen.bundle_docs import KUBERNETES, REFERENCE, documented
from k8scdk_codegen.bundle_input import read_documents
from k8scdk_codegen.generate import render_module
from k8scdk_codegen.plan import ModulePlan
from k8scdk_codegen.version_table import table_text, version_table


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
        table = version_table(by_minor, json.loads(options.gates.read_bytes()))
        write_files(options.output, module_files(by_minor[max(by_minor)], table))
    except (K8sCdkError, OSError, ValueError) as error:
        parser.exit(1, f"error: {error}\n")


if __name__ == "__main__":
    main()
