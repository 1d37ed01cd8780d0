"""Bindings for shop.example.com.

Written by `k8scdk import`. Run that again instead of editing this file.
"""

# ruff: noqa
# fmt: off

from __future__ import annotations

from enum import Enum
from typing import Any, Literal, TYPE_CHECKING

from k8scdk.bindings import (
    ApiObjectMetadata,
    Construct,
    Fields,
    GroupVersionKind,
    IntOrText,
    Resource,
    Struct,
    Value,
    schema_file,
    wire,
)
from k8scdk.k8s import ObjectMeta


_SCHEMAS = schema_file(__file__, format=2)


class CacheSpecEviction(Enum):
    """What to drop when a shard is full."""

    LEAST_RECENT = "LeastRecent"
    RANDOM = "Random"


CacheV1SpecEviction = CacheSpecEviction


class CacheSpec(Struct):
    memory: Value[IntOrText] = wire("memory")
    """How much each shard may hold."""
    eviction: Value[CacheSpecEviction | Literal['LeastRecent', 'Random']] | None = wire("eviction", default=None)
    """What to drop when a shard is full."""
    shards: Value[int] | None = wire("shards", default=None)
    """How many servers share the keys."""


CacheV1Spec = CacheSpec


class CacheProps(Struct):
    """An in-memory cache that an operator runs."""

    metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = wire("metadata", default=None)
    spec: Value[CacheSpec | Fields] | None = wire("spec", default=None)


CacheV1Props = CacheProps


class Cache(Resource):
    """An in-memory cache that an operator runs."""

    GVK = GroupVersionKind(api_version="shop.example.com/v1", kind="Cache")
    _props = CacheProps
    _schemas = _SCHEMAS

    if TYPE_CHECKING:
        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[CacheSpec | Fields] | None = None,
        ) -> None:
            ...

        @classmethod
        def manifest(
            cls,
            *,
            metadata: Value[ObjectMeta | ApiObjectMetadata | Fields] | None = None,
            spec: Value[CacheSpec | Fields] | None = None,
        ) -> dict[str, Any]:
            ...


CacheV1 = Cache
