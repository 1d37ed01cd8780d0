"""Checks on a set of objects, with their one runner and report."""
