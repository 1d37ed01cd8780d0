"""How each field of a kind merges: list keys, users' hints and embedded built-in types."""
