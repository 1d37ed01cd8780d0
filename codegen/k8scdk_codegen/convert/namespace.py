"""The names in a converted app: of what it imports, and of its classes, constants and variables."""

from __future__ import annotations

import builtins
import keyword
import re
from collections.abc import Iterable, Iterator

from k8scdk.kube.schema.spellings import numbered
from k8scdk_codegen.convert.syntax import LONGEST_NAME, Statement, long_string

BUNDLE = ("k8scdk", "k8s")

_LIBRARY_NAMES: dict[str, tuple[str, ...]] = {
    **{name: ("k8scdk", name) for name in ("NULL", "ApiObject", "App", "Chart", "Construct", "JsonPatch")},
    "Any": ("typing", "Any"),
    "pairwise": ("itertools", "pairwise"),
}
_WORD = re.compile(r"[A-Z]+\d*(?![a-z\d])|[A-Z]?[a-z\d]+", re.ASCII)
_IN_EVERY_APP = ("app", "earlier", "later", "order", "scope", "self")


def words(*texts: str) -> list[str]:
    """Return the words of some texts, in lower case, without a word that only repeats the one before."""
    found = [word.lower() for text in texts for word in _WORD.findall(text)]
    return [word for index, word in enumerate(found) if index == 0 or word != found[index - 1]]


def shortened(parts: list[str], separator: str, longest: int = LONGEST_NAME) -> str:
    """Join words, leaving out some from the middle if there are too many."""
    while len(parts) > 2 and len(separator.join(parts)) > longest:
        parts = [*parts[:-2], parts[-1]]
    return separator.join(parts)[-longest:].strip(separator)


def class_words(parts: list[str]) -> str:
    """Join words as in the name of a class."""
    return "".join(map(str.capitalize, shortened(parts, "_").split("_")))


class Pool:
    """Hands out each name once. Pools with the same `outer` one may share names, though never with that."""

    def __init__(self, separator: str, taken: Iterable[str] = (), outer: Pool | None = None) -> None:
        self._separator = separator
        self.taken = set(taken)
        self.taken_inside: set[str] = set()
        """The names in the pools that have this one as their `outer`."""
        self._outer = outer
        self._series: dict[str, Iterator[str]] = {}

    def _is_free(self, name: str) -> bool:
        is_outer = self._outer is not None and name in self._outer.taken
        return not (name in self.taken or name in self.taken_inside or is_outer)

    def take(self, *choices: str) -> str:
        """Return the first choice that is free, or else the last one with a number."""
        wanted = next(filter(self._is_free, choices), choices[-1])
        # A class's name has no underscores.
        separator = "" if wanted[:1].isupper() and not wanted.isupper() else self._separator
        name = next(filter(self._is_free, self._series.setdefault(wanted, numbered(wanted, separator))))
        self.taken.add(name)
        if self._outer:
            self._outer.taken_inside.add(name)
        return name


def identifier(wanted: str, otherwise: str) -> str:
    """Return a valid name. `otherwise` is the prefix for one that is not valid by itself."""
    return wanted if wanted.isidentifier() else f"{otherwise}{wanted}".rstrip("_")


class NamePool:
    """One pool serves the whole app, so that a name means the same in each file, and no variable hides another name."""

    def __init__(self, *, has_own_k8s: bool) -> None:
        """`has_own_k8s` leaves the name `k8s` to a Kubernetes version that the project has imported."""
        self._bundle_name = "bundled_k8s" if has_own_k8s else "k8s"
        self._modules: dict[tuple[str, ...], str] = {}
        self._texts: dict[str, str] = {}
        self.pool = Pool("_", (*_LIBRARY_NAMES, *_IN_EVERY_APP, *vars(builtins), *keyword.kwlist))

    def module(self, package: tuple[str, ...]) -> str:
        """Return the name under which a module of bindings is imported."""
        if package not in self._modules:
            name = self._bundle_name if package == BUNDLE else package[-1]
            self._modules[package] = self.pool.take(name, "_".join(package[-2:]))
        return self._modules[package]

    def text(self, text: str, about: list[str]) -> str:
        """Return the constant for a text of several lines, named with the words `about`."""
        if text not in self._texts:
            self._texts[text] = self.pool.take(identifier(shortened(about, "_").upper(), "TEXT_"))
        return self._texts[text]

    def text_constants(self) -> list[Statement]:
        return [Statement(long_string(text), name) for text, name in self._texts.items()]

    def imports(self) -> dict[str, tuple[str, ...]]:
        """Return the full name behind each name that the app may have to import."""
        return _LIBRARY_NAMES | {name: package for package, name in self._modules.items()}
