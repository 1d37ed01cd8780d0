"""CEL as the API server runs it in `x-kubernetes-validations`. `rules.py` is the entry point, and `policy.py`
is that for admission policies.

A rule is parsed (`syntax`), typed against its schema (`types`, `checker`), given a cost estimate (`cost`) and
run (`evaluate`), with the functions in `library`.
"""

RULES = "x-kubernetes-validations"
