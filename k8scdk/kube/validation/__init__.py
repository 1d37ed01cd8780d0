"""The API server's verdict on plain data. `verdict.py` runs the passes in order; start there."""
