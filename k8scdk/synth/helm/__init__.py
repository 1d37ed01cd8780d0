"""A Helm chart's values: what the app lets its users set, and the templates that follow from that."""
