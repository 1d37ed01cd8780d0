"""Timestamps and durations."""

from __future__ import annotations

import re
import zoneinfo
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from decimal import Decimal
from functools import partial

from k8scdk.kube.validation.cel.library.overloads import Overload, define
from k8scdk.kube.validation.cel.values import (
    DurationValue,
    EvaluationError,
    TimestampValue,
    checked_int,
    parsed_or_raise,
)
from k8scdk.kube.validation.golang import SECOND, UNITS, parse_duration

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TIME = re.compile(
    r"(\d{4})-(\d\d)-(\d\d)T(\d\d?):(\d\d):(\d\d)(?:[.,](\d+))?(?:Z|([+-])([01]\d|2[0-4]):([0-5]\d|60))", re.ASCII
)
_PARTS: dict[str, Callable[[datetime], int]] = {
    "FullYear": lambda time: time.year,
    "Month": lambda time: time.month - 1,
    "DayOfYear": lambda time: time.timetuple().tm_yday - 1,
    "DayOfMonth": lambda time: time.day - 1,
    "Date": lambda time: time.day,
    "DayOfWeek": lambda time: time.isoweekday() % 7,
    "Hours": lambda time: time.hour,
    "Minutes": lambda time: time.minute,
    "Seconds": lambda time: time.second,
    "Milliseconds": lambda time: time.microsecond // 1000,
}


def _timestamp(nanos: int, offset: int = 0) -> TimestampValue:
    if not -62135596800 <= nanos // SECOND <= 253402300799:
        raise EvaluationError("the time is outside the years 1 to 9999")
    return TimestampValue(nanos, offset)


def parse_timestamp(text: str) -> TimestampValue:
    """Read an RFC 3339 time."""
    *parts, fraction, sign, hours, minutes = parsed_or_raise(_TIME.fullmatch(text), "a time").groups("0")
    year, month, day, hour, minute, second = map(int, parts)
    try:
        seconds = (datetime(year, month, day, hour, minute, second, tzinfo=UTC) - _EPOCH) // timedelta(seconds=1)
    except ValueError:
        raise EvaluationError("the value is not a time") from None
    offset = (int(hours) * 3600 + int(minutes) * 60) * (-1 if sign == "-" else 1)
    return _timestamp((seconds - offset) * SECOND + int(fraction[:9].ljust(9, "0")), offset)


def _local(time: TimestampValue, zone: tzinfo) -> datetime:
    return (_EPOCH + timedelta(microseconds=time.nanos // 1000)).astimezone(zone)


def timestamp_text(time: TimestampValue) -> str:
    """Write an RFC 3339 time."""
    text = _local(time, timezone(timedelta(seconds=time.offset))).isoformat(timespec="seconds")
    return text[:19] + f".{time.nanos % SECOND:09}".rstrip("0").rstrip(".") + (text[19:] if time.offset else "Z")


def duration_text(duration: DurationValue) -> str:
    """Write a duration in seconds."""
    return f"{Decimal(repr(duration.nanos / SECOND)).normalize():f}s"


def _zone(name: str) -> tzinfo:
    if fixed := re.fullmatch(r"([+-]?)([0-9]{1,2}):([0-9]{1,2})", name):
        return timezone(timedelta(hours=int(fixed[2]), minutes=int(fixed[3])) * (-1 if fixed[1] == "-" else 1))
    try:
        return UTC if name in ("", "UTC") else zoneinfo.ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise EvaluationError("unknown time zone") from None


def _part(read: Callable[[datetime], int], time: TimestampValue, zone: str = "") -> int:
    return read(_local(time, _zone(zone)))


def _count(unit: int, duration: DurationValue) -> int:
    return abs(duration.nanos) // unit * (-1 if duration.nanos < 0 else 1)


def _getters() -> Iterator[Overload]:
    for name, read in _PARTS.items():
        for zone in ("", "string"):
            yield define(f"timestamp:get{name}({zone}) int", partial(_part, read))
    for name, unit in {"Hours": "h", "Minutes": "m", "Seconds": "s", "Milliseconds": "ms"}.items():
        yield define(f"duration:get{name}() int", partial(_count, UNITS[unit]))


def _moved(time: TimestampValue, by: DurationValue, sign: int = 1) -> TimestampValue:
    return _timestamp(time.nanos + sign * by.nanos, time.offset)


def _difference(left: TimestampValue | DurationValue, right: TimestampValue | DurationValue) -> DurationValue:
    return DurationValue(checked_int(left.nanos - right.nanos))


OVERLOADS = [
    define("timestamp(string) timestamp", parse_timestamp),
    define("timestamp(int) timestamp", lambda seconds: _timestamp(seconds * SECOND)),
    define(
        "duration(string) duration", lambda text: DurationValue(parsed_or_raise(parse_duration(text), "a duration"))
    ),
    define("int(timestamp) int", lambda time: time.nanos // SECOND),
    define("int(duration) int", lambda duration: duration.nanos),
    define("string(timestamp) string", timestamp_text),
    define("string(duration) string", duration_text),
    define("_+_(timestamp, duration) timestamp", _moved),
    define("_+_(duration, timestamp) timestamp", lambda by, time: _moved(time, by)),
    define(
        "_+_(duration, duration) duration", lambda left, right: DurationValue(checked_int(left.nanos + right.nanos))
    ),
    define("_-_(timestamp, duration) timestamp", partial(_moved, sign=-1)),
    define("_-_(timestamp, timestamp) duration", _difference),
    define("_-_(duration, duration) duration", _difference),
    *_getters(),
]
