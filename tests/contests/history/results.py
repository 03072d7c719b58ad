"""Finished contests with totals of the test's choosing."""

from django.utils import timezone

from contests.engine.line import Status
from contests.engine.places import rank
from contests.models import Contest, Stage
from tests import cast


def eaters(league):
    """Those whom `played` seats, in order."""
    return list(league.eaters.rated_for(cast.food(league)).order_by("key")[:4])


def played(league, *totals, disqualified=(), eat_off_winner=None, **frozen):
    """A hot dog contest in which each seat ate so many whole units."""
    contest = cast.locked(league, size=len(totals))
    placed = [seat for seat in range(len(totals)) if seat not in disqualified]
    scores = [(totals[seat], seat == eat_off_winner) for seat in placed]
    places = dict(zip(placed, rank(scores), strict=True))
    for seat, total in enumerate(totals):
        status = Status.DISQUALIFIED if seat in disqualified else Status.FINISHED
        entry = contest.entries.filter(seat=seat)
        entry.update(total=total * 100, place=places.get(seat), status=status)
    ended = {"stage": Stage.FINISHED, "ended_at": timezone.now()}
    Contest.objects.filter(pk=contest.pk).update(**ended, **frozen)
    return contest
