"""Schemas in, Python out."""
