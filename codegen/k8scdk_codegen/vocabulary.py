"""The names that generated code imports, and what happens when a schema uses one of them too."""

from __future__ import annotations

import ast
import symtable
from collections.abc import Collection, Iterable, Iterator, Set

from k8scdk.base.values import aliases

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


def with_imports(offered: str, body: str, more_classes: Collection[str], exported: tuple[str, ...] = ()) -> str:
    """Return a module's body under the imports that it uses, from `IMPORTS` and the offered statements.

    A kind may be called `Sequence`, and a field `str` or `wire`. They keep their names, and the import that they
    would hide gains a leading underscore.
    """
    modules = _BUILTINS | IMPORTS
    for statement in ast.parse(offered).body:
        if isinstance(statement, ast.ImportFrom):
            modules |= {alias.name: str(statement.module) for alias in statement.names}
    read, bound = _read_and_bound(body, modules.keys())
    used = {(name, False) for name in read}
    if not read.isdisjoint([*bound, *more_classes]):
        body, used = _with_hidden_renamed(body, read, more_classes)
    used |= {(name, False) for name in exported}
    return _import_block(used, modules) + "\n\n" + body.strip("\n") + "\n"


def _read_and_bound(body: str, names: Set[str]) -> tuple[set[str], set[str]]:
    """Return which of some names a module reads, and which it binds, in any scope.

    The symbol table takes a third of the time of a syntax tree, which only a module that hides a name needs.
    """
    tables, symbols = [symtable.symtable(body, "<bindings>", "exec")], list[symtable.Symbol]()
    for table in tables:
        tables += table.get_children()
        symbols += map(table.lookup, names & set(table.get_identifiers()))
    read = {one.get_name() for one in symbols if one.is_referenced()}
    return read, {one.get_name() for one in symbols if one.is_assigned()}


def _with_hidden_renamed(body: str, names: Set[str], more_classes: Iterable[str]) -> tuple[str, set[tuple[str, bool]]]:
    """Put an underscore before each use of these names that is hidden. Return the uses too, each with whether it is."""
    tree = ast.parse(body)
    classes = {node.name for node in tree.body if isinstance(node, ast.ClassDef)}
    lines, used = body.encode().split(b"\n"), set()
    # From the end, so that an insertion moves no name that is still to come.
    for line, column, name, hidden in sorted(_uses(tree, classes.union(more_classes)), reverse=True):
        if name in names:
            used.add((name, hidden))
            if hidden:
                lines[line - 1] = lines[line - 1][:column] + b"_" + lines[line - 1][column:]
    return b"\n".join(lines).decode(), used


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
