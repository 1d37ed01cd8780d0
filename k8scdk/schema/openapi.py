"""Reading kinds from an OpenAPI document."""

from __future__ import annotations

from typing import Any

from k8scdk.data import Manifest, dig
from k8scdk.schema.kinds import KindFacts, KindSet
from k8scdk.schema.model import INT_OR_STRING, QUANTITY, Definitions, Keywords

GVK = "x-kubernetes-group-version-kind"


def is_openapi(document: object) -> bool:
    """Tell whether a document holds OpenAPI definitions."""
    return isinstance(dig(document, "definitions"), dict)


def read_openapi(document: Manifest, fallback: Definitions | None) -> KindSet:
    """Return the kinds that a document defines. Types that it only refers to come from `fallback`."""
    definitions = {name: _corrected(name, keywords) for name, keywords in document["definitions"].items()}
    routes = _routes(document)
    facts = []
    for name, keywords in definitions.items():
        if dig(keywords, "properties", "metadata", "$ref", default="").endswith(".ObjectMeta"):
            for gvk in keywords.get(GVK, ()):
                api_version = f"{gvk['group']}/{gvk['version']}".removeprefix("/")
                route = routes.get((gvk["group"], gvk["version"], gvk["kind"]), {})
                builtin = name.startswith("io.k8s.")
                facts.append(
                    KindFacts(api_version=api_version, kind=gvk["kind"], definition=name, builtin=builtin, **route)
                )
    return KindSet(facts, definitions, fallback)


def _corrected(name: str, keywords: Keywords) -> Keywords:
    """Say what OpenAPI v2 cannot: which strings may be numbers, and that a bare object takes anything."""
    if name == INT_OR_STRING:
        return {"x-kubernetes-int-or-string": True}
    if name == QUANTITY:
        return {"format": "quantity"}
    if keywords.get("type", "object") == "object" and not keywords.keys() & {"properties", "additionalProperties"}:
        return {**keywords, "x-kubernetes-preserve-unknown-fields": True}
    return keywords


def _routes(document: Manifest) -> dict[tuple[str, str, str], dict[str, Any]]:
    """Return each kind's scope and plural, which only its URL shows."""
    routes = {}
    for url, methods in document.get("paths", {}).items():
        gvk = dig(methods, "post", GVK)
        if gvk and "{name}" not in url:
            key = (gvk["group"], gvk["version"], gvk["kind"])
            routes[key] = {"namespaced": "{namespace}" in url, "plural": url.rpartition("/")[2]}
    return routes
