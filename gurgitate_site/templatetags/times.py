"""Moments on a page. They are written in the league's zone, so that everyone can be sent the same
bytes, and static/js/times.js rewrites them in the viewer's."""

from datetime import UTC, date, datetime, tzinfo
from functools import lru_cache

from django.template import Library
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html

from contests.models import Contest

register = Library()

_STYLES = {
    "full": "D j M Y, g:i a T",
    "short": "D j M, g:i a T",
    "clock": "g:i a T",
    "date": "j M Y",
    "day": "j M",
}


@register.filter
def moment(at: datetime | date | None, style: str = "full") -> str:
    """A day with no time is the same day for everyone."""
    if not isinstance(at, datetime):
        return date_format(at, _STYLES["day" if style == "day" else "date"]) if at else ""
    return _tag(at.replace(microsecond=0).astimezone(UTC), timezone.get_current_timezone(), style)


@lru_cache(maxsize=2048)
def _tag(at: datetime, zone: tzinfo, style: str) -> str:
    at = at.astimezone(zone)
    place = str(zone).rpartition("/")[2].replace("_", " ")
    return format_html(
        '<time datetime="{}" data-style="{}" title="In {}: {}">{}</time>',
        at.isoformat(timespec="seconds"),
        style,
        place,
        date_format(at, _STYLES["short"]),
        date_format(at, _STYLES[style]),
    )


@register.filter
def when(contest: Contest, style: str = "full") -> str:
    return contest.date_text if contest.year_only else moment(contest.start or contest.date, style)


@register.filter
def countdown(at: datetime | None) -> str:
    """The time left, which static/js/countdown.js fills in. It is empty once the time has come."""
    tag = '<span role="timer" data-until="{}"></span>'
    return format_html(tag, round(at.timestamp())) if at else ""
