"""The classes that `cdk8s import` generated, and whether their replacements have every name that the app uses."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

import attrs

from k8scdk.cli.migration.python import Script
from k8scdk.errors import K8sCdkError, did_you_mean

_OLDER_KINDS = "list the version that has it under `imports` in cdk8s.yaml (cdk8s's own default is k8s@1.25.0)"


def is_generated(data: bytes) -> bool:
    """Tell whether a Python file is one that jsii generated."""
    return any(mark in data for mark in (b"\nimport publication", b"\nfrom ._jsii import", b"jsii.JSIIAssembly.load("))


@attrs.frozen(slots=False)
class Bindings:
    """The old and new files of the imports folder, by their names in the project."""

    folder: str
    old: list[str]
    """The generated Python files."""
    new: Mapping[str, bytes]

    @cached_property
    def modules(self) -> dict[str, set[str]]:
        """The names in each new module, by its folder. Packages that only hold others are left out."""
        files = ((name.rpartition("/"), data) for name, data in self.new.items())
        found = {folder: _defined(data) for (folder, _, base), data in files if base == "__init__.py"}
        return {folder: names for folder, names in found.items() if names}

    @cached_property
    def without_source(self) -> set[str]:
        """The folders of old modules that nothing replaces."""
        folders = {name.rpartition("/")[0].removesuffix("/_jsii") for name in self.old}
        return folders - self.modules.keys()

    def replaces(self, name: str) -> bool:
        """Tell whether a file belongs to an old module that has a new one."""
        folder, _, base = name.rpartition("/")
        if folder.endswith("/_jsii"):
            return folder.removesuffix("/_jsii") in self.modules
        return folder in self.modules and base in ("__init__.py", "py.typed")

    def is_helm_class(self, full_name: str) -> bool:
        """Tell whether a dotted name is that of the class for an imported Helm chart."""
        module, name = self.split(full_name, self.modules)
        return bool(name) and f"\nclass {name}(Helm):".encode() in self.new[f"{module}/__init__.py"]

    def obstacles(self, script: Script) -> Iterator[K8sCdkError]:
        """Yield each use of a module or a class that would be gone."""
        for use in script.uses:
            module, name = self.split(use.name, self.modules.keys() | self.without_source)
            if not module and (elsewhere := self._generated_elsewhere(use.name)):
                yield K8sCdkError(self._how_to_regenerate(elsewhere), script.place(use.node))
            elif module in self.without_source:
                message = f"no source is listed for {module}/; add its CRD file or URL under `imports` in cdk8s.yaml"
                yield K8sCdkError(message, script.place(use.node))
            elif module and name not in ("", "*", *self.modules[module]) and not self._has_package(module, name):
                hint = _OLDER_KINDS if module == f"{self.folder}/k8s" else "check its source in cdk8s.yaml"
                close = did_you_mean(name, self.modules[module])
                message = f"the new {module}/ would have no {name}; {hint}" + (f", or {close}" if close else "")
                yield K8sCdkError(message, script.place(use.node))

    def _generated_elsewhere(self, full_name: str) -> str | None:
        """Return the old module outside the imports folder that a dotted name lies in."""
        parts = full_name.lstrip(".").split(".")
        paths = tuple("/" + "/".join(parts[: end + 1]) for end in range(len(parts)))
        return min((module for module in self.without_source if f"/{module}".endswith(paths)), default=None)

    def _how_to_regenerate(self, module: str) -> str:
        inner = (name.removeprefix(self.folder) for name in self.modules)
        root = next((module.removesuffix(name) for name in inner if module.endswith(name)), "FOLDER")
        advice = f"add `importDirectory: {root}` to cdk8s.yaml, and list the module's source under `imports`"
        return f"cdk8s generated {module}/, which is outside {self.folder}/ and would not be regenerated; {advice}"

    def _has_package(self, module: str, name: str) -> bool:
        return any(f"{other}/".startswith(f"{module}/{name}/") for other in self.modules)

    def split(self, full_name: str, modules: Iterable[str]) -> tuple[str, str]:
        """Return the innermost of the modules that a dotted name lies in, and the next part of the name."""
        parts, package = full_name.split("."), self.folder.rpartition("/")[2]
        if package not in parts:
            return "", ""
        path = "/".join([self.folder, *parts[parts.index(package) + 1 :], ""])
        module = max((module for module in modules if path.startswith(f"{module}/")), key=len, default="")
        return (module, path[len(module) + 1 :].partition("/")[0]) if module else ("", "")


def _defined(source: bytes) -> set[str]:
    names: set[str] = set()
    for statement in ast.parse(source).body:
        match statement:
            case ast.ClassDef(name=name) | ast.AnnAssign(target=ast.Name(id=name)):
                names.add(name)
            case ast.Assign(targets=targets):
                names.update(target.id for target in targets if isinstance(target, ast.Name))
            case ast.ImportFrom(module="k8scdk.k8s", names=[ast.alias(name="*")]):
                # Imported late: it is slow to load, and only the source `k8s` leads here.
                from k8scdk import k8s

                names.update(dir(k8s))
            case ast.ImportFrom(names=aliases):
                names.update(alias.asname or alias.name for alias in aliases)
    return names
