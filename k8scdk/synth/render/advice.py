"""Advice for the mistakes that coercion finds, in terms of the Python that the user wrote."""

from __future__ import annotations

from typing import Any

from k8scdk.base.data import FieldPath, dig
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.schema.model import Schema


def other_version_with(body: Any, path: FieldPath) -> str:
    """Name the class of another version of a built-in object's kind, if that version has the field at `path`."""
    api_version, name, schemas = dig(body, "apiVersion"), dig(body, "kind"), Schemas()
    for facts in schemas.versions(api_version, name) if isinstance(api_version, str) else ():
        kind = schemas.find(facts.api_version, facts.kind) if facts.api_version != api_version else None
        schema = kind.schema if kind else None
        for step in path:
            schema = schema and schema.step(step)
        if schema:
            suffix = "" if facts.version == "v1" else facts.version.title()
            return f"{facts.api_version} has it, so use Kube{name}{suffix}"
    return ""


def list_for_dict(value: Any, schema: Schema) -> str:
    """Show the list to write for a dict of names and values, as in `env={"A": "b"}`. It shows no value."""
    items = schema.items
    if not (isinstance(value, dict) and value and items and items.properties.keys() >= {"name", "value"}):
        return ""
    if not items.properties.keys().isdisjoint(value):
        return ""  # It is one item.
    class_name = (items.name or "").rpartition(".")[2] if (items.name or "").startswith("io.k8s.") else "dict"
    shown = [f"{class_name}(name={key!r}, value=...)" for key in list(value)[:2]] + ["..."] * (len(value) > 2)
    return f"write [{', '.join(shown)}]"
