"""Manifests as files: the layouts, the output folder and Helm charts."""
