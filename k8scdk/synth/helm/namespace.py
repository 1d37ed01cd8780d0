"""Writing the release's namespace wherever the app names its own."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from k8scdk.base.data import FieldPath, dig, format_path, leaves
from k8scdk.base.identity import object_id
from k8scdk.errors import K8sCdkError, Place, did_you_mean, some_of
from k8scdk.kube.schema.read.crd import is_crd
from k8scdk.synth.helm.objects import ChartObject
from k8scdk.synth.helm.template import Slot, literal

_NAME_LABEL = "kubernetes.io/metadata.name"
_NAMESPACE_LISTS = ("namespaces", "matchNames")
_USERS_KEYS = ("labels", "annotations", "matchLabels", "selector", "data", "stringData", "binaryData")
"""The maps in which a key `namespace` has no meaning to Kubernetes."""

_CA_SOURCES = ("cert-manager.io/inject-ca-from", "cert-manager.io/inject-ca-from-secret")


def follow_namespace(namespace: str, place: Place, objects: Sequence[ChartObject]) -> None:
    """Add a slot for each mention of a namespace. The slots of values must be there already."""
    in_text = _pattern(namespace, objects)
    mentions = [(obj, path, parts) for obj in objects for path, parts in _mentions(obj, namespace, in_text)]
    if not mentions:
        names = sorted(
            {text for obj in objects for path, text in leaves(obj.manifest) if path[-1] == "namespace" and text},
            key=str,
        )
        otherwise = f"the app has {some_of(names)}" if names else "objects that name none go to the release's anyway"
        hint = did_you_mean(namespace, map(str, names), otherwise)
        raise K8sCdkError(f"nothing is in the namespace {namespace!r}; {hint}", place)
    for obj, path, parts in mentions:
        obj.need_template(place)
        operands = [operand for part in parts for operand in (".Release.Namespace", literal(part))][1:]
        pieces = [operand for operand in operands if operand != '""']
        followed = pieces[0] if len(pieces) == 1 else f"(print {' '.join(pieces)})"
        holder = next((field for field in obj.slots if path[: len(field)] == field), None)
        if holder is None:
            obj.slots[path] = Slot(followed)
        elif holder in obj.fields and (value := obj.fields[holder]).default not in (None, namespace):
            if holder != path:
                problem = f"{format_path(path)} names the namespace, which cannot follow the release inside a default"
                raise obj.error(f"{problem}; make values of the single fields of {format_path(holder)}", value.place)
            given, condition = obj.slots[path]
            is_default = f"(eq {given} {literal(value.default)})"
            obj.slots[path] = Slot(f"(ternary {followed} {given} {is_default})", condition)


def _pattern(namespace: str, objects: Sequence[ChartObject]) -> re.Pattern[str]:
    """Return a pattern that finds a namespace inside a longer text."""
    end = r"(?![\w.-])"
    surroundings = [
        (r"\.", r"(?=\.svc\b(?!-))"),
        ("system:serviceaccount:", "(?=:)"),
        ("system:serviceaccounts:", end),
        ("-namespace=", end),
    ]
    # Without `.svc`, only a scheme or a port tells a Service's host name from any other text with a dot.
    for identity in (object_id(obj.manifest) for obj in objects):
        if (identity.group, identity.kind, identity.namespace) == ("", "Service", namespace):
            host = re.escape(f"{identity.name}.")
            surroundings += [(f"://{host}", end), (rf"\b{host}", r"(?=:\d)")]
    return re.compile("|".join(f"(?<={before}){namespace}{after}" for before, after in surroundings))


def _mentions(obj: ChartObject, namespace: str, in_text: re.Pattern[str]) -> Iterator[tuple[FieldPath, list[str]]]:
    """Yield each text that names a namespace, split where it does."""
    for path, text in leaves(obj.manifest):
        if not isinstance(text, str) or (is_crd(obj.manifest) and path[:2] == ("spec", "versions")):
            continue
        if text == namespace and _is_namespace_field(obj, path):
            yield path, ["", ""]
        elif path[-1] in _CA_SOURCES and text.startswith(f"{namespace}/"):
            yield path, ["", text.removeprefix(namespace)]
        elif namespace in text and len(parts := in_text.split(text)) > 1:
            yield path, parts


def _is_namespace_field(obj: ChartObject, path: FieldPath) -> bool:
    *parents, key = ("", *path)
    if isinstance(key, int):
        is_about_names = parents[-1] == "values" and dig(obj.manifest, *path[:-2], "key") == _NAME_LABEL
        return is_about_names or parents[-1] in _NAMESPACE_LISTS
    if path == ("metadata", "name"):
        return bool(obj.manifest.get("kind") == "Namespace")
    if key == "value" and "env" in parents:
        return str(dig(obj.manifest, *path[:-1], "name")).endswith("NAMESPACE")
    is_named_so = key == "namespace" or key.endswith("Namespace")
    return key == _NAME_LABEL or (is_named_so and parents[-1] not in _USERS_KEYS)
