"""Schemas in the forms that other tools read."""
