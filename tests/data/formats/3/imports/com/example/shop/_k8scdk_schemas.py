"""The schemas of this package's kinds. k8scdk generated this file, so do not edit it."""

# ruff: noqa
# fmt: off

SCHEMAS = r'''
{"format":2,"kinds":[{"api_version":"shop.example.com/v1","kind":"Cache","definition":"com.example.shop.v1.Cache","namespaced":true,"plural":"caches","builtin":false,"served":true,"storage":true,"subresources":{}}]}
["com.example.shop.v1.Cache",{"type":"object","description":"An in-memory cache that an operator runs.","properties":{"spec":{"type":"object","required":["memory"],"properties":{"memory":{"description":"How much each shard may hold.","x-kubernetes-int-or-string":true},"shards":{"description":"How many servers share the keys.","type":"integer","minimum":1,"default":1},"eviction":{"description":"What to drop when a shard is full.","type":"string","enum":["LeastRecent","Random"]}}}}}]
'''
