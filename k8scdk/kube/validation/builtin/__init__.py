"""What the API server says to its own kinds, beyond their OpenAPI. `judging.py` runs the steps; start there.

Published enums are left to the shape check, so that an imported Kubernetes version brings its own.
"""
