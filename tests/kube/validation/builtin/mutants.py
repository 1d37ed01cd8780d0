"""Objects that differ from a valid one in a field or two, in the ways that rules care about."""

from k8scdk.base.data import copied, dig

TEXTS = [
    *("", "a", "web", "Web", "my_name", "a.b", "a-", "1a", "80", "a b", " a", "a" * 16, "a" * 64, "a" * 254, "é"),
    *("/", "/a", "a/b", "a/b/c", "../a", "..a", "/a/../b", "/a//", "*", "*.a.b", "a=b", "50%", "150%", "0%", "None"),
    *("example.com/a", "a.example.com", "10.0.0.1", "010.0.0.1", "127.0.0.1", "::1", "fd00::1", "10.0.0.1/8"),
]
NUMBERS = [-1, 0, 1, 2, 101, 512, 599, 3601, 65536, 2**31 - 1]
AMOUNTS = ["-1", "0", "1m", "1500m", 1, "3", "3Mi", "1Ki", "5Gi", "1e3"]
KEYS = ["", "a b", "A.com/b", "a.com/b", "..a", "cpu", "memory", "storage", "gpu", "pods", "hugepages-2Mi", "k8s.io/a"]
REMOVE = object()


def nodes(value, schema, path=()):
    """Yield the path, value and schema of everything in a value."""
    yield path, value, schema
    steps = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for step in steps:
        if child := schema.step(step):
            yield from nodes(value[step], child, (*path, step))


def edited(manifest, path, value):
    result = copied(manifest)
    parent = dig(result, *path[:-1])
    if value is REMOVE:
        del parent[path[-1]]
    elif isinstance(parent, list) and path[-1] == len(parent):
        parent.append(copied(value))
    else:
        parent[path[-1]] = copied(value)
    return result


class Mutator:
    def __init__(self, manifests, schemas):
        self.schemas = schemas
        self.seen = {}
        """Values from the valid objects, by field name and type: these are the ones that make fields conflict."""
        for manifest in manifests:
            for path, value, schema in self._nodes(manifest):
                known = self.seen.setdefault((path[-1], schema.name or schema.type), [])
                if value not in known:
                    known.append(value)

    def _nodes(self, manifest):
        found = nodes(manifest, self.schemas.kind_of(manifest).schema)
        return [node for node in found if node[0] and node[0][0] not in ("apiVersion", "kind", "status")]

    def values(self, step, schema):
        seen = self.seen.get((step, schema.name or schema.type), [])[:6] if isinstance(step, str) else []
        if schema.quantity:
            return AMOUNTS
        if schema.int_or_string:
            return [-1, 0, 1, 65536, "", "http", "80", "0%", "50%", "150%"]
        if schema.enum:
            return [*schema.enum[:8], "", "other"]
        by_type = {"string": TEXTS, "integer": NUMBERS, "boolean": [True, False], "object": [{}], "array": [[]]}
        return [*by_type.get(schema.type, ()), *seen]

    def edits(self, manifest):
        """Return each (path, value) worth trying."""
        found = []
        for path, value, schema in self._nodes(manifest):
            if path[0] == "metadata" and path[1:2] not in (("name",), ("annotations",)):
                continue
            found += [(path, one) for one in (REMOVE, None, *self.values(path[-1], schema)) if one != value]
            if isinstance(value, list) and value:
                found.append(((*path, len(value)), value[0]))
            elif isinstance(value, dict) and schema.additional and value:
                found += [((*path, key), next(iter(value.values()))) for key in KEYS]
            elif isinstance(value, dict):
                for name in sorted(schema.properties.keys() - value.keys() - {"status"}):
                    values = self.values(name, schema.properties[name])
                    found += [((*path, name), one) for one in dict(enumerate([*values[:2], *values[-2:]])).values()]
        return found

    def sample(self, manifest, random, most_edits=2):
        for _ in range(random.randint(1, most_edits)):
            manifest = edited(manifest, *random.choice(self.edits(manifest) or [(("metadata",), {"name": "a"})]))
        return manifest
