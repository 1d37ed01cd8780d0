"""Jinja templates for bindings, and the project that `k8scdk init` writes."""
