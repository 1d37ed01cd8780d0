"""The bounds past which input is refused. docs/limits.md gives the reasons."""

MAX_FILE_BYTES = 64 * 2**20
"""One file, download or program output."""

MAX_FILE_VALUES = 3_000_000
"""Maps, lists and scalars in one file. Small values take far more time and memory than their bytes suggest."""

MAX_FILE_DOCUMENTS = 200_000
"""Documents in one file, empty ones included. Each costs as much as dozens of values."""

MAX_DEPTH = 150
"""Levels of nested maps and lists. Every recursive walk relies on this to stay within Python's stack."""

MAX_ALIAS_VALUES = 1_000_000
"""Values that YAML aliases may add to one file."""

MAX_GROWN_VALUES = 1_000_000
"""Values that defaults may add to an object, or that it may hold after a JSON Patch copy. Both can multiply it."""

MAX_COMBINED_SCHEMAS = 10_000
"""Schemas that `$ref`, `allOf`, `anyOf`, `oneOf` and `not` may apply to one value."""

MAX_COMBINED_DEPTH = MAX_DEPTH // 3
"""Levels to which those may nest."""

MAX_REPLACEMENTS = 100
"""Times that `Lazy` values and resolvers may replace one value."""

MAX_CEL_RULE_COST = 1_000_000
"""Work for one run of one CEL rule, in the API server's units: about one for each step, or ten characters."""

MAX_CEL_OBJECT_COST = 10_000_000
"""Work for all the CEL rules of one object."""

MAX_CACHE_BYTES = 256 * 2**20
"""The cache on the disk. A run trims it to this when it first adds to it."""
