"""The server's rules for a CustomResourceDefinition itself. `definition.py` runs them all."""
