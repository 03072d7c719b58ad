"""What a league's big screen should be showing."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from contests.models import Contest, Draw, Stage
from contests.seasons.models import Season
from roster.models import League

PODIUM = timedelta(seconds=30)
STANDINGS = timedelta(seconds=30)
# Shorter than the podium, so that a contest played to its end in one click is still seen.
_PAUSED = timedelta(seconds=20)
_NOTICE = timedelta(seconds=8)
"""How long a result or a void keeps the screen from another contest that is playing."""
_ABANDONED = timedelta(minutes=30)


@dataclass(frozen=True)
class Showing:
    scene: str
    """`contest`, which ends on its podium; `standings`; or `next`."""
    contest: Contest | None
    season: Season | None = None
    latest: Contest | None = None
    """Between contests, the last one that finished and is not void."""

    @property
    def key(self) -> str:
        """Changes when the screen must. A contest on show keeps itself current, by its stream."""
        if self.scene == "contest" and self.contest:
            return f"{'void' if self.contest.stage == Stage.VOID else 'contest'}-{self.contest.pk}"
        shown = [f"{each.pk}.{each.revision}" for each in (self.contest, self.latest) if each]
        return "-".join([self.scene, *shown, timezone.now().strftime("%H%M")])


def now_showing(league: League, showing: str) -> Showing:
    """`showing` is the key of what the screen has on it now."""
    now = timezone.now()
    contests = league.contests.all()
    ended = list(contests.over().filter(ended_at__gt=now - PODIUM - STANDINGS)[:20])
    moving = _running(league, since=now - _PAUSED)
    podiums = [c for c in ended if c.ended_at and c.ended_at > now - PODIUM]
    # It stays with a contest that is moving, even if another starts.
    held = [*moving, *(c for c in podiums if not _gives_way(c, now, to_play=bool(moving)))]
    staying = [c for c in held if showing in {f"contest-{c.pk}", f"void-{c.pk}"}]
    if on_show := [*staying, *moving, *podiums]:
        return Showing("contest", on_show[0])
    if season := league.seasons.filter(fixtures__contest__in=ended[:1]).first():
        return Showing("standings", None, season, _latest(league))
    if paused := _running(league, since=now - _ABANDONED):
        return Showing("contest", paused[0])
    if ready := _ready(league, now):
        return Showing("contest", ready)
    upcoming, latest = contests.upcoming().first(), _latest(league)
    return Showing("next", upcoming, league.seasons.current(), latest)


def _gives_way(contest: Contest, now: datetime, *, to_play: bool) -> bool:
    return (to_play or contest.stage == Stage.VOID) and contest.touched_at < now - _NOTICE


def _running(league: League, since: datetime) -> list[Contest]:
    """On autoplay, or with a card drawn since then. Another's result can touch a paused contest,
    so `touched_at` would not do."""
    last = Draw.objects.filter(contest=OuterRef("pk"), number=OuterRef("draw_count"))
    running = league.contests.filter(stage=Stage.RUNNING).alias(
        drawn_at=Coalesce(Subquery(last.values("at")), "started_at")
    )
    return list(running.filter(Q(drawn_at__gt=since) | ~Q(pace="")).order_by("-drawn_at")[:20])


def _ready(league: League, now: datetime) -> Contest | None:
    lively = Q(touched_at__gt=now - _ABANDONED) | Q(starts_at__gt=now)
    ready = league.contests.filter(lively, stage=Stage.LOCKED)
    return ready.order_by("starts_at", "-touched_at").first()


def _latest(league: League) -> Contest | None:
    return league.contests.over().filter(stage=Stage.FINISHED).first()
