"""Resolving name collisions among the classes of a generated module."""

from __future__ import annotations

from collections.abc import Iterable

import attrs

from k8scdk.kube.schema.spellings import numbered
from k8scdk_codegen.shapes import Shape


@attrs.define(eq=False)
class NameClaim:
    """A request for a class name. `grant_names` sets `granted` to the name that it gets."""

    wanted: str
    target: Shape | str
    """A shape, or the name of an imported class."""
    rank: int
    """The lowest wins. For a nested type this is its depth, so `tlsConfig` beats `tls.config`."""
    description: str = ""
    qualified: str | None = None
    """A further name, given only if other classes want the plain one too."""
    granted: str = ""


def grant_names(claims: list[NameClaim], reserved: Iterable[str]) -> dict[str, str]:
    """Give names to the claims and their shapes, and return the aliases of imported classes."""
    owners: dict[str, Shape | str | None] = dict.fromkeys(reserved)
    ranked = sorted(claims, key=lambda claim: claim.rank)
    contested = set()
    for claim in ranked:
        if owners.setdefault(claim.wanted, claim.target) == claim.target:
            claim.granted = claim.wanted
        else:
            contested.add(claim.wanted)
    for claim in ranked:
        if not claim.granted or (claim.qualified and claim.wanted in contested):
            choices = numbered(claim.qualified or claim.wanted, "")
            name = next(name for name in choices if owners.setdefault(name, claim.target) == claim.target)
            claim.granted = claim.granted or name
    _name_shapes(ranked)
    aliases = {}
    for name, target in sorted(owners.items()):
        if isinstance(target, str):
            aliases[name] = target
        elif target and name != target.name:
            target.aliases.append(name)
    return aliases


def _name_shapes(claims: list[NameClaim]) -> None:
    """Call each class by its shortest name, which messages and editors will show."""
    by_shape: dict[Shape, list[NameClaim]] = {}
    for claim in claims:
        if isinstance(claim.target, Shape):
            by_shape.setdefault(claim.target, []).append(claim)
    for shape, own in by_shape.items():
        chosen = min(own, key=lambda claim: (len(claim.granted), claim.granted))
        shape.name, shape.description = chosen.granted, chosen.description
        if chosen.description and any(claim.description not in ("", chosen.description) for claim in own):
            shape.description += f"\n\nThat describes {shape.name}. Other fields of the same shape share this class."
