# Kinds and fields named like the things that generated code imports, and a copy of a pod template.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: sequences.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Sequence, plural: sequences}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
          required: [wire]
          properties:
            self: {type: string}
            cls: {type: string}
            scope: {type: string}
            id: {type: integer}
            bool: {type: boolean}
            int: {type: integer}
            str: {type: object, additionalProperties: {type: string}}
            undeclared: {type: array, items: {type: integer}}
            wire: {type: string}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: workers.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Worker, plural: workers}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [size, threads]
              properties:
                size: {type: string, enum: [Small, Large]}
                threads: {type: integer, default: 1}
                port: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
                tags: {type: array, items: {type: string}}
                template:
                  type: object
                  properties:
                    metadata: {type: object}
                    spec:
                      type: object
                      properties:
                        hostname: {type: string}
                        nodeName: {type: string}
                        restartPolicy: {type: string}
                        serviceAccountName: {type: string}
                        containers:
                          type: array
                          items:
                            type: object
                            properties: {name: {type: string}, image: {type: string}}
