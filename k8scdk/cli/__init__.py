"""The `k8scdk` command."""
