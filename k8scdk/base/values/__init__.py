"""The values that users put in objects."""
