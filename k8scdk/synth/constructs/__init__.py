"""The construct tree. It knows nothing of Kubernetes."""
