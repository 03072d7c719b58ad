"""The demo's invented managers. They do what members do, and nobody can sign in as them."""

from contextlib import suppress

from charts.pieces.faults import RuleError
from contests.luck import LUCK
from contests.models import Contest
from contests.seasons.models import Season
from contests.seasons.picks.backing import back
from contests.seasons.stables.condition import conditions
from contests.seasons.stables.market import claiming, trades
from contests.seasons.stables.outlook import Outlook
from contests.seasons.stables.strategy import value
from roster.models import League, Role, User

_NAMES = ("Marge (demo)", "Dev (demo)", "Lupe (demo)")


def join(league: League) -> list[User]:
    """A demo that is made again, after being deleted, has the same managers."""
    users = [
        User.objects.filter(username=name, is_active=False).first()
        or User.objects.create_user(name, is_active=False)
        for name in _NAMES
    ]
    for user in users:
        league.memberships.create(user=user, role=Role.MEMBER)
    return users


def leave(league: League) -> None:
    """Leave their stables for real members to take over. Past seasons keep their names."""
    league.memberships.filter(user__username__in=_NAMES).delete()


def back_winners(contest: Contest) -> None:
    managers = contest.league.memberships.filter(user__username__in=_NAMES).select_related("user")
    for member in managers.order_by("pk"):
        with suppress(RuleError):  # They may have backed that eater already this season.
            back(contest.fixture, member.user, LUCK.randrange(len(contest.field)))


def work_the_market(season: Season) -> None:
    """Two managers swap an eater, and the third claims the best free one for their worst."""
    outlook, starts = Outlook(season, conditions(season)), season.draft.starts_each
    managed = season.stables.filter(manager__user__username__in=_NAMES)
    (one, giver), (other, taker), (third, claimer) = (
        (stable, stable.manager.user) for stable in managed if stable.manager
    )

    def best_first(eaters: list[int]) -> list[int]:
        return sorted(eaters, key=lambda pk: -value(outlook.worths, pk, starts))

    gives, gets = (best_first(outlook.owned_by(stable.pk))[1:2] for stable in (one, other))
    trades.accept(season, trades.propose(season, giver, other.pk, gives, gets).pk, taker)
    worst = best_first(outlook.owned_by(third.pk))[-1]
    claiming.claim(season, claimer, best_first(outlook.undrafted())[0], worst)
