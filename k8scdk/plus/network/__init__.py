"""Services, routes into them, and network policies."""
