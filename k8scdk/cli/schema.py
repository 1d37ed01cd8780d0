"""`k8scdk schema export`."""

from __future__ import annotations

import argparse
import json
import sys
from os.path import isfile, realpath
from pathlib import Path

from k8scdk.base.data import Manifest
from k8scdk.base.system.files import locked, write_file, write_files
from k8scdk.cli import reporter
from k8scdk.kube.export.json_schema import for_json_schema
from k8scdk.kube.export.kustomize import for_kustomize
from k8scdk.kube.export.openapi_v2 import for_openapi_v2
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.project.folder import project_schemas

_ONE_FILE = {"kustomize": for_kustomize, "openapi-v2": for_openapi_v2}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    summary = "write the schemas of the built-in kinds, the project's imports and any --crd"
    export = parser.add_subparsers(required=True, metavar="ACTION").add_parser(
        "export", help=summary, description=f"W{summary[1:]}."
    )
    export.add_argument(
        "--for", dest="consumer", required=True, choices=["kustomize", "jsonschema", "openapi-v2"], help="the form"
    )
    export.add_argument(
        "--crd",
        action="append",
        default=[],
        metavar="PATH",
        help="a file or folder of CRDs or OpenAPI; may be repeated",
    )
    export.add_argument(
        "-o", "--output", metavar="PATH", help="the file (default: stdout), or jsonschema's folder (default: schemas)"
    )


def run(options: argparse.Namespace) -> int:
    if options.output and isfile(options.output) and realpath(options.output) in map(realpath, options.crd):
        options.usage_error(f"-o would overwrite {options.output}, which --crd reads; name another file")
    project = project_schemas(Path())
    # Given again, the project's hints are checked against the kinds from --crd too.
    schemas = Schemas.load(*options.crd).over(project).with_hints(project.hints)
    if options.consumer not in _ONE_FILE:
        if options.output == "-":
            options.usage_error("--for jsonschema writes a file for each kind; give -o a folder")
        folder = options.output or "schemas"
        files = {name: _text(document) for name, document in for_json_schema(schemas).items()}
        with locked(folder):
            write_files(folder, files)
        reporter.say(f"wrote {len(files)} schemas to {folder}")
    elif options.output in (None, "-"):
        sys.stdout.write(_text(_ONE_FILE[options.consumer](schemas)))
    else:
        write_file(options.output, _text(_ONE_FILE[options.consumer](schemas)))
        reporter.say(f"wrote {options.output}")
    return 0


def _text(document: Manifest) -> str:
    # kustomize reads this as YAML, which has no escapes for pairs of surrogates.
    return json.dumps(document, indent=1, ensure_ascii=False) + "\n"
