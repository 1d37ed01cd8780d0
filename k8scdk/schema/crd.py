"""Reading kinds from a CustomResourceDefinition."""

from __future__ import annotations

from k8scdk.data import Manifest, dig
from k8scdk.schema.kinds import KindFacts, KindSet
from k8scdk.schema.stored import bundled

_ANYTHING = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}


def is_crd(document: object) -> bool:
    """Tell whether a document is a CustomResourceDefinition."""
    return dig(document, "kind") == "CustomResourceDefinition" and str(dig(document, "apiVersion")).startswith(
        "apiextensions.k8s.io/"
    )


def read_crd(crd: Manifest) -> KindSet:
    """Return each version that a CRD lists, served or not."""
    spec = crd["spec"]
    kind = spec["names"]["kind"]
    facts, definitions = [], {}
    for version in spec["versions"]:
        name = ".".join([*reversed(spec["group"].split(".")), version["name"], kind])
        definitions[name] = dig(version, "schema", "openAPIV3Schema") or _ANYTHING
        facts.append(
            KindFacts(
                api_version=f"{spec['group']}/{version['name']}",
                kind=kind,
                definition=name,
                namespaced=spec.get("scope") != "Cluster",
                plural=spec["names"].get("plural"),
                served=version.get("served", True),
                storage=version.get("storage", False),
                subresources=version.get("subresources") or {},
            )
        )
    return KindSet(facts, definitions, bundled().definitions)
