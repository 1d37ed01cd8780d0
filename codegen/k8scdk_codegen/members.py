"""The names of enum members, as cdk8s makes them."""

from __future__ import annotations

import re
from collections.abc import Iterable

from k8scdk.kube.schema.spellings import numbered

_SYMBOLS = {
    "===": "DEEP_EQUALS",
    "==": "EQUALS_TO",
    "!=": "NOT_EQUALS_TO",
    "=~": "EQUAL_TILDE",
    "!~": "NEGATION_TILDE",
    ">=": "GREATER_THAN_EQUAL_TO",
    "<=": "LESSER_THAN_EQUAL_TO",
    "()": "ROUND_BRACKETS",
    "{}": "CURLY_BRACES",
    "<>": "ANGLE_BRACKETS",
    "=": "EQUALS",
    "!": "EXCLAMATION",
    '"': "QUOTATION_MARK",
    "#": "POUND_SIGN",
    "$": "DOLLAR_SIGN",
    "%": "PERCENT",
    "&": "AMPERSAND",
    "'": "APOSTROPHE",
    "(": "OPEN_BRACKET",
    ")": "CLOSE_BRACKET",
    "*": "ASTERISK",
    ",": "COMMA",
    "-": "HYPHEN",
    ".": "PERIOD",
    "/": "FORWARD_SLASH",
    ";": "SEMI_COLON",
    "<": "LESS_THAN",
    ">": "GREATER_THAN",
    "?": "QUESTION_MARK",
    "@": "AT_SIGN",
    "\\": "BACKWARD_SLASH",
    "^": "CARAT",
    "_": "UNDERSCORE",
    "`": "BACKTICK",
    "{": "OPEN_BRACE",
    "|": "PIPE",
    "}": "CLOSE_BRACE",
    "~": "TILDE",
}
"""Longest first, since the first match wins."""

_SYMBOL = re.compile(rf"(?!(?<=\d)\.\d)(?:{'|'.join(map(re.escape, _SYMBOLS))})")
_BREAK = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[^A-Za-z0-9]+")


def _member_name(text: str) -> str:
    spelled = _SYMBOL.sub(lambda symbol: f"_{_SYMBOLS[symbol[0]]}_", text)
    words = [word.upper() for word in _BREAK.split(spelled) if word]
    starts_well = words and words[0][0].isalpha() and not spelled.startswith("_")
    return "_".join(words if starts_well else ["VALUE", *words])


def enum_members(values: Iterable[str | float]) -> dict[str, str | float]:
    """Return the value of each member.

    As in cdk8s, the empty string gets none, nor does a value that repeats an earlier one in another case.
    """
    members: dict[str, str | float] = {}
    seen = {""}
    for value in values:
        text = str(int(value) if isinstance(value, float) and value.is_integer() else value)
        if text.lower() not in seen:
            seen.add(text.lower())
            members[next(name for name in numbered(_member_name(text)) if name not in members)] = value
    return members
