"""Requests to a cluster, through `kubectl proxy`."""
