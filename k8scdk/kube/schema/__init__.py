"""One immutable schema model, read from CRDs and OpenAPI documents."""
