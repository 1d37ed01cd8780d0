"""The high-level library: workloads, Services, volumes and RBAC that wire themselves together.

`__init__.pyi` lists the public names. Each area has a folder. Start reading at `config/config_map.py`, which is a whole
small construct, then `core/resource.py` and `pods/pod.py`. `core/arguments.py` explains how keywords are declared and
checked.
"""

from k8scdk.base.exports import load_on_use as _load_on_use

__all__, __getattr__, __dir__ = _load_on_use(globals())
