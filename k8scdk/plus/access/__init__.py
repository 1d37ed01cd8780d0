"""Accounts, roles and the bindings between them."""
