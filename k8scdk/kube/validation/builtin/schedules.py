"""A CronJob's schedule and time zone."""

from __future__ import annotations

import re

from k8scdk.base.issues import Code, Issue
from k8scdk.errors import did_you_mean
from k8scdk.kube.validation.builtin.rules import Findings, wrong
from k8scdk.kube.validation.golang import parse_duration

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DAYS = ("sun", "mon", "tue", "wed", "thu", "fri", "sat")
_FIELDS = (
    ("minute", 0, 59, ()),
    ("hour", 0, 23, ()),
    ("day of the month", 1, 31, ()),
    ("month", 1, 12, _MONTHS),
    ("day of the week", 0, 6, _DAYS),
)
_SHORTHANDS = ("@yearly", "@annually", "@monthly", "@weekly", "@daily", "@midnight", "@hourly")


def _number(text: str) -> int | None:
    return int(text) if re.fullmatch(r"\+?[0-9]{1,18}", text) else None


def _is_range(text: str, least: int, most: int, names: tuple[str, ...]) -> bool:
    span, slash, step = text.partition("/")
    if slash and not _number(step):
        return False
    ends = span.lower().split("-")
    if ends[0] in ("*", "?"):
        return True
    values = [least + names.index(end) if end in names else _number(end) for end in ends]
    first, last = values[0], values[-1]
    return len(values) <= 2 and first is not None and last is not None and least <= first <= last <= most


def _problem(schedule: str) -> tuple[str, str] | None:
    if "TZ" in schedule:
        return "may not name a time zone", "move the zone to timeZone"
    if schedule.startswith("@"):
        if schedule in _SHORTHANDS or parse_duration(schedule.removeprefix("@every ")) is not None:
            return None
        return "is not a known shorthand", f"use {', '.join(_SHORTHANDS)} or '@every 90m'"
    parts = schedule.split()
    if len(parts) != len(_FIELDS):
        return f"needs 5 fields, not {len(parts)}", "give minute, hour, day, month and weekday, as in '0 3 * * *'"
    for part, (title, least, most, names) in zip(parts, _FIELDS, strict=True):
        for item in filter(None, part.split(",")):
            if not _is_range(item, least, most, names):
                return f"has {item!r} as its {title}", f"use {least} to {most}, a rising range, '*' or '*/2'"
    return None


def cron_schedule(schedule: str) -> Findings:
    if problem := _problem(schedule):
        yield wrong((), f"{schedule!r} {problem[0]}", problem[1], Code.FORMAT)


def time_zone(name: str) -> Findings:
    # Imported late: it takes milliseconds to load, and few CronJobs set a time zone.
    import zoneinfo

    try:
        zoneinfo.ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        known = zoneinfo.available_timezones()
        if not known:
            problem = "was not checked, as this machine has no time zone data"
            yield Issue((), Code.UNCHECKED, problem, "install the tzdata package", "defect")
        else:
            hint = did_you_mean(name, known, "use a name such as 'Europe/Paris' or 'Etc/UTC'")
            yield wrong((), f"{name!r} is not a time zone", hint, Code.FORMAT)
