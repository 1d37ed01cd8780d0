"""One Python file: its imports, `@jsii.implements` and Helm releases are rewritten. Every other byte stays."""

from __future__ import annotations

import ast
import importlib
import io
import re
import tokenize
import warnings
from collections.abc import Callable, Collection, Iterator
from functools import cache

import attrs

from k8scdk.cli.migration.plus import plus_number
from k8scdk.errors import K8sCdkError, Place, did_you_mean

_OTHER_CDKS = ("aws_cdk", "cdktf", "projen")
_SEPARATOR = rb"(?:\s|\\\r?\n|\\\r)+"
_RAW_HELM_OUTPUT = ("fill_namespace", "install_hooks_only", "include_crds")
"""With these off, `Helm` gives what it gave in cdk8s."""


def replaced_module(name: str) -> tuple[str, str] | None:
    """Return the module of cdk8s that a dotted name starts with, and the module of k8scdk that takes its place."""
    package, inner, *_ = [*name.split("."), ""]
    if package in ("cdk8s", "constructs"):
        return package, "k8scdk"
    if plus_number(package) is None:
        return None
    return (f"{package}.k8s", "k8scdk.k8s") if inner == "k8s" else (package, "k8scdk.plus")


@cache
def names_in(module: str) -> frozenset[str]:
    """Return what a module of k8scdk offers."""
    return frozenset(dir(importlib.import_module(module)))


@attrs.frozen
class Use:
    """A name from another module, in full: `imports.k8s.KubePod`."""

    name: str
    node: ast.stmt | ast.expr | ast.alias

    @property
    def package(self) -> str:
        return self.name.partition(".")[0]


class Script:
    """A parsed Python file."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self.data = data
        try:
            self._encoding = tokenize.detect_encoding(io.BytesIO(data).readline)[0]
            text = data.decode(self._encoding)
            with warnings.catch_warnings(action="ignore"):
                self.tree = ast.parse(text)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            reason = error.msg if isinstance(error, SyntaxError) else "it is not text, or nests too deeply"
            raise K8sCdkError(
                f"this Python cannot read the file: {reason}", Place(name, getattr(error, "lineno", None))
            ) from None
        # The parser counts columns in bytes of UTF-8.
        self._lines = text.encode().splitlines(keepends=True)
        self._imports = [node for node in ast.walk(self.tree) if isinstance(node, ast.Import | ast.ImportFrom)]
        self._bound: dict[str, str] = {}
        self.imported: list[Use] = []
        for statement in self._imports:
            for alias, target in _targets(statement):
                self.imported.append(Use(target, alias))
                if isinstance(statement, ast.Import) and not alias.asname:
                    self._bound[target.partition(".")[0]] = target.partition(".")[0]
                else:
                    self._bound[alias.asname or alias.name] = target
        self.uses = self.imported + list(self._attribute_uses())

    def place(self, node: ast.stmt | ast.expr | ast.alias) -> Place:
        """Return where a node starts."""
        return Place(self.name, node.lineno)

    def full_name(self, node: ast.expr) -> str:
        """Return what an expression such as `k8s.KubePod` refers to, or nothing if it is no imported name."""
        attributes: list[str] = []
        while isinstance(node, ast.Attribute):
            attributes.insert(0, node.attr)
            node = node.value
        start = self._bound.get(node.id) if isinstance(node, ast.Name) else None
        return ".".join([start, *attributes]) if start else ""

    def _attribute_uses(self) -> Iterator[Use]:
        nodes = [node for node in ast.walk(self.tree) if isinstance(node, ast.Attribute | ast.Name)]
        inner = {node.value for node in nodes if isinstance(node, ast.Attribute)}
        return (Use(name, node) for node in nodes if node not in inner and (name := self.full_name(node)))

    def calls(self) -> list[ast.Call]:
        """Return every call in the file."""
        return [node for node in ast.walk(self.tree) if isinstance(node, ast.Call)]

    def uses_cdk8s(self) -> bool:
        """Tell whether the file imports something that a migration replaces."""
        return any(replaced_module(use.name) for use in self.imported)

    def synthesizes(self) -> bool:
        """Tell whether the file calls an app's `synth()`. That of `Testing` takes a chart."""
        return any(getattr(call.func, "attr", "") == "synth" and not call.args for call in self.calls())

    def belongs_to_another_cdk(self) -> bool:
        """Tell whether the file's `constructs` serves another framework, such as the AWS CDK."""
        packages = {use.package for use in self.imported}
        return not packages.isdisjoint(_OTHER_CDKS) and not any(name.startswith("cdk8s") for name in packages)

    def obstacles(self, own_modules: Collection[str]) -> Iterator[K8sCdkError]:
        """Yield what the file uses that k8scdk lacks. `own_modules` are the project's, whatever they are called."""
        for use in self.imported:
            is_foreign = use.package not in own_modules and not replaced_module(use.name)
            if is_foreign and use.package.startswith(("cdk8s_", *_OTHER_CDKS)):
                hint = "its constructs cannot join a k8scdk tree"
                yield K8sCdkError(f"{use.package} is built on jsii, and {hint}", self.place(use.node))
        decorators = {decorator.func for decorator in self._implements()}
        for use in self.uses:
            name = [*use.name.split("."), ""][1]
            is_import = isinstance(use.node, ast.alias)
            if modules := replaced_module(use.name):
                yield from self._missing(use, *modules)
            elif (
                use.package == "jsii" and use.node not in decorators and not (is_import and name in ("", "implements"))
            ):
                hint = "use float" if name == "Number" else "remove its use"
                yield K8sCdkError(f"k8scdk has no {use.name}; {hint}", self.place(use.node))

    def _missing(self, use: Use, old: str, new: str) -> Iterator[K8sCdkError]:
        name = use.name[len(old) + 1 :].partition(".")[0]
        if name not in ("", "*") and name not in names_in(new):
            # A close name among the kinds would be another version of the API, which is a different manifest.
            if new == "k8scdk.k8s":
                hint = "for an alpha, beta or removed API, list k8s@VERSION under `imports`, and use imports.k8s"
            else:
                hint = did_you_mean(name, names_in(new), "remove its use")
            yield K8sCdkError(f"k8scdk has no {old}.{name}; {hint}", self.place(use.node))

    def _implements(self) -> list[ast.Call]:
        classes = (node for node in ast.walk(self.tree) if isinstance(node, ast.ClassDef))
        calls = (call for node in classes for call in node.decorator_list if isinstance(call, ast.Call))
        return [call for call in calls if self.full_name(call.func) == "jsii.implements"]

    def rewritten(self, is_helm_class: Callable[[str], bool] = lambda _: False) -> bytes:
        """Return the converted file, in its own encoding and with its own line ends.

        `is_helm_class` tells by its full name whether a class was generated for a Helm chart.
        """
        edits = [edit for statement in self._imports for edit in self._import_edits(statement)]
        edits += map(self._raw_helm_edit, self._helm_calls(is_helm_class))
        for call in self._implements():
            first = next(line for line in range(call.lineno, 0, -1) if self._lines[line - 1].lstrip().startswith(b"@"))
            edits.append((self._offset(first, 0), self._offset((call.end_lineno or first) + 1, 0), b""))
        if not edits:
            return self.data
        text = b"".join(self._lines)
        for start, end, replacement in sorted(edits, reverse=True):
            text = text[:start] + replacement + text[end:]
        data = text.decode().encode(self._encoding)
        try:
            Script(self.name, data)
        except K8sCdkError:
            raise K8sCdkError("cannot remove jsii from this file; remove it yourself", Place(self.name)) from None
        return data

    def _helm_calls(self, is_helm_class: Callable[[str], bool]) -> Iterator[ast.Call]:
        """Yield each call that reaches `Helm.__init__`: of the class, or from a subclass in this file."""
        has_star = any(use.name == "cdk8s.*" for use in self.imported)
        plain = {"Helm"} if has_star else set()

        def is_helm(node: ast.expr) -> bool:
            name = self.full_name(node)
            return name == "cdk8s.Helm" or is_helm_class(name) or (isinstance(node, ast.Name) and node.id in plain)

        for node in ast.walk(self.tree):
            if isinstance(node, ast.ClassDef) and any(map(is_helm, node.bases)):
                if not any(isinstance(one, ast.FunctionDef) and one.name == "__init__" for one in node.body):
                    plain.add(node.name)
                inner = (call for call in ast.walk(node) if isinstance(call, ast.Call))
                yield from (call for call in inner if re.fullmatch(r"super\(.*\)\.__init__", ast.unparse(call.func)))
        for call in self.calls():
            called = call.func
            if is_helm(called.value if isinstance(called, ast.Attribute) and called.attr == "__init__" else called):
                yield call

    def _raw_helm_edit(self, call: ast.Call) -> tuple[int, int, bytes]:
        """Turn off, after a call's last argument, what cdk8s did not do."""
        given = {keyword.arg for keyword in call.keywords}
        # cdk8s had no argument for CRDs, and the flag may be in a variable.
        if "helm_flags" in given or None in given:
            flags = next((keyword.value for keyword in call.keywords if keyword.arg == "helm_flags"), None)
            is_literal = isinstance(flags, ast.List) and all(isinstance(one, ast.Constant) for one in flags.elts)
            if "--include-crds" in ast.unparse(flags if flags and is_literal else self.tree):
                given.add("include_crds")
        added = "".join(f", {name}=False" for name in _RAW_HELM_OUTPUT if name not in given)
        if call.keywords:
            end = max([*map(self._span, call.args), *map(self._span, call.keywords)])[1]
            return end, end, added.encode()
        # A positional argument's span leaves out any brackets around it, so go by the call's own.
        end = self._span(call)[1] - 1
        tail = b"".join(self._lines)[self._span(call.args[-1] if call.args else call.func)[1] : end]
        has_comma = not call.args or b"," in re.sub(rb"#.*", b"", tail)
        return end, end, added.removeprefix(", " * has_comma).encode()

    def _import_edits(self, statement: ast.Import | ast.ImportFrom) -> Iterator[tuple[int, int, bytes]]:
        packages = [target.partition(".")[0] for _, target in _targets(statement)]
        if set(packages) == {"jsii"}:
            yield self._removal(statement)
        elif isinstance(statement, ast.ImportFrom):
            start, end = self._span(statement)
            match = re.match(rb"from%b([\w.]+)" % _SEPARATOR, b"".join(self._lines)[start:end])
            if match and (modules := replaced_module(match[1].decode())):
                old, new = modules
                yield start + match.start(1), start + match.start(1) + len(old), new.encode()
        else:
            yield from self._alias_edits(statement.names)

    def _alias_edits(self, aliases: list[ast.alias]) -> Iterator[tuple[int, int, bytes]]:
        for index, alias in enumerate(aliases):
            start, end = self._span(alias)
            # `import a.b` binds the name `a`, where `import a.b as c` binds the inner module.
            bound = alias.name if alias.asname else alias.name.partition(".")[0]
            if modules := replaced_module(bound):
                # Under its old name, the lines that use the module need no change.
                yield start, end, f"{modules[1]} as {alias.asname or bound}".encode()
            elif alias.name == "jsii":
                yield (
                    (self._span(aliases[index - 1])[1], end, b"") if index else (start, self._span(aliases[1])[0], b"")
                )

    def _removal(self, statement: ast.stmt) -> tuple[int, int, bytes]:
        """Remove a statement's lines, or put `pass` there if its line or its block needs a statement."""
        first, last = statement.lineno, statement.end_lineno or statement.lineno
        before = self._lines[first - 1][: statement.col_offset].strip()
        after = self._lines[last - 1][statement.end_col_offset :].partition(b"#")[0].strip()
        blocks = (block for node in ast.walk(self.tree) if node is not self.tree for _, block in ast.iter_fields(node))
        if before or after or [statement] in blocks:
            return *self._span(statement), b"pass"
        return self._offset(first, 0), self._offset(last + 1, 0), b""

    def _span(self, node: ast.stmt | ast.expr | ast.alias | ast.keyword) -> tuple[int, int]:
        return self._offset(node.lineno, node.col_offset), self._offset(node.end_lineno or 0, node.end_col_offset or 0)

    def _offset(self, line: int, column: int) -> int:
        return sum(map(len, self._lines[: line - 1])) + column


def _targets(statement: ast.Import | ast.ImportFrom) -> list[tuple[ast.alias, str]]:
    """Return the full name of each thing imported. That of a relative import starts with a dot."""
    if isinstance(statement, ast.Import):
        return [(alias, alias.name) for alias in statement.names]
    module = "." * bool(statement.level) + (f"{statement.module}." if statement.module else "")
    return [(alias, module + alias.name) for alias in statement.names]
