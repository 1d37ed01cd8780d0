import datetime
import math

import pytest

from k8scdk.base.values.cron import Cron
from k8scdk.base.values.duration import Duration, go_duration
from k8scdk.base.values.size import Size, SizeRoundingBehavior
from k8scdk.errors import K8sCdkError


@pytest.mark.parametrize(
    ("duration", "texts"),
    [
        (Duration.seconds(0), ("PT0S", "0 seconds", "seconds", "0s")),
        (Duration.seconds(90061), ("PT1D1H1M1S", "1 day 1 hour", "seconds", "25h1m1s")),
        (Duration.minutes(135), ("PT2H15M", "2 hours 15 minutes", "minutes", "2h15m")),
        (Duration.hours(1), ("PT1H", "60 minutes", "hours", "1h")),
        (Duration.days(0.5), ("PT0.5D", "12 hours", "days", "12h")),
        (Duration.millis(1500), ("PT1.5S", "1 second 500 millis", "millis", "1s500ms")),
    ],
)
def test_duration_texts(duration, texts):
    assert (duration.to_iso_string(), duration.to_human_string(), duration.unit_label(), str(duration)) == texts


def test_duration_conversions():
    days = Duration.days(2.0)
    amounts = [days.to_days(), days.to_hours(), days.to_minutes(), days.to_seconds(), days.to_milliseconds()]
    assert repr(amounts) == "[2, 48, 2880, 172800, 172800000]"
    assert Duration.seconds(90).to_minutes(integral=False) == 1.5
    assert Duration.parse("PT1D2H3M4S") == Duration.parse("P1DT2H3M4S") == Duration.seconds(93784)


def test_go_duration():
    lengths = [datetime.timedelta(), datetime.timedelta(days=1, microseconds=1001), datetime.timedelta(seconds=-90)]
    assert list(map(go_duration, lengths)) == ["0s", "24h1ms1us", "-1m30s"]


def test_sizes():
    sizes = [Size.kibibytes(1), Size.mebibytes(2.0), Size.gibibytes(1.5), Size.tebibytes(0.00005), Size.pebibyte(1)]
    assert [size.as_string() for size in sizes] == ["1Ki", "2Mi", "1.5Gi", "0.00005Ti", "1Pi"]
    size = Size.pebibyte(1)
    amounts = [size.to_kibibytes(), size.to_mebibytes(), size.to_gibibytes(), size.to_tebibytes(), size.to_pebibytes()]
    assert repr(amounts) == repr([2**40, 2**30, 2**20, 2**10, 1])
    assert Size.mebibytes(1536).to_gibibytes(rounding=SizeRoundingBehavior.FLOOR) == 1
    assert Size.mebibytes(1536).to_gibibytes(rounding=SizeRoundingBehavior.NONE) == Size.gibibytes(1.5).to_gibibytes()
    assert Size.mebibytes(1536) == Size.gibibytes(1.5)


def test_schedules():
    schedules = [Cron.every_minute(), Cron.hourly(), Cron.daily(), Cron.weekly(), Cron.monthly(), Cron.annually()]
    schedules.append(Cron.schedule(minute="1", hour="2", day="3", month="4", week_day="5"))
    expected = ["* * * * *", "0 * * * *", "0 0 * * *", "0 0 * * 0", "0 0 1 * *", "0 0 1 1 *", "1 2 3 4 5"]
    assert [cron.expression_string for cron in schedules] == expected


REFUSED = {
    "not a whole number of minutes; pass integral=False": lambda: Duration.seconds(90).to_minutes(),
    "a duration must be finite and not negative, got -1": lambda: Duration.seconds(-1),
    "a size must be finite and not negative, got nan": lambda: Size.kibibytes(math.nan),
    "a size takes a number, not string": lambda: Size.gibibytes("2"),
    "'90s' is not an ISO 8601 duration": lambda: Duration.parse("90s"),
    "'P5M' is not an ISO 8601 duration": lambda: Duration.parse("P5M"),
    "'PT' is not an ISO 8601 duration": lambda: Duration.parse("PT"),
    "1536Mi is not a whole number of GiB": lambda: Size.mebibytes(1536).to_gibibytes(),
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals_name_the_line(message):
    with pytest.raises(K8sCdkError, match=rf"test_amounts\.py:\d+: .*{message}"):
        REFUSED[message]()
