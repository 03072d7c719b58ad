from django.db.models import QuerySet
from django.http import Http404

from charts.queries import compiled, one_or_404
from contests.models import Contest
from roster.access import Can, LeagueRequest, enter, require


def open_contest(request: LeagueRequest, pk: int, to: Can = Can.WATCH) -> Contest:
    contest = one_or_404(_contests(pk))
    enter(request, contest.league)
    require(request, to)
    return contest


def open_contest_with_sheet(request: LeagueRequest, pk: int) -> Contest:
    """A typed result has a sheet, though it has no draws or record."""
    contest = open_contest(request, pk)
    if not (contest.is_locked or contest.is_typed):
        raise Http404
    return contest


def open_locked_contest(request: LeagueRequest, pk: int) -> Contest:
    """Before its lock a contest has no sheet, draws or record."""
    contest = open_contest(request, pk)
    if not contest.is_locked:
        raise Http404
    return contest


@compiled
def _contests(pk: int) -> QuerySet[Contest]:
    return Contest.objects.select_related("league__box").filter(pk=pk)
