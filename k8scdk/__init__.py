"""Kubernetes manifests as Python code. `__init__.pyi` lists the public names."""

from k8scdk.base.exports import load_on_use as _load_on_use

__all__, __getattr__, __dir__ = _load_on_use(globals())
