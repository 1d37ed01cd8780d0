"""The string formats that the server enforces in custom resources, with its quirks. It ignores all others."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from k8scdk.kube.validation.decoding import is_base64, is_date
from k8scdk.kube.validation.golang import SECOND, UNITS, parse_duration, parse_request_uri
from k8scdk.kube.validation.syntax import parse_cidr, parse_ip

# Units of time, by the prefix of their long name: their abbreviations, and their length in nanoseconds.
_SPOKEN_UNITS = {
    "nano": (("ns",), 1),
    "micro": (("us", "µs"), UNITS["us"]),
    "milli": (("ms",), UNITS["ms"]),
    "sec": (("s",), SECOND),
    "min": (("m",), UNITS["m"]),
    "hour": (("h", "hr"), UNITS["h"]),
    "day": (("d",), 24 * UNITS["h"]),
    "week": (("w", "wk"), 7 * 24 * UNITS["h"]),
}
_HEX = "[0-9a-fA-F]"
_BYTE = r"\s*(?:0|[1-9]\d?|1\d\d|2[0-4]\d|25[0-5])\s*"
_CARD = (
    r"4\d{12}(?:\d{3})?|5[1-5]\d{14}|6(?:011|5\d\d)\d{12}|3[47]\d{13}"
    r"|3(?:0[0-5]|[68]\d)\d{11}|(?:2131|1800|35\d{3})\d{11}"
)
_ATOM = r"(?:[-A-Za-z0-9!#$%&'*+/=?^_`{|}~]|[^\x00-\x7f])"
_QUOTED = r'"(?:[^"\\\x00-\x08\n-\x1f\x7f]|\\[^\x00-\x08\n-\x1f\x7f])'
_DOTTED = rf"{_ATOM}++(?:\.{_ATOM}++)*+"
_ADDRESS = rf'[ \t]*+(?:{_DOTTED}|{_QUOTED}++")@[ \t]*+(?:{_DOTTED}|\[[0-9a-fA-F:.]++\])'
_PHRASE = rf'(?:[ \t]*+(?:(?:{_ATOM}|\.)++|{_QUOTED}*+"))++[ \t]*+(?:\([^()]*+\)[ \t]*+)*+'
_MAILBOX = rf"(?:{_ADDRESS}|(?:{_PHRASE}|[ \t]*+)<{_ADDRESS}>)[ \t]*+(?:\([^()]*+\)[ \t]*+)*+"


def parse_spoken_duration(text: str) -> int | None:
    """Read Go's `1h30m`, or else every number with a unit in the text, as in `3 days`. The result is nanoseconds."""
    if (exact := parse_duration(text)) is not None:
        return exact
    terms = []
    for number, unit in re.findall(r"(?<!\d)(\d++)\s*+([A-Za-zµ]+)", text, re.ASCII):
        if len(number := number.lstrip("0") or "0") > 19 or int(number) >= 2**63:
            return None
        unit = unit.lower()
        terms += [
            int(number) * size
            for word, (names, size) in _SPOKEN_UNITS.items()
            if unit in names or unit.startswith(word)
        ]
    return (sum(terms) + 2**63) % 2**64 - 2**63 if terms else None


def _like(pattern: str) -> Callable[[str], bool]:
    return lambda text: re.fullmatch(pattern, text, re.ASCII) is not None


def _uuid(version: str = _HEX, variant: str = _HEX) -> Callable[[str], bool]:
    return _like(rf"{_HEX}{{8}}-?{_HEX}{{4}}-?{version}{_HEX}{{3}}-?{variant}{_HEX}{{3}}-?{_HEX}{{12}}")


def _is_date_time(text: str) -> bool:
    day, _, rest = text.lower().partition("t")
    clock = r"(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:.\d+)?(?:z|[+-]\d\d:\d\d)"
    return is_date(day) and _like(clock)(rest.partition("t")[0])


def _is_hostname(text: str) -> bool:
    if len(text.encode(errors="replace")) > 255 or any(
        len(part.encode(errors="replace")) > 63 for part in text.split(".")
    ):
        return False
    # The server's pattern takes any letter or symbol, and without a dot it allows a dash only in second place.
    classes = {"L": "a", "S": "0"}
    outline = "".join(classes.get(unicodedata.category(one)[0], one) for one in text)
    return _like(r"[a\d]-?[a\d]{0,62}|(?:[a\d](?:[-a\d]{0,61}[a\d])?\.)++a{2,63}")(outline)


def _is_ipv6(text: str) -> bool:
    # Unlike `ipv4`, this takes no extra zeros.
    padded = re.search(rf"{_HEX}{{5}}|[:.]0\d+\.|\.0\d", text)
    return ":" in text and not padded and parse_ip(text) is not None


def _is_mac(text: str) -> bool:
    pairs = _like(rf"{_HEX}{{2}}([:-])(?:{_HEX}{{2}}\1)+{_HEX}{{2}}")(text) and len(text) in (17, 23, 59)
    return pairs or (_like(rf"{_HEX}{{4}}(?:\.{_HEX}{{4}})+")(text) and len(text) in (14, 19, 49))


def _is_isbn10(text: str) -> bool:
    digits = re.sub(r"[\s-]", "", text, flags=re.ASCII)
    weighted = (place * (10 if digit == "X" else int(digit)) for place, digit in enumerate(digits, 1))
    return _like(r"\d{9}[\dX]")(digits) and sum(weighted) % 11 == 0


def _is_isbn13(text: str) -> bool:
    digits = re.sub(r"[\s-]", "", text, flags=re.ASCII)
    weighted = ((3 if place % 2 else 1) * int(digit) for place, digit in enumerate(digits))
    return _like(r"\d{13}")(digits) and sum(weighted) % 10 == 0


def _is_card(text: str) -> bool:
    digits = re.sub("[^0-9]", "", text)
    luhn = (sum(divmod(int(digit) * (place % 2 + 1), 10)) for place, digit in enumerate(reversed(digits)))
    return _like(_CARD)(digits) and sum(luhn) % 10 == 0


class StringFormat(NamedTuple):
    """A format's test, and a value that passes it."""

    accepts: Callable[[str], bool]
    example: str


ENFORCED_FORMATS = {
    "bsonobjectid": StringFormat(_like(f"{_HEX}{{24}}"), "65b9f3a0c4d2e1f0a1b2c3d4"),
    "byte": StringFormat(lambda text: text != "" and is_base64(text), "aGk="),
    "cidr": StringFormat(lambda text: parse_cidr(text) is not None, "10.0.0.0/8"),
    "creditcard": StringFormat(_is_card, "4111 1111 1111 1111"),
    "date": StringFormat(is_date, "2025-01-31"),
    "datetime": StringFormat(_is_date_time, "2025-01-31T10:00:00Z"),
    "duration": StringFormat(lambda text: parse_spoken_duration(text) is not None, "1h30m"),
    "email": StringFormat(_like(rf"{_MAILBOX}|{_PHRASE}:{_MAILBOX};[ \t]*"), "name@example.com"),
    "hexcolor": StringFormat(_like(f"#?(?:{_HEX}{{3}}){{1,2}}"), "#ff8800"),
    "hostname": StringFormat(_is_hostname, "www.example.com"),
    "ipv4": StringFormat(lambda text: "." in text and parse_ip(text) is not None, "192.0.2.1"),
    "ipv6": StringFormat(_is_ipv6, "2001:db8::1"),
    "isbn": StringFormat(lambda text: _is_isbn10(text) or _is_isbn13(text), "978-0-306-40615-7"),
    "isbn10": StringFormat(_is_isbn10, "0-306-40615-2"),
    "isbn13": StringFormat(_is_isbn13, "978-0-306-40615-7"),
    "mac": StringFormat(_is_mac, "00:00:5e:00:53:01"),
    "password": StringFormat(lambda text: True, "anything"),
    "rgbcolor": StringFormat(_like(rf"rgb\({_BYTE},{_BYTE},{_BYTE}\)"), "rgb(255,136,0)"),
    "ssn": StringFormat(_like(r"\d{3}[- ]\d\d[- ]\d{4}"), "000-00-0000"),
    "uri": StringFormat(lambda text: parse_request_uri(text) is not None, "https://example.com/path"),
    "uuid": StringFormat(_uuid(), "9b2f1c1e-5d0a-4c3b-8a77-0e5f3c2d1b4a"),
    "uuid3": StringFormat(_uuid("3"), "9b2f1c1e-5d0a-3c3b-8a77-0e5f3c2d1b4a"),
    "uuid4": StringFormat(_uuid("4", "[89abAB]"), "9b2f1c1e-5d0a-4c3b-8a77-0e5f3c2d1b4a"),
    "uuid5": StringFormat(_uuid("5", "[89abAB]"), "9b2f1c1e-5d0a-5c3b-8a77-0e5f3c2d1b4a"),
}


def find_format(name: str) -> StringFormat | None:
    """Return a format that the server enforces. Dashes in its name do not count."""
    return ENFORCED_FORMATS.get(name.replace("-", ""))
