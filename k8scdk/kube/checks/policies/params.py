"""The objects that a binding gives its policy as `params`."""

from __future__ import annotations

from k8scdk.base.data import Manifest
from k8scdk.base.identity import split_api_version
from k8scdk.base.selectors import parse_label_selector, selects
from k8scdk.kube.checks.objects import Member, ObjectSet, map_at
from k8scdk.kube.checks.policies.request import stored_form


class NoParamsError(Exception):
    """A binding that cannot give its policy any params. Unless the policy ignores failures, that denies."""


class Params:
    """The params of one binding."""

    def __init__(self, policy: Manifest, binding: Manifest, objects: ObjectSet) -> None:
        self._kind, self._reference, self._objects = policy.get("paramKind"), binding.get("paramRef"), objects
        self._by_namespace: dict[str, dict[Member, Manifest]] | None = None

    def for_namespace(self, namespace: str, absent: Member | None) -> list[Manifest | None]:
        """Return a value of `params` for each run of the policy, on an object in a namespace or in none.

        `absent` is an object that is at hand, but cannot be in the cluster yet.
        """
        if not (self._kind and self._reference):
            return [None]
        name, kind = self._kind["kind"], self._objects.schemas.find(self._kind["apiVersion"], self._kind["kind"])
        namespaced = kind.facts.namespaced if kind else None
        wanted = self._reference.get("namespace")
        if namespaced is False and wanted:
            raise NoParamsError(f"its paramRef names a namespace, and a {name} has none")
        if namespaced and not (wanted or namespace):
            raise NoParamsError("its paramRef names no namespace, and this object is in none")
        by_namespace = self._selected()
        selected = by_namespace.get(wanted or namespace) or by_namespace.get("", {})
        found = [stored for member, stored in selected.items() if member is not absent]
        if not found and self._reference.get("parameterNotFoundAction") == "Deny":
            where = f" in the namespace {wanted or namespace!r}" if namespaced else ""
            raise NoParamsError(f"no {name} for its paramRef is at hand{where}")
        return list(found)

    def _selected(self) -> dict[str, dict[Member, Manifest]]:
        if self._by_namespace is None and self._kind:
            group, self._by_namespace = split_api_version(self._kind["apiVersion"])[0], {}
            for member in self._candidates(f"{group}/{self._kind['kind']}".removeprefix("/")):
                if self._is_meant(member):
                    stored = stored_form(member, self._objects.version)
                    self._by_namespace.setdefault(member.id.namespace, {})[member] = stored
        return self._by_namespace or {}

    def _candidates(self, group_kind: str) -> list[Member]:
        reference = self._reference or {}
        wanted = [reference["name"]] if "name" in reference else map_at(reference, "selector", "matchLabels").items()
        found = (self._objects.having(group_kind, label) for label in wanted)
        return min(found, key=len, default=self._objects.of_kind(group_kind))

    def _is_meant(self, member: Member) -> bool:
        reference = self._reference or {}
        if "name" in reference:
            return bool(member.id.name == reference["name"])
        return selects(parse_label_selector(reference.get("selector")) or (), member.labels)
