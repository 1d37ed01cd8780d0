"""`ApiObject`, `Chart` and `App`: the constructs that feed the pipeline."""
