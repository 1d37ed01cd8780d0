"""CEL as the API server runs it in `x-kubernetes-validations`. `rules.py` is the way in.

A rule is parsed (`syntax`), typed against its schema (`types`, `checker`), priced (`cost`) and run (`evaluate`),
with the functions in `library`.
"""

RULES = "x-kubernetes-validations"
