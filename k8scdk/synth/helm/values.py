"""A chart's values, and the two files that describe them: values.yaml and values.schema.json."""

from __future__ import annotations

import json
import textwrap
from collections.abc import Iterator

import attrs

from k8scdk.base.data import Json, Manifest, leaves, same
from k8scdk.base.decrypted import found_in
from k8scdk.base.terminal import one_line
from k8scdk.base.yaml.writer import dump_document, inline_scalar
from k8scdk.errors import K8sCdkError, Place
from k8scdk.kube.export.definitions import Section
from k8scdk.synth.declared_values import Declaration

_FROM_A_PARENT_CHART = {"global": {"type": "object"}, "enabled": {"type": "boolean"}}
"""What a chart is given when it is another's dependency."""

_LARGEST_EXACT = 2**53


@attrs.frozen
class Use:
    """One thing that a value sets."""

    declaration: Declaration
    written: Json
    """What the app wrote there, or `None`."""
    schema: Manifest
    effect: str
    """A sentence for values.yaml."""
    is_needed: bool = False
    """True if it cannot be left out."""
    is_secret: bool = False


@attrs.define
class Value:
    """One entry of values.yaml."""

    name: str
    uses: list[Use]

    @property
    def place(self) -> Place:
        return self.uses[0].declaration.place

    @property
    def is_withheld(self) -> bool:
        """True if what the app wrote is secret, so that the chart's user has to give the value."""
        return any(
            (use.is_secret and use.written not in (None, "", {})) or found_in(json.dumps(use.written))
            for use in self.uses
        )

    @property
    def default(self) -> Json:
        return None if self.is_withheld else self.uses[0].written

    @property
    def is_required(self) -> bool:
        """True if the default may not be taken away by a null."""
        return self.default is not None and any(use.is_needed for use in self.uses)

    @property
    def description(self) -> str:
        given = next(filter(None, (use.declaration.description for use in self.uses)), "")
        note = "Required: it is secret, so it has no default." if self.is_withheld else ""
        return " ".join(filter(None, dict.fromkeys([given, *(use.effect for use in self.uses), note])))

    def schema(self) -> Manifest:
        first, *others = {json.dumps(use.schema): use.schema for use in self.uses}.values()
        schema = {"allOf": [first, *others]} if others else first
        return (schema if self.is_required else _or_null(schema)) | {"description": self.description}

    def faults(self) -> Iterator[K8sCdkError]:
        """Yield what keeps the default from giving the app's own manifests."""
        first = self.uses[0]
        other = next((use for use in self.uses if not same(use.written, first.written)), None)
        if other and not self.is_withheld:
            problem = f"the value {self.name!r} has no one default, since the app wrote different things in its fields"
            where = f"{first.effect} {other.effect} Make them equal, or give each a value of its own."
            yield K8sCdkError(f"{problem}\n  {where}", other.declaration.place)
        if any(type(number) is int and abs(number) > _LARGEST_EXACT for _, number in leaves(self.default)):
            problem = f"the default of {self.name!r} has a number over 2**53, which helm would round"
            yield K8sCdkError(f"{problem}; leave that field out of the value", self.place)


class Values:
    """The values of one chart, by name."""

    def __init__(self) -> None:
        self.by_name: dict[str, Value] = {}
        self.definitions = Section()
        """The named schemas to which those of the uses refer."""

    def add(self, name: str, use: Use) -> Value:
        """Return the value with a name, which has one more use from now on."""
        for other in self.by_name.values():
            if name.startswith(f"{other.name}.") or other.name.startswith(f"{name}."):
                problem = f"one of the values {name!r} and {other.name!r} ({other.place}) would be inside the other"
                raise K8sCdkError(f"{problem}; rename one", use.declaration.place)
        value = self.by_name.setdefault(name, Value(name, []))
        value.uses.append(use)
        return value

    def files(self) -> dict[str, str]:
        """Return the text of values.yaml and of its schema."""
        tree: dict[str, Json] = {}
        for name, value in self.by_name.items():
            *groups, key = name.split(".")
            holder = tree
            for group in groups:
                holder = holder.setdefault(group, {})
            holder[key] = value
        schema = {"$schema": "http://json-schema.org/draft-07/schema#", **_schema(tree)}
        schema["properties"] |= {key: one for key, one in _FROM_A_PARENT_CHART.items() if key not in tree}
        schema["definitions"] = self.definitions.finished()
        return {
            "values.yaml": "".join(f"{line}\n" for line in _lines(tree)) or "{}\n",
            "values.schema.json": json.dumps(schema, indent=2) + "\n",
        }


def _or_null(schema: Manifest) -> Manifest:
    if not schema.keys().isdisjoint(("allOf", "anyOf", "oneOf", "not", "enum")):
        return {"if": {"type": "null"}, "else": schema}
    types = schema.get("type")
    return schema | {"type": [*([types] if isinstance(types, str) else types), "null"]} if types else schema


def _schema(group: dict[str, Json]) -> Manifest:
    return {
        "type": "object",
        "additionalProperties": False,
        "required": [key for key, entry in group.items() if not isinstance(entry, Value) or entry.is_required],
        "properties": {
            key: entry.schema() if isinstance(entry, Value) else _schema(entry) for key, entry in group.items()
        },
    }


def _lines(group: dict[str, Json]) -> Iterator[str]:
    for key, entry in group.items():
        if isinstance(entry, Value):
            comment = one_line(" ".join(entry.description.split()))
            yield from (
                f"# {line}" for line in textwrap.wrap(comment, 100, break_long_words=False, break_on_hyphens=False)
            )
            yield from dump_document({key: entry.default}).removesuffix("\n").split("\n")
        else:
            yield f"{inline_scalar(key)}:"
            yield from (f"  {line}" if line else "" for line in _lines(entry))
