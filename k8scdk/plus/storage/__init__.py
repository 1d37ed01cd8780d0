"""Volumes, claims and the disks behind them."""
