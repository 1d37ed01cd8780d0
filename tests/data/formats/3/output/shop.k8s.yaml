apiVersion: shop.example.com/v1
kind: Cache
metadata:
  name: shop-cache-c8b38b8b
spec:
  eviction: Random
  memory: 1Gi
