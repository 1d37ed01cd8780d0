"""`k8scdk import`: `sources` reads, `packages` accumulates and generates, and `folder` writes."""
