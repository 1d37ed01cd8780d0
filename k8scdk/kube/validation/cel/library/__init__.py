"""The functions that a Kubernetes 1.34 server admits in a new rule."""
