"""Carrying out a plan; `runner.py` is the place to start."""
