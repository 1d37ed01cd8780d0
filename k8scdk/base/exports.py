"""The public names of a package, read from its `__init__.pyi`, so that an app imports only the modules that it uses."""

from __future__ import annotations

import importlib
import re
from collections.abc import Callable
from typing import Any


def load_on_use(package: dict[str, Any]) -> tuple[list[str], Callable[[str], object], Callable[[], list[str]]]:
    """Return the `__all__`, `__getattr__` and `__dir__` of the package whose globals are given."""
    with open(f"{package['__file__']}i", encoding="utf-8") as stub:
        modules = {name: module for module, name in re.findall(r"^from (\S+) import [(\s]*(\w+)", stub.read(), re.M)}
    names, package_name = sorted(modules), package["__name__"]

    def load(name: str) -> object:
        if name not in modules:
            raise AttributeError(f"module {package_name!r} has no attribute {name!r}", name=name)
        if modules[name] == package_name:
            return importlib.import_module(f"{package_name}.{name}")
        package[name] = value = getattr(importlib.import_module(modules[name]), name)
        return value

    return names, load, names.copy
