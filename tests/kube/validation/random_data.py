"""Random schemas, values that nearly fit them, and small edits to any JSON."""

import copy

OPEN, EMBEDDED = "x-kubernetes-preserve-unknown-fields", "x-kubernetes-embedded-resource"
LIST_TYPE, MAP_KEYS, RULES = "x-kubernetes-list-type", "x-kubernetes-list-map-keys", "x-kubernetes-validations"
FORMATS = {
    "bsonobjectid": ["65b9f3a0c4d2e1f0a1b2c3d4"],
    "byte": ["aGk=", "YWJj", "+/8="],
    "cidr": ["10.0.0.0/8", "2001:db8::/32"],
    "creditcard": ["4111 1111 1111 1111"],
    "date": ["2024-02-29"],
    "date-time": ["2025-01-31T10:00:00Z", "2025-01-31T23:59:59.5+01:00"],
    "duration": ["1h30m", "3 days", "1.5s", "2wk"],
    "email": ["a.b@example.com", "Ann B <a@b>", '"a b"@c.d (note)'],
    "hexcolor": ["#fff", "a0b1c2"],
    "hostname": ["www.example.com", "a-b", "localhost", "bücher.de"],
    "ipv4": ["192.0.2.1", "::ffff:1.2.3.4"],
    "ipv6": ["2001:db8::1", "::1.2.3.4", "1:2:3:4:5:6:7:8"],
    "isbn": ["0-306-40615-2", "9780306406157"],
    "mac": ["00:00:5e:00:53:01", "0000.5e00.5301"],
    "rgbcolor": ["rgb(255, 0,10)"],
    "ssn": ["000-00-0000"],
    "uri": ["https://u:p@example.com:80/a%20b?c#d", "/path", "mailto:a", "http://[::1]/"],
    "uuid": ["9b2f1c1e-5d0a-4c3b-8a77-0e5f3c2d1b4a"],
    "uuid4": ["9b2f1c1e5d0a4c3b8a770e5f3c2d1b4a"],
    "int32": ["x"],
}
NAMES = ["a", "b", "c", "metadata", "kind"]
ODD = [
    None,
    True,
    False,
    0,
    1,
    -1,
    3.0,
    0.5,
    2**31,
    1e30,
    "",
    "a",
    "A b",
    "1",
    "x" * 64,
    [],
    ["a"],
    [None],
    {},
    {"a": 1},
]
KEYWORDS = {
    "type": ["object", "array", "string", "integer", "number", "boolean", ""],
    "format": ["date", "int32", "byte"],
    "default": ["a", 1, {}, [], {"z": 1}, None],
    "nullable": [True, False],
    "required": [["a"], ["z"], []],
    "enum": [["a"], []],
    "description": ["text", ""],
    "pattern": ["^a", "(?<n>a)", "(?=a)", "a{1001}", "\\_", "[a-\\d]", "\\p{Greek}", "a**", "\\u0041"],
    "maxItems": [0, 3, -1],
    "minProperties": [1],
    "maximum": [1.5],
    "items": [{"type": "string"}, {}, [], [{"type": "string"}], {"type": "string", "const": "a"}],
    "properties": [{}, {"name": {"type": "string"}}, {"metadata": {"type": "object"}}, {"kind": {"type": "string"}}],
    "additionalProperties": [True, False, {"type": "string"}, {}],
    "anyOf": [[{"required": ["a"]}], [{"type": "integer"}, {"type": "string"}], [{"properties": {"z": {}}}], []],
    "allOf": [[{"items": {"minLength": 1}}], [{"anyOf": [{"type": "integer"}, {"type": "string"}]}]],
    "not": [{}, {"properties": {"metadata": {}}}],
    "uniqueItems": [True, False],
    "example": [1],
    "externalDocs": [{"url": "x"}],
    "$ref": ["#/a", ""],
    OPEN: [True, False],
    EMBEDDED: [True, False],
    "x-kubernetes-int-or-string": [True],
    "x-kubernetes-map-type": ["atomic", "granular", ""],
    LIST_TYPE: ["atomic", "set", "map"],
    MAP_KEYS: [["a"], []],
    RULES: [
        [{"rule": "self == oldSelf"}],
        [{"rule": "true", "fieldPath": ".a"}],
        [{"rule": "true", "fieldPath": "['b'].a"}],
        [{"rule": "true &&\n true"}],
        [{"rule": "true &&\n true", "messageExpression": "'a'"}],
        [{"rule": "has(self.a)", "reason": "FieldValueRequired"}],
        [{"rule": "self.all(x, x == x)", "message": "no"}],
        [{"rule": "self.metadata.name != self.kind"}],
        [{"rule": "oldSelf.hasValue()", "optionalOldSelf": True}],
        [{"rule": "true", "optionalOldSelf": False}],
    ],
}


def _some(random, chance, **choices):
    return {name: random.choice(values) for name, values in choices.items() if random.random() < chance}


def schema(random, depth=2):
    """Return a schema that is nearly always structural."""
    kind = random.choice([_string, _number, _untyped] + [_array, _object, _object] * min(depth, 2))
    made = kind(random, depth)
    if random.random() < 0.15:
        made["nullable"] = True
    if random.random() < 0.12:
        made["default"] = value(random, made, noise=0)
    if random.random() < 0.05:
        made["enum"] = [value(random, made, noise=0) for _ in range(3)]
    return made


def _string(random, depth):
    if random.random() < 0.4:
        return {"type": "string", "format": random.choice(list(FORMATS))}
    rules = [[{"rule": "self.size() != 2"}]]
    limits = {
        "minLength": [1],
        "maxLength": [3, 9],
        "pattern": ["^[a-z]*$", "b|^$"],
        "not": [{"enum": ["b"]}],
        RULES: rules,
    }
    return {"type": "string", **_some(random, 0.15, **limits)}


def _number(random, depth):
    limits = {"minimum": [0, 1, 0.5], "maximum": [6, 5.5], "multipleOf": [1, 2, 0.5, 0.1], "format": ["int32", "float"]}
    flags = {"exclusiveMinimum": [True], "exclusiveMaximum": [True], RULES: [[{"rule": "self != self - self"}]]}
    return {"type": random.choice(["integer", "number"]), **_some(random, 0.2, **limits, **flags)}


def _untyped(random, depth):
    return copy.deepcopy(random.choice([{"type": "boolean"}, {OPEN: True}, {"x-kubernetes-int-or-string": True}]))


def _array(random, depth):
    items = schema(random, depth - 1)
    made = {"type": "array", "items": items, **_some(random, 0.15, minItems=[1], maxItems=[2], **{OPEN: [True]})}
    scalars = [name for name, one in items.get("properties", {}).items() if one.get("type") in ("string", "integer")]
    if scalars and random.random() < 0.6:
        items["required"] = scalars[:1]
        made |= {LIST_TYPE: "map", MAP_KEYS: scalars[:1]}
    elif items.get("type") not in ("object", "array") and random.random() < 0.4:
        made[LIST_TYPE] = "set"
    return made


def _object(random, depth):
    made = {"type": "object", **_some(random, 0.1, minProperties=[1], maxProperties=[2], **{OPEN: [True]})}
    if random.random() < 0.25:
        return made | {"additionalProperties": random.choice([True, schema(random, depth - 1), schema(random, 0)])}
    names = random.sample(NAMES, random.randint(1, 3))
    made["properties"] = {name: schema(random, depth - 1) for name in names}
    if random.random() < 0.25 and not {"metadata", "kind"} & {*names}:
        made[EMBEDDED] = True
    branches = [[{"required": [name]} for name in names], [{"minProperties": 2}, {"properties": {"a": {"minimum": 2}}}]]
    rules = [[{"rule": f"has(self.{names[0]})"}]]
    return made | _some(random, 0.15, required=[names[:1]], oneOf=branches, anyOf=branches, **{RULES: rules})


def value(random, of, noise=0.04):
    """Return a value that tends to fit a schema."""
    if random.random() < noise:
        return copy.deepcopy(random.choice([None] * 8 + ODD))
    if of.get("enum"):
        return copy.deepcopy(random.choice(of["enum"]))
    if of.get("type") == "array":
        return [value(random, of["items"], noise) for _ in range(random.randint(0, 3))]
    if of.get("type") == "object":
        return _fields(random, of, noise)
    if of.get("type") == "string" and of.get("format") in FORMATS:
        text = random.choice(FORMATS[of["format"]])
        return misspelt(random, text) if random.random() < 5 * noise else text
    plain = {"string": ["", "b", "ab", "abc", "é😀b"], "integer": [0, 1, 2, 6], "number": [0, 0.3, 2, 5.5, 6.0]}
    return random.choice((plain | {"boolean": [True, False]}).get(of.get("type"), [1, "a"]))


def _fields(random, of, noise):
    others = of.get("additionalProperties")
    fields = of.get("properties") or dict.fromkeys("ab", others if isinstance(others, dict) else {})
    given = [name for name in fields if random.random() < 0.7 or name in of.get("required", ())]
    made = {name: value(random, fields[name], noise) for name in given}
    if of.get(EMBEDDED):
        made |= {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "A:b", "labels": {"a": "b"}}}
        made = edited(random, made) if random.random() < 10 * noise else made
    return made | ({"z": random.choice([1, {"y": None}])} if random.random() < noise else {})


def misspelt(random, text):
    """Return text with one character added, dropped or replaced."""
    at = random.randint(0, len(text))
    return (
        text[:at] + random.choice(["", *"0069aZ.:-/ %@_\n", text[at : at + 1] * 2]) + text[at + random.randint(0, 1) :]
    )


def _containers(data):
    if isinstance(data, dict | list):
        yield data
        for item in data.values() if isinstance(data, dict) else data:
            yield from _containers(item)


def edited(random, data, keep=()):
    """Return a copy with one value removed, repeated, misspelt or replaced. Top-level keys in `keep` are spared."""
    data = copy.deepcopy(data)
    slots = [(one, key) for one in _containers(data) for key in (one if isinstance(one, dict) else range(len(one)))]
    holder, key = random.choice([(one, key) for one, key in slots if one is not data or key not in keep])
    how = random.random()
    if how < 0.25:
        del holder[key]
    elif how < 0.5 and isinstance(holder[key], str):
        holder[key] = misspelt(random, holder[key])
    elif how < 0.5 and isinstance(holder, list):
        holder.append(copy.deepcopy(holder[key]))
    elif how < 0.55 and isinstance(holder, dict):
        holder[misspelt(random, key)] = holder.pop(key)
    else:
        holder[key] = copy.deepcopy(random.choice(ODD))
    return data


def with_keyword(random, root):
    """Return a copy of a schema with one more keyword somewhere."""
    root = copy.deepcopy(root)
    schemas = [root]
    for one in schemas:
        nested = [one.get("items"), one.get("additionalProperties"), *one.get("anyOf", ()), *one.get("oneOf", ())]
        schemas += [child for child in (*nested, *one.get("properties", {}).values()) if isinstance(child, dict)]
    name = random.choice([*KEYWORDS, RULES, RULES, RULES])
    random.choice(schemas)[name] = copy.deepcopy(random.choice(KEYWORDS[name]))
    return root
