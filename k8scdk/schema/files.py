"""Finding kinds in files and folders."""

from __future__ import annotations

import os
from pathlib import Path

from k8scdk.schema import stored
from k8scdk.schema.crd import is_crd, read_crd
from k8scdk.schema.kinds import KindSet
from k8scdk.schema.openapi import is_openapi, read_openapi


def read_kinds(path: str | os.PathLike[str]) -> list[KindSet]:
    """Return the kinds in a file, or in every file under a folder."""
    import yaml

    class Loader(yaml.CSafeLoader):
        pass

    Loader.add_constructor("tag:yaml.org,2002:value", Loader.construct_yaml_str)
    root = Path(path)
    found = []
    for file in sorted(root.rglob("*")) if root.is_dir() else [root]:
        if file.name == stored.FILE_NAME:
            found.append(stored.load(file))
        elif file.suffix in (".yaml", ".yml", ".json"):
            for document in filter(None, yaml.load_all(file.read_bytes(), Loader)):
                for item in document.get("items", [document]):
                    if is_crd(item):
                        found.append(read_crd(item))
                    elif is_openapi(item):
                        found.append(read_openapi(item, stored.bundled().definitions))
    return found
