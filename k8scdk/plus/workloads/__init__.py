"""The constructs that make pods from a template, and what scales or protects them."""
