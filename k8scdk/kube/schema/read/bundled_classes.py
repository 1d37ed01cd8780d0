"""Which class of `k8scdk.k8s` stands for which built-in definition."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from k8scdk.kube.schema.stored import BUNDLE_PATH

CLASSES_FILE = "_classes.json"
"""Written beside the bundled classes, since working out their names again would take a large part of an import."""


@cache
def bundled_classes() -> Mapping[str, str]:
    """Return the name of each definition's class."""
    classes: dict[str, str] = json.loads(Path(BUNDLE_PATH).with_name(CLASSES_FILE).read_bytes())
    return classes
