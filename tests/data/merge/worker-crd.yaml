# A home-made CRD: its pod template is a partial copy, with no markers.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: workers.example.com
spec:
  group: example.com
  scope: Cluster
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
              properties:
                template:
                  type: object
                  properties:
                    metadata: {type: object}
                    spec:
                      type: object
                      properties:
                        hostname: {type: string}
                        restartPolicy: {type: string}
                        serviceAccountName: {type: string}
                        nodeSelector: {type: object, additionalProperties: {type: string}, x-kubernetes-map-type: atomic}
                        volumes: {x-kubernetes-preserve-unknown-fields: true}
                        containers:
                          type: array
                          items:
                            type: object
                            properties:
                              name: {type: string}
                              image: {type: string}
                              env: &pairs
                                type: array
                                items: {type: object, properties: {name: {type: string}, value: {type: string}}}
                              ports:
                                type: array
                                items:
                                  type: object
                                  properties: {containerPort: {type: integer}, protocol: {type: string}}
                extraEnv: *pairs
                headers: *pairs
                pinnedEnv: {<<: *pairs, x-kubernetes-list-type: atomic}
                pools:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name, tier]
                  items:
                    type: object
                    required: [name]
                    properties: {name: {type: string}, tier: {type: string, default: std}, size: {type: integer}}
                zones: {type: array, items: {type: string}, x-kubernetes-list-type: set}
                args: {type: array, items: {type: string}}
                selector: {type: object, additionalProperties: {type: string}, x-kubernetes-map-type: atomic}
                sites: {type: object, additionalProperties: {type: object, properties: {headers: *pairs}}}
                free: {type: object, x-kubernetes-preserve-unknown-fields: true}
