apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: caches.shop.example.com
spec:
  group: shop.example.com
  scope: Namespaced
  names: {kind: Cache, plural: caches}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          description: An in-memory cache that an operator runs.
          properties:
            spec:
              type: object
              required: [memory]
              properties:
                memory:
                  description: How much each shard may hold.
                  x-kubernetes-int-or-string: true
                shards:
                  description: How many servers share the keys.
                  type: integer
                  minimum: 1
                  default: 1
                eviction:
                  description: What to drop when a shard is full.
                  type: string
                  enum: [LeastRecent, Random]
