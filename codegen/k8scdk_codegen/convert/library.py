"""The classes that a converted app can use: those that the project has imported, then the bundled ones."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path

from k8scdk.base.data import Manifest
from k8scdk.kube.schema import stored
from k8scdk.kube.schema.kinds import Kind, KindSet
from k8scdk_codegen.convert.namespace import BUNDLE
from k8scdk_codegen.importing.folder import package_of
from k8scdk_codegen.plan import ModulePlan, bundle_plan


class BindingsModule:
    """One module of generated classes."""

    def __init__(self, package: tuple[str, ...], kinds: KindSet) -> None:
        self.package = package
        self.kinds = kinds

    @cached_property
    def plan(self) -> ModulePlan:
        return bundle_plan() if self.package == BUNDLE else ModulePlan(self.kinds)


class Library:
    """Looks for a kind in the order in which synth looks for its schema. `imports` is the project's folder of those."""

    def __init__(self, imports: Path, project: Path) -> None:
        self.root = package_of(imports, project)
        files = map(Path, stored.files_under(imports))
        found = [
            BindingsModule((*self.root, *file.parent.relative_to(imports).parts), stored.load(file)) for file in files
        ]
        self.bundle = BindingsModule(BUNDLE, stored.bundled())
        self.has_own_k8s = any(one.package == (*self.root, "k8s") for one in found)
        usable = [one for one in (*found, self.bundle) if one.package and all(map(str.isidentifier, one.package))]
        self._by_kind = {key: one for one in reversed(usable) for key in one.kinds.facts}

    def find(self, api_version: str, kind: str) -> BindingsModule | None:
        """Return the module that has a kind's class."""
        return self._by_kind.get((api_version, kind))

    def kind_of(self, manifest: Manifest) -> Kind | None:
        key = (manifest["apiVersion"], manifest["kind"])
        return self._by_kind[key].kinds.find(*key) if key in self._by_kind else None
