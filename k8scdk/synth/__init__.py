"""The pipeline (resolve, coerce, patch, check) and its output."""
