"""Pods and their parts: containers, probes, security, scheduling and connections."""
