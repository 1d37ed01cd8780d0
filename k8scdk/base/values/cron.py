"""Schedules for CronJobs."""

from __future__ import annotations

import attrs

from k8scdk.base.values.scalars import Scalar
from k8scdk.base.values.struct import Struct, wire


class CronOptions(Struct):
    """The keyword arguments of `Cron`, as a struct. They mean the same and have the same defaults."""

    day: str | None = wire("day", default=None)
    hour: str | None = wire("hour", default=None)
    minute: str | None = wire("minute", default=None)
    month: str | None = wire("month", default=None)
    week_day: str | None = wire("weekDay", default=None)


@attrs.frozen(kw_only=True)
class Cron(Scalar):
    """A schedule. A field that is left out is `*`, so `Cron(hour="3")` runs every minute of that hour.

    Args:
        day: The day of the month, 1 to 31. By default, every day.
        hour: The hour, 0 to 23. By default, every hour.
        minute: The minute, 0 to 59. By default, every minute.
        month: The month, 1 to 12. By default, every month.
        week_day: The day of the week, 0 to 6 from Sunday. By default, every day.
    """

    _day: str | None = None
    _hour: str | None = None
    _minute: str | None = None
    _month: str | None = None
    _week_day: str | None = None

    @classmethod
    def schedule(
        cls,
        *,
        day: str | None = None,
        hour: str | None = None,
        minute: str | None = None,
        month: str | None = None,
        week_day: str | None = None,
    ) -> Cron:
        """Make a schedule from its fields.

        Args:
            day: The day of the month, 1 to 31. By default, every day.
            hour: The hour, 0 to 23. By default, every hour.
            minute: The minute, 0 to 59. By default, every minute.
            month: The month, 1 to 12. By default, every month.
            week_day: The day of the week, 0 to 6 from Sunday. By default, every day.
        """
        return cls(day=day, hour=hour, minute=minute, month=month, week_day=week_day)

    @classmethod
    def every_minute(cls) -> Cron:
        """Run every minute."""
        return cls()

    @classmethod
    def hourly(cls) -> Cron:
        """Run on the hour."""
        return cls(minute="0")

    @classmethod
    def daily(cls) -> Cron:
        """Run at midnight."""
        return cls(minute="0", hour="0")

    @classmethod
    def weekly(cls) -> Cron:
        """Run as Sunday begins."""
        return cls(minute="0", hour="0", week_day="0")

    @classmethod
    def monthly(cls) -> Cron:
        """Run as each month begins."""
        return cls(minute="0", hour="0", day="1")

    @classmethod
    def annually(cls) -> Cron:
        """Run as each year begins."""
        return cls(minute="0", hour="0", day="1", month="1")

    @property
    def expression_string(self) -> str:
        """The five fields, as a CronJob's `schedule` takes them."""
        fields = (self._minute, self._hour, self._day, self._month, self._week_day)
        return " ".join("*" if field is None else str(field) for field in fields)

    def __manifest_value__(self) -> str:
        return self.expression_string

    def __str__(self) -> str:
        return self.expression_string
