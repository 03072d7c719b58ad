from contests.seasons.stables.models import Stable
from roster.access import LeagueRequest


def stable_of(request: LeagueRequest, stables: list[Stable]) -> Stable | None:
    return next((s for s in stables if s.manager and s.manager.user_id == request.user.pk), None)
