from datetime import UTC, datetime, time, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from contests.seasons.stables.deadlines import Night, deadline

LONDON = ZoneInfo("Europe/London")


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=LONDON)


@pytest.mark.parametrize(
    ("start", "hours", "night", "end"),
    [
        ("2027-01-04 12:00", 8, (23, 8), "2027-01-04 20:00"),
        ("2027-01-04 15:00", 8, (23, 8), "2027-01-04 23:00"),
        ("2027-01-04 22:00", 8, (23, 8), "2027-01-05 15:00"),
        ("2027-01-05 03:00", 1, (23, 8), "2027-01-05 09:00"),
        ("2027-01-04 22:00", 24, (23, 8), "2027-01-06 16:00"),
        ("2027-01-04 23:30", 2, (1, 7), "2027-01-05 07:30"),
        # The nights on which the clocks go forward, and back.
        ("2027-03-27 22:00", 2, (23, 8), "2027-03-28 09:00"),
        ("2027-10-30 22:00", 2, (23, 8), "2027-10-31 09:00"),
        ("2027-03-27 22:00", 4, (5, 8), "2027-03-28 03:00"),
        ("2027-10-30 22:00", 6, (5, 8), "2027-10-31 03:00"),
        ("2027-03-28 00:00", 2, (1, 2), "2027-03-28 03:00"),
    ],
)
def test_the_clock_stops_for_the_night_on_the_wall(start, hours, night, end):
    stops = Night(*map(time, night), LONDON)
    assert deadline(at(start), timedelta(hours=hours), stops) == at(end)


def test_with_no_night_a_day_is_24_real_hours():
    assert deadline(at("2027-03-27 12:00"), timedelta(days=1), None) == at("2027-03-28 13:00")


@pytest.mark.parametrize("zone", ["America/New_York", "Australia/Lord_Howe", "Asia/Kolkata"])
def test_a_turn_has_as_many_waking_minutes_as_a_count_of_them_gives(zone):
    luck, zone, step = Random(zone), ZoneInfo(zone), timedelta(minutes=15)
    changes = [datetime(2027, m, d, tzinfo=UTC) for m, d in ((3, 13), (4, 2), (10, 1), (11, 6))]
    for _ in range(150):
        night = Night(time(luck.choice([0, 4, 21, 23])), time(luck.choice([6, 8, 10])), zone)
        now = start = luck.choice(changes) + luck.randrange(200) * step
        left = allowed = luck.randrange(1, 97) * step
        while left:
            clock = now.astimezone(zone).time()
            late, early = clock >= night.begins, clock < night.ends
            if not ((late or early) if night.begins > night.ends else (late and early)):
                left -= step
            now += step
        assert deadline(start, allowed, night) == now
