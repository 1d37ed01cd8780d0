"""Kubernetes' rules, as functions over plain data. Nothing here knows of constructs, projects or a cluster."""
