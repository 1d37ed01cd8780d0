app: python app.py
imports:
  - crd.yaml
