"""What differs between two sets of manifests, as data."""
