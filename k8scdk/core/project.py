"""The project around an app: its folder, its k8scdk.yaml and its imports/."""

from __future__ import annotations

import os
from pathlib import Path

from k8scdk import config
from k8scdk.schema import stored
from k8scdk.schema.catalog import Schemas

IMPORTS = "imports"


def project_folder(script: str | os.PathLike[str] | None) -> Path:
    """Return the script's folder if it looks like a project, or else the working directory."""
    if script is not None:
        folder = Path(os.path.abspath(script)).parent
        if (folder / config.FILE_NAME).exists() or (folder / IMPORTS).is_dir():
            return folder
    return Path.cwd()


def project_schemas(folder: str | os.PathLike[str]) -> Schemas:
    """Return the kinds in a project's imports/ over the built-in ones, with the merge hints in its k8scdk.yaml."""
    return schemas_of(config.load_config(folder))


def schemas_of(settings: config.Config) -> Schemas:
    """Do as `project_schemas` does, for settings that are already read."""
    schemas = Schemas(map(stored.load, sorted((settings.folder / IMPORTS).rglob(stored.FILE_NAME))))
    if not settings.merge_hints:
        return schemas
    from k8scdk.schema.hints import hints_from_config

    return schemas.with_hints(hints_from_config(settings.merge_hints))
