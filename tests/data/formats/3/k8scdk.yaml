app: python app.py
output: output
strict: true
mergeHints:
  - {kind: Thing, path: spec.pools, key: name}
imports:
  - crd.yaml
