"""One object's way from its arguments to its manifest: resolve, coerce, patch, check."""
