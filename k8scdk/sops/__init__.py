"""Files that SOPS has encrypted: what can be seen in them, and running the `sops` program."""
