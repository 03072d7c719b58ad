"""What hosts and the site do to a draft. Everyone sees it, in the room and by the standings."""

from collections.abc import Iterable
from enum import StrEnum

from django.db.models import QuerySet

from charts.models import Change
from charts.queries import compiled
from contests.seasons.models import Season
from roster.log import log
from roster.models import User

_LINES = 5


class Did(StrEnum):
    SIGNED = "signed"
    HAD_SIGNED = "had an eater signed for"
    FINISHED = "had autopilot finish"
    PAUSED = "paused"
    RESUMED = "resumed"
    UNDID = "undid the signing of"
    TIMED = "changed the timing of"
    EXTENDED = "was down, so gave more time to"
    HURRIED = "had a contest waiting, so set a clock on"
    PUT_OFF = "waited for the draft, and put off"
    REMOVED = "removed the stable"
    STARTED_LATE = "started the stable"


def log_draft(
    season: Season,
    by: User | None,
    did: Did,
    subject: str = "the draft",
    edits: Iterable[Iterable[str]] = (),
) -> None:
    log(season.league, by, did, subject, edits, season.pk)


@compiled
def latest_lines(box: int, season: int) -> QuerySet[Change]:
    """The newest come first."""
    lines = Change.objects.filter(box=box, kind=Change.Kind.SEASON, subject_id=season)
    return lines.filter(action__in=Did).select_related("by").order_by("-pk")[:_LINES]
