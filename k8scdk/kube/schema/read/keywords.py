"""Checking the schemas of one document, and bringing them into the one form that the model reads.

In that form each keyword has its right type, `type` is one name, `items` is one schema, and each `$ref` is
`#/definitions/NAME` for a definition that exists. Keywords that mean nothing to Kubernetes are left out.
"""

from __future__ import annotations

import enum
from collections import deque
from typing import Any
from urllib.parse import unquote

from k8scdk.base.data import FieldPath, Json, dig, pointer_keys
from k8scdk.errors import did_you_mean, some_of
from k8scdk.kube.schema.model import REF_PREFIX, Definitions, Keywords
from k8scdk.kube.schema.read.malformed import MalformedError, expect, optional, required
from k8scdk.kube.schema.read.references import JUNCTORS, check_combinations

OPEN = "x-kubernetes-preserve-unknown-fields"
INT_OR_STRING_KEYWORD = "x-kubernetes-int-or-string"
VALIDATIONS = "x-kubernetes-validations"
SCALARS = ("string", "integer", "number", "boolean")
TYPES = ("array", "boolean", "integer", "number", "object", "string")

_PLAIN = {
    **dict.fromkeys(("description", "title", "format", "pattern"), "string"),
    **dict.fromkeys(("minimum", "maximum", "multipleOf"), "number"),
    **dict.fromkeys(("minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"), "integer"),
    **dict.fromkeys(("nullable", "uniqueItems", "exclusiveMinimum", "exclusiveMaximum"), "boolean"),
    **dict.fromkeys((OPEN, INT_OR_STRING_KEYWORD, "x-kubernetes-embedded-resource"), "boolean"),
    **dict.fromkeys(("x-kubernetes-list-type", "x-kubernetes-map-type"), "string"),
    **dict.fromkeys(("x-kubernetes-patch-strategy", "x-kubernetes-patch-merge-key"), "string"),
    "enum": "array",
}
_RULE_FIELDS = {
    **dict.fromkeys(("rule", "message", "messageExpression", "reason", "fieldPath"), "string"),
    "optionalOldSelf": "boolean",
}
_STRUCTURE = frozenset(("$ref", "properties", "additionalProperties", "items"))
_CONSTRAINING = _STRUCTURE | {*JUNCTORS, "enum", "format", INT_OR_STRING_KEYWORD}


class SchemaOrigin(enum.Enum):
    """The kind of document that a schema is from, which decides what happens to undeclared fields."""

    CRD = enum.auto()
    """An object keeps only the fields that it declares."""
    UNPRUNED_CRD = enum.auto()
    """Every object keeps unknown fields, as under `preserveUnknownFields`."""
    OPENAPI = enum.auto()
    """An object that declares nothing takes anything."""


class SchemaReader:
    """Reads the schemas that are named with `define`, and those that they refer to."""

    def __init__(
        self, document: Json, origin: SchemaOrigin, fallback: Definitions | None, root: FieldPath = ()
    ) -> None:
        """`root` is the part of the document that `#` means in a `$ref`."""
        self._document = document
        self._origin = origin
        self._fallback = fallback
        self._root = root
        self._names: dict[FieldPath, str] = {}
        self._paths: dict[str, FieldPath] = {}
        self._unread: deque[str] = deque()

    def define(self, name: str, steps: FieldPath) -> None:
        """Give a name to the schema at a path of the document."""
        self._names[steps] = name
        self._paths[name] = steps
        self._unread.append(name)

    def read(self) -> dict[str, Keywords]:
        """Return the definitions."""
        definitions: dict[str, Keywords] = {}
        while self._unread:
            name = self._unread.popleft()
            steps = self._paths[name]
            definitions[name] = self._schema(dig(self._document, *steps), steps, whole=True)
        check_combinations(definitions, self._paths)
        return definitions

    def _schema(self, raw: Json, steps: FieldPath, *, whole: bool) -> dict[str, Any]:
        """`whole` is false under `allOf` and the like, where a schema only adds conditions to another."""
        if raw is None or (raw is True and self._origin is SchemaOrigin.OPENAPI):
            raw = {}
        raw = _to_draft_4(expect(raw, "object", steps))
        if self._origin is SchemaOrigin.OPENAPI:
            raw = _to_crd_keywords(raw)
        result: dict[str, Any] = {}
        for key, value in raw.items():
            read = None if value is None else self._keyword(key, value, (*steps, key), whole=whole)
            if read is not None:
                result[key] = read
        wrapped = result.get("allOf", ())
        if len(wrapped) == 1 and wrapped[0].keys() == {"$ref"} and _STRUCTURE.isdisjoint(result):
            result |= result.pop("allOf")[0]
        if whole and self._origin is not SchemaOrigin.CRD:
            self._add_implied_keywords(result)
        return result

    def _keyword(self, key: str, value: Json, steps: FieldPath, *, whole: bool) -> Json:
        """Return a keyword's value as the model reads it, or `None` to leave it out."""
        if key in _PLAIN:
            return expect(value, _PLAIN[key], steps)
        if key == "type":
            return _type(value, steps)
        if key in ("required", "x-kubernetes-list-map-keys"):
            return [expect(item, "string", (*steps, at)) for at, item in enumerate(expect(value, "array", steps))]
        if key == VALIDATIONS:
            return [_rule(item, (*steps, at)) for at, item in enumerate(expect(value, "array", steps))]
        if key == "$ref":
            return REF_PREFIX + self._target(expect(value, "string", steps), steps)
        if key == "default" or key.startswith("x-kubernetes-"):
            return value
        return self._nested(key, value, steps, whole=whole)

    def _nested(self, key: str, value: Json, steps: FieldPath, *, whole: bool) -> Json:
        if key == "properties":
            fields = expect(value, "object", steps).items()
            return {name: self._schema(one, (*steps, name), whole=whole) for name, one in fields}
        if key == "items":
            # A list of schemas describes a tuple, which Kubernetes does not check.
            return self._schema({} if isinstance(value, list) else value, steps, whole=whole)
        if key == "additionalProperties":
            return value if isinstance(value, bool) else self._schema(value, steps, whole=whole)
        if key == "not":
            return self._schema(value, steps, whole=False)
        if key in JUNCTORS:
            return [
                self._schema(one, (*steps, at), whole=False) for at, one in enumerate(expect(value, "array", steps))
            ]
        return None

    def _add_implied_keywords(self, keywords: dict[str, Any]) -> None:
        if "$ref" in keywords:
            return
        if "type" not in keywords and keywords.keys() & _STRUCTURE:
            keywords["type"] = "array" if "items" in keywords else "object"
        if keywords.get("type", "object") != "object":
            return
        unpruned = self._origin is SchemaOrigin.UNPRUNED_CRD and "type" in keywords
        if _CONSTRAINING.isdisjoint(keywords) or (unpruned and "additionalProperties" not in keywords):
            keywords[OPEN] = True

    def _target(self, reference: str, steps: FieldPath) -> str:
        """Return the name of the definition that a `$ref` means."""
        if reference != "#" and not reference.startswith("#/"):
            problem = "a $ref cannot lead to another file or a URL; copy that schema into this document"
            raise MalformedError(steps, f"{problem}, or name a built-in type as {REF_PREFIX}io.k8s.api.core.v1.PodSpec")
        tokens = pointer_keys(unquote(reference))
        path = self._follow(tokens)
        if path is not None:
            if path not in self._names:
                self.define(self._new_name(tokens), path)
            return self._names[path]
        # Some tools do not escape the slashes in a name, and some mix the prefixes of OpenAPI v2 and v3.
        name = "/".join(tokens[2:] if tokens[:1] == ["components"] else tokens[1:])
        if name in self._paths or (self._fallback is not None and name in self._fallback):
            return name
        hint = did_you_mean(name, [*self._paths, *(self._fallback.raw if self._fallback else ())], "add its definition")
        raise MalformedError(steps, f"{name[:200] or reference!r} is not defined here and is no built-in type; {hint}")

    def _follow(self, tokens: list[str]) -> FieldPath | None:
        """Return the path of the map that a JSON pointer leads to."""
        path, value = list(self._root), dig(self._document, *self._root)
        for token in tokens:
            is_index = isinstance(value, list) and token.isdecimal() and len(token) < 9
            path.append(int(token) if is_index else token)
            value = dig(value, path[-1])
        return tuple(path) if isinstance(value, dict) else None

    def _new_name(self, tokens: list[str]) -> str:
        name = ".".join(filter(None, [self._names.get(self._root), tokens[-1] if tokens else "Root"]))
        while name in self._paths or (self._fallback is not None and name in self._fallback):
            name = f"{name}{len(self._paths)}"
        return name


def _type(value: Json, steps: FieldPath) -> str | None:
    name: str = expect(value, "string", steps)
    if name and name not in TYPES:
        hint = did_you_mean(name, TYPES, f"the types are {some_of(TYPES)}")
        raise MalformedError(steps, f"{name[:80]!r} is not a type; {hint}")
    return name or None


def _rule(rule: Json, steps: FieldPath) -> dict[str, Any]:
    required(expect(rule, "object", steps), "rule", "string", steps)
    fields = {key: optional(rule, key, wanted, steps) for key, wanted in _RULE_FIELDS.items()}
    return {key: value for key, value in fields.items() if value is not None}


def _to_draft_4(given: dict[str, Any]) -> dict[str, Any]:
    """Rewrite the types and bounds of newer JSON Schema drafts. A server refuses them, but their meaning is clear."""
    raw = dict(given)
    if raw.get("type") == "null" or isinstance(raw.get("type"), list):
        listed = raw.pop("type")
        listed = listed if isinstance(listed, list) else [listed]
        types = sorted((name for name in listed if name != "null"), key=str)
        if len(types) < len(listed):
            raw["nullable"] = True
        if len(types) == 1:
            raw["type"] = types[0]
        elif types == ["integer", "string"]:
            raw[INT_OR_STRING_KEYWORD] = True
        else:
            raw = {key: value for key, value in raw.items() if key not in _STRUCTURE}
    for bound, flag in (("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")):
        if type(raw.get(flag)) in (int, float):
            raw[bound], raw[flag] = raw[flag], True
    return raw


def _to_crd_keywords(raw: dict[str, Any]) -> dict[str, Any]:
    """Rewrite the keywords that mean something in an OpenAPI document and nothing in a CRD."""
    if raw.get("format") == "int-or-string":
        raw = {key: value for key, value in raw.items() if key not in ("type", "format", "oneOf")}
        raw[INT_OR_STRING_KEYWORD] = True
    if "const" in raw:
        raw["enum"] = [raw.pop("const")]
    if raw.get("patternProperties"):
        raw.pop("additionalProperties", None)
        raw[OPEN] = True
    return raw
