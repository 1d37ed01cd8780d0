"""Finding the files that an app names, wherever it is run from."""

from __future__ import annotations

import os

from k8scdk.base.places import user_frame
from k8scdk.errors import K8sCdkError, short_path
from k8scdk.synth.app_project import project_of
from k8scdk.synth.constructs.node import Node


def find_path(path: str, node: Node | None) -> str:
    """Return a path as it is, or else from the project's folder, or else from that of the file that names it.

    The working directory comes first. The others let an app run from elsewhere, as it does under pytest.
    """
    if not path:
        raise K8sCdkError("the path is empty")
    if os.path.lexists(path) or "://" in path or path == "-":
        return path
    from k8scdk.project.config import enclosing_project

    # A test outside the project makes the app, so only the file that names the path may lead to the project.
    file = user_frame().f_code.co_filename
    folders = (node and project_of(node).folder, enclosing_project(file), os.path.dirname(os.path.abspath(file)))
    candidates = (os.path.join(folder, path) for folder in folders if folder)
    return next(map(short_path, filter(os.path.lexists, candidates)), path)
