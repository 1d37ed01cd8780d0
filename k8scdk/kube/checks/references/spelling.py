"""Whether one name is a slip of the keyboard for another. `difflib` alone would try all pairs, and is too generous."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher

_SEPARATORS = re.compile(r"[-_./:]")
_DIGITS = re.compile("[0-9]+")
_GENERATED_SUFFIX = re.compile(r"-(c8[0-9a-f]{6}|[245-9bcdfghkmt]{10})$")
"""The hash at the end of a name that k8scdk or kustomize has made."""
_MOST_COMPARISONS = 20


def _letters(name: str) -> str:
    return _SEPARATORS.sub("", name).lower()


def is_slip(one: str, other: str) -> bool:
    """Tell whether two names differ only in case or punctuation, or by one letter, or by two swapped letters.

    Names that differ in a number or a short word, such as `db-1` and `db-2` or `cache-ro` and `cache-rw`, are siblings.
    """
    if one == other or _DIGITS.findall(one) != _DIGITS.findall(other):
        return False
    if _letters(one) == _letters(other):
        return True
    words, others = _SEPARATORS.split(one.lower()), _SEPARATORS.split(other.lower())
    pairs = [pair for pair in zip(words, others, strict=False) if pair[0] != pair[1]]
    return len(words) == len(others) and len(pairs) == 1 and _is_misspelt(*sorted(pairs[0], key=len))


def _is_misspelt(short: str, long: str) -> bool:
    if len(short) < 3 or len(long) > len(short) + 1 or (short, long) == ("http", "https"):
        return False
    at = next((index for index, letter in enumerate(short) if letter != long[index]), len(short))
    if len(long) > len(short):
        return short[at:] == long[at + 1 :]
    is_swapped = short[at : at + 2] == long[at : at + 2][::-1] and short[at + 2 :] == long[at + 2 :]
    # Another letter in a short word often makes another word: `api` and `app`, `east` and `fast`.
    return is_swapped or (len(short) > 4 and short[at + 1 :] == long[at + 1 :])


def _shortenings(name: str) -> set[tuple[str, ...]]:
    """Return keys of which a name and its slips share one. Its numbers are part of each, to keep siblings apart."""
    letters, numbers = _letters(name)[:253], _DIGITS.findall(name)
    return {(letters[:at] + letters[at + 1 :], *numbers) for at in range(len(letters) + 1)}


def _long_words(name: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Yield each long word of a name, with a key that is the same however that word goes on after its first letter."""
    words = _SEPARATORS.split(name[:253])
    for index, word in enumerate(words):
        if len(word) > 5 and word.isalpha():
            yield word, (*words[:index], f"{word[0]}*", *words[index + 1 :])


class Spellings:
    """A set of names, in which a misspelt one is looked up without comparing it with them all."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_shortening: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
        self._by_id: defaultdict[str, list[str]] = defaultdict(list)
        self._by_long_word: defaultdict[tuple[str, ...], list[tuple[str, str]]] = defaultdict(list)
        for name in names:
            for word, key in _long_words(name):
                self._by_long_word[key].append((word, name))
            for key in _shortenings(name):
                self._by_shortening[key].append(name)
            if suffix := _GENERATED_SUFFIX.search(name):
                words = name[: suffix.start()].split("-")
                for start in range(len(words)):
                    self._by_id["-".join(words[start:])].append(name)

    def slips_of(self, name: str) -> Iterator[str]:
        """Yield the names for which this one may be a slip."""
        close = {other for key in _shortenings(name) for other in self._by_shortening.get(key, ())}
        return (other for other in sorted(close) if is_slip(name, other))

    def resembling(self, name: str) -> Iterator[str]:
        """Yield the names that differ from this one in about two letters of one long word."""
        for word, key in _long_words(name):
            for other_word, other in self._by_long_word.get(key, [])[:_MOST_COMPARISONS]:
                if abs(len(word) - len(other_word)) <= 2 and SequenceMatcher(a=word, b=other_word).ratio() >= 0.8:
                    yield other

    def generated_from(self, id: str) -> list[str]:
        """Return the names made from a construct's id, such as `shop-settings-c8a1b2c3` from `settings`."""
        return self._by_id.get(id, [])
