"""Reading CRDs and OpenAPI documents into the schema model."""
