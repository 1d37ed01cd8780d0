"""Pod Security admission. `admission.py` reads a Namespace's labels, and `controls.py` holds the standards."""
