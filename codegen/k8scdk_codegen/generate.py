"""Schemas in, Python out: `plan` decides the classes and their names, and `rendering` writes them."""

from __future__ import annotations

from collections.abc import Iterable

from k8scdk.base.data import Json
from k8scdk.kube.schema import stored
from k8scdk.kube.schema.kinds import KindSet
from k8scdk_codegen.headers import CHART_TITLE, imported_header
from k8scdk_codegen.helm_values import plan_values
from k8scdk_codegen.literals import docstring
from k8scdk_codegen.naming import helm_class_name
from k8scdk_codegen.plan import ModulePlan
from k8scdk_codegen.rendering import render

_WRAPPERS = ("IntOrString", "Quantity")


def _with_header(header: str, code: str) -> str:
    return f"{header}\n\n# ruff: noqa\n# fmt: off\n\n{code}"


def render_module(kinds: KindSet, *, about: str | None = None) -> str:
    """Return the text of the bindings for some kinds. At run time it needs their schema file beside it.

    `about` is the module's docstring. By default, that of a module under imports/.
    """
    plan = ModulePlan(kinds)
    module = plan.module
    exported = _WRAPPERS if plan.has_builtins else ()
    classes = [name for shape in module.shapes for name in (shape.name, *shape.aliases)]
    classes += [shape.kind.name for shape in module.shapes if shape.kind]
    public = sorted({*classes, *module.aliases, *module.kind_aliases, *exported}) if exported else []
    code = render(module, "kinds.jinja2", exported=exported, public=public, format=stored.FORMAT)
    groups = "Kubernetes" if plan.has_builtins else ", ".join(sorted({facts.group for facts in kinds.facts.values()}))
    return _with_header(docstring(about, 0) if about else imported_header(f"Bindings for {groups}"), code)


def render_helm_module(
    *,
    name: str,
    chart: str,
    repo: str | None,
    version: str | None,
    values_schema: Json,
    dependencies: Iterable[str] = (),
) -> str:
    """Return the text of a module with a construct for one chart, and classes for its values."""
    class_name = helm_class_name(name)
    module, values = plan_values(class_name, values_schema, dependencies)
    code = render(
        module, "helm.jinja2", name=name, class_name=class_name, values=values, chart=chart, repo=repo, version=version
    )
    return _with_header(imported_header(CHART_TITLE + name), code)
