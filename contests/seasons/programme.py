"""What a league's big screen should be showing."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from contests.models import Contest, Stage
from contests.seasons.models import Season
from roster.models import League

PODIUM = timedelta(seconds=30)
STANDINGS = timedelta(seconds=30)
# Shorter than the podium, so that a contest played to its end in one click is still seen.
_PAUSED = timedelta(seconds=20)
_ABANDONED = timedelta(minutes=30)


@dataclass(frozen=True)
class Programme:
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


def programme(league: League, showing: str) -> Programme:
    """`showing` is the key of what the screen has on it now."""
    now = timezone.now()
    contests = league.contests.all()
    lively = Q(touched_at__gt=now - _ABANDONED) | Q(starts_at__gt=now)
    live = list(
        contests.in_play().filter(lively).order_by("-stage", "starts_at", "-touched_at")[:20]
    )
    ended = list(contests.over().filter(ended_at__gt=now - PODIUM - STANDINGS)[:20])
    running = [contest for contest in live if contest.stage == Stage.RUNNING]
    running.sort(key=lambda contest: contest.touched_at, reverse=True)
    moving = [contest for contest in running if _is_moving(contest, now)]
    podiums = [c for c in ended if c.ended_at and c.ended_at > now - PODIUM]
    # It stays with a contest that is moving or on its podium, even if another starts.
    staying = [c for c in (*moving, *podiums) if showing in {f"contest-{c.pk}", f"void-{c.pk}"}]
    if on_show := [*staying, *moving, *podiums]:
        return Programme("contest", on_show[0])
    if season := league.seasons.with_progress().filter(fixtures__contest__in=ended[:1]).first():
        return Programme("standings", None, season, _latest(league))
    if waiting := running or live:
        return Programme("contest", waiting[0])
    upcoming, latest = contests.upcoming().first(), _latest(league)
    return Programme("next", upcoming, league.seasons.current(), latest)


def _is_moving(contest: Contest, now: datetime) -> bool:
    return bool(contest.pace) or contest.touched_at > now - _PAUSED


def _latest(league: League) -> Contest | None:
    return league.contests.over().filter(stage=Stage.FINISHED).first()
