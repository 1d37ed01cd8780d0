"""Every public class and function explains each of its arguments, and is on the API reference."""

import inspect
import re

import pytest

import k8scdk
from k8scdk import bindings, crd, errors
from k8scdk.base.values.struct import Struct, layout_of
from support import ROOT

REFERS_ELSEWHERE = re.compile(r"The keyword arguments of `")


def is_ours(value):
    return getattr(value, "__module__", "").startswith("k8scdk.")


def public_callables(module):
    """Yield the title of each class, function and method, with that object."""
    for name in module.__all__:
        value = getattr(module, name)
        if (inspect.isclass(value) or inspect.isfunction(value)) and is_ours(value):
            yield name, value
        if inspect.isclass(value) and is_ours(value):
            for attribute, member in inspect.getmembers(value, inspect.isroutine):
                if not attribute.startswith("_") and is_ours(member):
                    yield f"{name}.{attribute}", member


def arguments(value):
    if inspect.isclass(value) and issubclass(value, Struct) and value is not Struct:
        return list(layout_of(value).wire_names)
    if inspect.isclass(value) and not is_ours(value.__init__):
        return []
    return [name for name in inspect.signature(value).parameters if name not in ("self", "cls")]


@pytest.mark.parametrize("module", [k8scdk, crd, bindings, errors], ids=lambda module: module.__name__)
def test_each_argument_is_explained(module):
    missing = []
    for title, value in public_callables(module):
        text = inspect.getdoc(value) or ""
        bases = value.__mro__ if inspect.isclass(value) and "__init__" not in vars(value) else ()
        explained = re.findall(r"^ +\**(\w+):", "\n".join([text, *(base.__doc__ or "" for base in bases)]), re.M)
        unexplained = [name for name in arguments(value) if name not in explained]
        if not text or (unexplained and not REFERS_ELSEWHERE.search(text)):
            missing.append(f"{title}({', '.join(unexplained)})")
    assert not missing, " ".join(missing)


def test_the_api_reference_has_every_public_name():
    pages = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/api/*.md"))
    assert set(re.findall(r"^::: k8scdk\.(\w+)$", pages, re.M)) == set(k8scdk.__all__) - {"k8s", "plus"}
