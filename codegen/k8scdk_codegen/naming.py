"""The names of modules and classes, as cdk8s makes them. Whatever text goes in, an identifier comes out."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache

from k8scdk.kube.schema.kinds import KindFacts, KindSet
from k8scdk.kube.schema.spellings import camel_case, identifier_text, numbered, unreserved

_CAPITALS = re.compile(r"([A-Z]+)([^a-z]|$)")
_VERSION = re.compile(r"v\d+([a-z]+\d+)?")
_CDK8S_CHOICES = {
    "EndpointPort": "core",
    "Event": "events",
    "EventList": "events",
    "EventSeries": "events",
    "ServiceReference": "admissionregistration",
    "Subject": "rbac",
    "WebhookClientConfig": "admissionregistration",
}
"""The group that a plain name means in cdk8s, for the names that several built-in types share."""


def module_path(group: str) -> tuple[str, ...]:
    """Return the package for a group: `toy-shop.example.com` gives `com.example.toy_shop`."""
    parts = [identifier_text(part) for part in reversed(group.split(".")) if part] or ["core"]
    # A name such as __init__ or __pycache__ means something else to Python.
    parts = [re.sub("^_+", "_", part if part.isidentifier() else f"_{part}") for part in parts]
    return tuple(map(unreserved, parts))


@cache
def pascal_case(text: str) -> str:
    """Return `camel_case` with a capital first."""
    name = camel_case(identifier_text(text))
    return name[:1].upper() + name[1:]


def class_name(text: str) -> str:
    """Join words and reduce each run of capitals to a word: `HTTPProxyRule` gives `HttpProxyRule`."""
    name = "".join(word[:1].upper() + word[1:] for word in identifier_text(text).split("_"))
    name = identifier_text(_CAPITALS.sub(lambda run: run[1].capitalize() + run[2], name))
    return unreserved(name if name[:1].isupper() and name.isidentifier() else f"Type{name}")


def nested_name(parent: str, field: str = "") -> str:
    """Return the name for the type of a field, or without one for a list's items."""
    return class_name(pascal_case(parent) + pascal_case(camel_case(field)))


def helm_class_name(name: str) -> str:
    """Return the name of a chart's class. cdk8s drops the dashes without starting new words."""
    return class_name(re.sub(r"[\W_]", "", name))


def definition_names(definition: str, *, builtin: bool) -> tuple[str, str]:
    """Return a named schema's plain name, and the one that tells it from others of that name."""
    *package, base = re.split("[./]", definition)
    version = package.pop() if package and _VERSION.fullmatch(package[-1]) else ""
    group = pascal_case(package[-1]) if package else ""
    if builtin:
        base += _builtin_suffix(version)
        return class_name(base), class_name(group + base)
    return class_name(base), class_name(group + base + pascal_case(version))


def is_cdk8s_choice(definition: str) -> bool:
    """Tell whether a built-in definition gets the plain name that it shares with others."""
    *package, base = definition.split(".")
    return _CDK8S_CHOICES.get(base) in package


def _builtin_suffix(version: str) -> str:
    return "" if version == "v1" else pascal_case(version)


def _wanted_names(facts: KindFacts) -> tuple[str, str]:
    """Return a kind's plain name, and the one that tells it from others of that name."""
    if not facts.builtin:
        return class_name(facts.kind), class_name(facts.kind + pascal_case(facts.version))
    group, kind = pascal_case(facts.group.partition(".")[0] or "core"), facts.kind + _builtin_suffix(facts.version)
    return class_name(f"Kube{kind}"), class_name(f"Kube{group}{kind}")


def name_kinds(kinds: Iterable[KindFacts]) -> list[tuple[KindFacts, list[str]]]:
    """Return each kind with its class's name and then any other name, in an order that the input's does not change."""
    # The sort is stable, so a custom kind's first version stays first.
    ordered = sorted(kinds, key=lambda one: (one.kind, not is_cdk8s_choice(one.definition), one.group))
    wanted = [_wanted_names(facts) for facts in ordered]
    claimants = Counter(plain for plain, _ in wanted)
    taken, unclaimed = set(claimants), set(claimants)
    named = []
    for facts, (plain, qualified) in zip(ordered, wanted, strict=True):
        names = [plain] if plain in unclaimed else []
        unclaimed.discard(plain)
        if not facts.builtin or claimants[plain] > 1:
            names.append(next(name for name in numbered(qualified, "") if name not in taken))
            taken.add(names[-1])
        named.append((facts, names))
    return named


def kind_class_names(kinds: KindSet) -> dict[tuple[str, str], str]:
    """Return the class name for each `(api_version, kind)`."""
    return {(facts.api_version, facts.kind): names[0] for facts, names in name_kinds(kinds.facts.values())}
