"""Random CEL expressions over one object that has a field of every type. Most are well typed."""

from k8scdk.kube.validation.cel.library.catalog import FUNCTIONS
from k8scdk.kube.validation.cel.types import bind, parse_types, substitute


def _list(items, **more):
    return {"type": "array", "maxItems": 6, "items": items, **more}


TEXT, INTEGER = {"type": "string", "maxLength": 30}, {"type": "integer"}
PAIR = {"type": "object", "required": ["k"], "properties": {"k": TEXT, "n": INTEGER}}
FIELDS = {
    "i": (INTEGER, 7),
    "d": ({"type": "number"}, 2),
    "b": ({"type": "boolean"}, True),
    "s": (TEXT, "a-b/Cé 12"),
    "long": ({"type": "string"}, "10.1.2.3"),
    "choice": ({"type": "string", "enum": ["1.5Gi", "x"]}, "1.5Gi"),
    "raw": ({"type": "string", "format": "byte", "maxLength": 12}, "aGk="),
    "time": ({"type": "string", "format": "date-time"}, "2024-02-29T23:30:00.5+02:00"),
    "day": ({"type": "string", "format": "date"}, "2024-03-01"),
    "span": ({"type": "string", "format": "duration"}, "3 days"),
    "either": ({"x-kubernetes-int-or-string": True}, "25%"),
    "short": ({"x-kubernetes-int-or-string": True, "maxLength": 9}, 80),
    "ints": (_list(INTEGER), [3, 1, 2]),
    "free": ({"type": "array", "items": INTEGER}, []),
    "words": (_list(TEXT), ["b", "a", "1"]),
    "set": (_list(TEXT, **{"x-kubernetes-list-type": "set"}), ["a", "b"]),
    "pairs": (
        _list(PAIR, **{"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["k"]}),
        [{"k": "a", "n": 1}, {"k": "b"}],
    ),
    "map": ({"type": "object", "maxProperties": 4, "additionalProperties": TEXT}, {"a": "1"}),
    "a-b": (INTEGER, -2),
    "namespace": (TEXT, "v1.2"),
    "unset": (TEXT, None),
}
SCHEMA = {"type": "object", "properties": {name: schema for name, (schema, _) in FIELDS.items()}}
VALUE = {name: value for name, (_, value) in FIELDS.items() if value is not None}

LEAVES = {
    "int": "self.i self.a__dash__b 0 1 2 3 -1 10 9223372036854775807 self.pairs[0].n self.pairs[1].n self.short",
    "uint": "0u 2u 18446744073709551615u",
    "double": "self.d 0.0 2.5 -1.5 1e21 1234567.0 0.00001",
    "bool": """true false self.b has(self.unset) has(self.s) has(self.map.a)
        self.pairs[0]==self.pairs[1] self.pairs[0]!=null""",
    "string": """self.s self.long self.choice self.namespace self.__namespace__ self.unset self.map.a self.either
        self.pairs[1].k '' 'a' 'b' '/' '12' '-3' '1.0' 'true' '[a-z]+' '\\\\d*' '(' '1h30m' '500m' '2k' 'UTC' '+05:30'
        'Europe/Paris' '2020-01-01T00:00:00Z' '::1' '10.0.0.0/8' '1.2.3-rc.1' 'https://h:1/p?q=1' 'uuid' '%s' '%d%%'""",
    "bytes": "self.raw b'' b'hi' b'\\xff'",
    "duration": "self.span duration('1.5s') duration('-90m')",
    "timestamp": "self.time self.day timestamp('2021-12-31T23:59:59Z')",
    "list<int>": "self.ints self.free [1,2] [self.i] []",
    "list<string>": "self.words self.set ['b','a'] [self.s] self.pairs.map(p,p.k) [?self.?unset]",
    "list<double>": "[1.5,self.d]",
    "list<dyn>": "[self.s] [1] [self.d] [self.words] [self.span] [{'a':1.5}]",
    "map<string,string>": "self.map {'a':'1'} {?'a':self.?s}",
    "map<string,list<string>>": "{'q':['1']}",
    "optional<string>": "self.?s self.?unset self.map[?'z'] self.?map.a self.?s.optMap(v,v+'x')",
    "optional<int>": "self.?i self.ints[?5] self.pairs[?1].n self.?i.optFlatMap(v,self.ints[?v])",
    "optional<list<string>>": "self.?words",
    "Quantity": """quantity('1') quantity('1.0') quantity('1500m') quantity('2Ki') quantity('1.5k')
        quantity('9E') quantity('0')""",
    "Semver": "semver('1.2.3') semver('1.2.3-a.1') semver('1.2.3-1+x') semver('v01.2',true)",
    "URL": "url('https://u@[::1]:80/a%2Fb?q=1&q=2&r#f') url('/é') url('HTTP://Example.com') url('a:b')",
    "IP": "ip('127.0.0.1') ip('fe80::1') ip('ff02::1') ip('224.0.0.1') ip('::') ip('10.0.0.1') ip('255.255.255.255')",
    "CIDR": "cidr('10.0.0.1/8') cidr('10.0.0.0/24') cidr('::/0')",
    "Format": "format.dns1123Label() format.qualifiedName()",
}
LEAVES = {parse_types(name)[0]: texts.split() for name, texts in LEAVES.items()}
BOOL, INT, STRING = parse_types("bool, int, string")
OVERLOADS = [one for name, group in FUNCTIONS.items() for one in group if name == "@in" or "@" not in name]


def expression(random, wanted=BOOL, depth=3, names=()):
    """Return the text of an expression, nearly always of the wanted type."""
    if wanted not in LEAVES and wanted.name in ("list", "optional"):
        inner = expression(random, wanted.parameters[0], max(depth - 1, 0), names)
        return f"[{inner}]" if wanted.name == "list" else f"optional.of({inner})"
    if random.random() < 0.02 or wanted not in LEAVES:
        wanted = random.choice(list(LEAVES))
    if depth == 0 or random.random() < 0.15:
        local = [name for name, kind in names if kind == wanted]
        return random.choice(local if local and random.random() < 0.8 else LEAVES[wanted])
    if wanted.name in ("bool", "list", "map") and random.random() < 0.2:
        return _macro(random, wanted, depth, names)
    fitting = {}
    for overload in OVERLOADS:
        bound = {}
        fits = overload.result.name in (wanted.name, "T", "V") and bind(overload.result, wanted, bound)
        if fits and (not overload.result.is_variable or random.random() < 0.2 or overload.name == "_?_:_"):
            fitting.setdefault(overload.name, []).append((overload, bound))
    overload, bound = random.choice(fitting[random.choice(list(fitting))])
    free = random.choice([INT, STRING, random.choice(list(LEAVES))])
    bound = {"T": free, "K": STRING, "V": STRING} | bound
    return _call(
        overload, [expression(random, substitute(one, bound), depth - 1, names) for one in overload.parameters]
    )


def _call(overload, arguments):
    if overload.is_method:
        return f"({arguments[0]}).{overload.name}({', '.join(arguments[1:])})"
    if "_" in overload.name or overload.name == "@in":
        return "(" + overload.name.replace("@in", "_ in _").replace("_", " ({}) ").format(*arguments) + ")"
    return f"{overload.name}({', '.join(arguments)})"


def _macro(random, wanted, depth, names):
    (over,) = parse_types(random.choice(["list<int>", "list<string>", "map<string,string>"]))
    key, item = (INT, *over.parameters)[-2:]
    two = wanted.name == "map" or random.random() < 0.3
    variables = [(f"k{depth}", key), (f"v{depth}", item)] if two else [(f"v{depth}", item)]
    inner = (*names, *variables)
    parts = [expression(random, BOOL, depth - 1, inner)] if wanted == BOOL or random.random() < 0.4 else []
    if wanted == BOOL:
        name = random.choice(["all", "exists", "existsOne" if two else "exists_one"])
    elif parts and over == wanted and not two:
        name = "filter"
    else:
        name = "transformMap" if wanted.name == "map" else "transformList" if two else "map"
        parts.append(expression(random, wanted.parameters[-1], depth - 1, inner))
    return f"({expression(random, over, depth - 1, names)}).{name}({', '.join([*dict(variables), *parts])})"
