"""The names that generated code imports, and what happens when a schema uses one of them too."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator

from k8scdk.values import aliases

BINDINGS = "k8scdk.bindings"

_IN_TYPES = (*aliases.__all__, "ApiObjectMetadata", "IntOrString")
_IN_TEMPLATES = ("Construct", "GroupVersionKind", "Quantity", "Resource", "Struct", "Value")
IMPORTS = {
    **dict.fromkeys((*_IN_TYPES, *_IN_TEMPLATES, "schema_file", "undeclared", "wire"), BINDINGS),
    **dict.fromkeys(("TYPE_CHECKING", "Any", "Literal"), "typing"),
    "Enum": "enum",
    "Helm": "k8scdk",
}
"""The module of each name."""

_BUILTINS = dict.fromkeys(("bool", "float", "int", "str"), "builtins")


def with_imports(offered: str, body: str, more_classes: Iterable[str], exported: tuple[str, ...] = ()) -> str:
    """Return a module's body under the imports that it uses, from `IMPORTS` and the offered statements.

    A kind may be called `Sequence`, and a field `str` or `wire`. They keep their names, and the import that they
    would hide gains a leading underscore.
    """
    modules = _BUILTINS | IMPORTS
    for statement in ast.parse(offered).body:
        if isinstance(statement, ast.ImportFrom):
            modules |= {alias.name: str(statement.module) for alias in statement.names}
    tree = ast.parse(body)
    classes = {node.name for node in tree.body if isinstance(node, ast.ClassDef)}
    lines = body.encode().split(b"\n")
    used = {(name, False) for name in exported}
    # From the end, so that an insertion moves no name that is still to come.
    for line, column, name, hidden in sorted(_uses(tree, classes.union(more_classes)), reverse=True):
        if name in modules:
            used.add((name, hidden))
            if hidden:
                lines[line - 1] = lines[line - 1][:column] + b"_" + lines[line - 1][column:]
    return _import_block(used, modules) + "\n\n" + b"\n".join(lines).decode().strip("\n") + "\n"


def _uses(tree: ast.Module, classes: set[str]) -> Iterator[tuple[int, int, str, bool]]:
    """Yield each name that is read, with its position and whether a class or a field hides it there."""
    for statement in tree.body:
        names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
        fields = {node.id for node in names if isinstance(node.ctx, ast.Store)}
        for node in names:
            if isinstance(node.ctx, ast.Load):
                yield node.lineno, node.col_offset, node.id, node.id in fields or node.id in classes


def _import_block(used: set[tuple[str, bool]], modules: dict[str, str]) -> str:
    by_module: dict[str, list[str]] = {}
    for name, hidden in sorted(used):
        if hidden or name not in _BUILTINS:
            by_module.setdefault(modules[name], []).append(f"{name} as _{name}" if hidden else name)
    blocks = {False: "", True: ""}
    for module, names in sorted(by_module.items()):
        line = f"from {module} import {', '.join(names)}\n"
        if len(line) > 120:
            line = f"from {module} import (\n" + "".join(f"    {name},\n" for name in names) + ")\n"
        blocks[module.startswith("k8scdk")] += line
    return "\n".join(["from __future__ import annotations\n", *filter(None, blocks.values())])
