"""What a league's big screen should be showing."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from contests.models import Contest, Stage
from contests.seasons.models import Season
from roster.models import League

PODIUM = timedelta(seconds=30)
STANDINGS = timedelta(seconds=30)
_ABANDONED = timedelta(minutes=30)


@dataclass(frozen=True)
class Programme:
    scene: str
    """`contest`, which ends on its podium; `standings`; or `next`."""
    contest: Contest | None
    season: Season | None = None

    @property
    def key(self) -> str:
        """Changes when the screen must. A contest on show keeps itself current, by its stream."""
        if self.scene == "contest" and self.contest:
            return f"{'void' if self.contest.stage == Stage.VOID else 'contest'}-{self.contest.pk}"
        minute = timezone.now().strftime("%H%M")
        return f"{self.scene}-{self.contest and (self.contest.pk, self.contest.revision)}-{minute}"


def programme(league: League, showing: str) -> Programme:
    now = timezone.now()
    contests = league.contests.all()
    lively = Q(touched_at__gt=now - _ABANDONED) | Q(starts_at__gt=now)
    live = list(
        contests.in_play().filter(lively).order_by("-stage", "starts_at", "-touched_at")[:20]
    )
    ended = list(contests.over().filter(ended_at__gt=now - PODIUM - STANDINGS)[:20])
    podiums = [c for c in ended if c.ended_at and c.ended_at > now - PODIUM]
    running = [contest for contest in live if contest.stage == Stage.RUNNING]
    # It stays with the contest that it is showing, even if another starts.
    staying = [c for c in (*running, *podiums) if Programme("contest", c).key == showing]
    if on_show := [*staying, *running, *podiums]:
        return Programme("contest", on_show[0])
    if season := league.seasons.with_progress().filter(fixtures__contest__in=ended[:1]).first():
        return Programme("standings", None, season)
    if live:
        return Programme("contest", live[0])
    return Programme("next", contests.upcoming().first(), league.seasons.current())
