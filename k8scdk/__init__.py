"""Kubernetes manifests as Python code."""
