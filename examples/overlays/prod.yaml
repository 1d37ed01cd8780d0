# A merge patch that names its own object. DB_URL is appended, so it can refer to DB_HOST.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker
spec:
  template:
    spec:
      containers:
        - name: main
          env:
            - name: DB_URL
              value: postgres://$(DB_HOST)/shop
---
patches:
  - target:
      kind: Deployment
      labelSelector: tier=front
    patch: |-
      - op: add
        path: /spec/replicas
        value: 3
