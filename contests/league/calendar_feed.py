"""A league's contests and drafts as a calendar to subscribe to."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from django.urls import reverse
from django.utils import timezone

from contests.models import Contest, Stage
from contests.seasons.stables.models import Draft
from roster.models import League

KEPT_FOR = timedelta(days=60)
MOST_EVENTS = 120
_LENGTH = timedelta(minutes=15)
_DRAFT_LENGTH = timedelta(hours=1)


def calendar_file(league: League, link: Callable[[str], str]) -> bytes:
    from icalendar import Calendar  # noqa: PLC0415 - slow to import, and seldom needed

    calendar = Calendar(prodid="-//Gurgitate!//League calendar//EN", version="2.0")
    calendar.add("x-wr-calname", league.name)
    calendar.add("x-published-ttl", "PT1H")
    contests = league.contests.filter(date__gte=league.today() - KEPT_FOR, year_only=False)
    shown = contests.order_by("-date", "-pk").only(
        *("name", "date", "starts_at", "started_at", "on_paper_at"),
        *("stage", "source", "reenacts", "revision", "touched_at", "league"),
    )
    events = (_event(c, c.touched_at, link(c.get_absolute_url())) for c in shown[:MOST_EVENTS])
    drafts = Draft.objects.filter(season__league=league, starts_at__gte=timezone.now() - KEPT_FOR)
    starts = (
        _draft_event(draft, link(reverse("draft", args=[league.slug, draft.pk])))
        for draft in drafts.select_related("season").order_by("pk")
    )
    head, end, tail = bytes(calendar.to_ical()).rpartition(b"END:VCALENDAR")
    return b"".join([head, *events, *starts, end, tail])


@lru_cache(maxsize=4096)
def _event(contest: Contest, touched_at: datetime, url: str) -> bytes:
    """Calendar apps ask again every hour, and most contests have not changed."""
    from icalendar import Event  # noqa: PLC0415

    event = Event(uid=f"contest-{contest.pk}-{contest.league_id}@gurgitate", summary=contest.name)
    start = contest.start and contest.start.astimezone(UTC)
    event.add("dtstamp", touched_at)
    event.add("dtstart", start or contest.date)
    event.add("duration", _LENGTH if start else timedelta(days=1))
    event.add("sequence", contest.revision)
    event.add("status", "CANCELLED" if contest.stage == Stage.VOID else "CONFIRMED")
    event.add("url", url)
    event.add("description", f"{contest.source_label or 'Watch it live'}: {url}")
    return bytes(event.to_ical())


def _draft_event(draft: Draft, url: str) -> bytes:
    from icalendar import Event  # noqa: PLC0415

    season = draft.season
    event = Event(uid=f"draft-{season.pk}-{season.league_id}@gurgitate", summary=f"{season} draft")
    event.add("dtstamp", season.made_at)
    event.add("dtstart", draft.starts_at)
    event.add("duration", _DRAFT_LENGTH)
    event.add("sequence", draft.turn)
    event.add("url", url)
    event.add("description", f"Sign your eaters, or leave a queue: {url}")
    return bytes(event.to_ical())
