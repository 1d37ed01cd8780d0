"""The high-level library: workloads, Services, volumes and RBAC that wire themselves together.

`__init__.pyi` lists the public names. Each area has a folder. Start reading at `config/config_map.py`, which is a whole
small construct, then `core/resource.py` and `pods/pod.py`. `core/arguments.py` explains how keywords are declared and
checked.
"""

import importlib
import os
import re

# Each area's module is imported when one of its names is first used.
with open(os.path.join(os.path.dirname(__file__), "__init__.pyi"), encoding="utf-8") as _stub:
    _MODULES = {name: module for module, name in re.findall(r"^from (\S+) import [(\s]*(\w+)", _stub.read(), re.M)}

__all__ = sorted(_MODULES)


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'k8scdk.plus' has no attribute {name!r}", name=name)
    globals()[name] = value = getattr(importlib.import_module(_MODULES[name]), name)
    return value


def __dir__() -> list[str]:
    return __all__
