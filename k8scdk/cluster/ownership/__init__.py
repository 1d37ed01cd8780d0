"""Whose objects and fields are whose: field managers, the inventory and its lock."""
