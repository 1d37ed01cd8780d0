"""Which project and environment an app belongs to."""

from __future__ import annotations

import os

from k8scdk.project.folder import Project
from k8scdk.synth.constructs.node import Node

_ATTRIBUTE = "_k8scdk_project"


def set_project(node: Node, project: Project) -> None:
    """Give a tree its project."""
    vars(node.root)[_ATTRIBUTE] = project


def project_of(node: Node) -> Project:
    """Return the project of a node's app. A tree without an app is in the working directory, with no settings."""
    return vars(node.root).get(_ATTRIBUTE) or Project(os.getcwd())
