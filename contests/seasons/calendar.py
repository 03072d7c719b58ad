"""A league's contests as a calendar to subscribe to."""

from collections.abc import Callable
from datetime import UTC, timedelta

from django.utils import timezone

from contests.models import Stage
from roster.models import League

KEPT_FOR = timedelta(days=60)
MOST_EVENTS = 150
_LENGTH = timedelta(minutes=15)


def calendar_file(league: League, link: Callable[[str], str]) -> bytes:
    from icalendar import Calendar, Event  # noqa: PLC0415 - slow to import, and seldom needed

    calendar = Calendar(prodid="-//Gurgitate!//League calendar//EN", version="2.0")
    calendar.add("x-wr-calname", league.name)
    calendar.add("x-published-ttl", "PT1H")
    contests = league.contests.filter(date__gte=league.today() - KEPT_FOR)
    for contest in contests.order_by("-date", "-pk")[:MOST_EVENTS]:
        event = Event(uid=f"contest-{contest.pk}-{league.slug}@gurgitate", summary=contest.name)
        start = contest.starts_at and contest.starts_at.astimezone(UTC)
        event.add("dtstamp", timezone.now())
        event.add("dtstart", start or contest.date)
        event.add("duration", _LENGTH if start else timedelta(days=1))
        event.add("sequence", contest.revision)
        event.add("status", "CANCELLED" if contest.stage == Stage.VOID else "CONFIRMED")
        event.add("url", url := link(contest.get_absolute_url()))
        event.add("description", f"{contest.food_name}, {contest.minutes} minutes. Watch: {url}")
        calendar.add_component(event)
    return bytes(calendar.to_ical())
