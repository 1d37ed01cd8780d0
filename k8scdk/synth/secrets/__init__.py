"""Keeping the values of Secrets where they belong: out of other objects, out of git, and encrypted if asked."""
