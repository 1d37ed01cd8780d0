from imports.com.example.shop import Cache, CacheSpec, CacheSpecEviction

from k8scdk import App, Chart

app = App()
Cache(Chart(app, "shop"), "cache", spec=CacheSpec(memory="1Gi", eviction=CacheSpecEviction.RANDOM))
app.synth()
