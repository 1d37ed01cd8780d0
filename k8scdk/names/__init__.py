"""Names of objects, and the Python spellings of schema names."""
