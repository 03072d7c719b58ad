"""Making, changing and withdrawing a pick.

Nothing here publishes the contest: a new revision would tell everyone that somebody had picked.
"""

from django.db.models import QuerySet
from django.utils import timezone

from charts.pieces.faults import RuleError
from charts.queries import compiled
from contests.models import Contest, Stage
from contests.revisions import contest_write
from contests.seasons.models import Fixture
from contests.seasons.picks.models import Pick
from contests.seasons.picks.prices import chances_at_lock, pays
from roster.models import User
from roster.writes import membership_of

_NOT_OPEN: dict[str, str] = {
    Stage.SCHEDULED: "Picks open when the field is locked.",
    Stage.RUNNING: "Too late: picks closed with the first card.",
    Stage.FINISHED: "Too late: the contest is over.",
    Stage.VOID: "The contest was voided, and its picks were returned.",
}


def used_elsewhere(fixture: Fixture, user: User) -> dict[int, str]:
    """The eaters that this person backed in the season's other contests, and in which."""
    return dict(_backed(user.pk, fixture.season_id, fixture.pk))


@compiled
def _backed(user: int, season: int, but: int) -> QuerySet[Pick, tuple[int, str]]:
    picks = Pick.objects.standing().filter(user=user, fixture__season=season).exclude(fixture=but)
    return picks.values_list("entry__eater", "fixture__contest__name")


def back(fixture: Fixture, user: User, seat: int) -> None:
    with contest_write(fixture.pk) as contest:
        _check_open(contest, user)
        if not (entry := next((each for each in contest.field if each.seat == seat), None)):
            raise RuleError("That eater is not in this contest.")
        if where := used_elsewhere(fixture, user).get(entry.eater_id):
            raise RuleError(
                f"You backed {entry.name} in {where}. An eater can be backed once a season."
            )
        price = pays(chances_at_lock(contest)[seat])
        Pick.objects.bulk_create(
            [Pick(fixture=fixture, user=user, entry=entry, pays=price, made_at=timezone.now())],
            update_conflicts=True,
            update_fields=["entry", "pays", "made_at"],
            unique_fields=["fixture", "user"],
        )


def withdraw(fixture: Fixture, user: User) -> None:
    with contest_write(fixture.pk) as contest:
        _check_open(contest, user)
        Pick.objects.filter(fixture=fixture, user=user).delete()


def _check_open(contest: Contest, user: User) -> None:
    membership_of(contest.league, user)
    if contest.is_on_paper:
        raise RuleError("Too late: picks closed when play began on paper.")
    if contest.stage != Stage.LOCKED:
        raise RuleError(_NOT_OPEN[contest.stage])
