"""A manager's list of claims, while they wait to be settled."""

from django.db.models import QuerySet

from charts.pieces.faults import RuleError
from contests.seasons.models import Season
from contests.seasons.stables.market.window import Window, stable_run_by
from contests.seasons.stables.models import Claim, Stable
from contests.seasons.stables.outlook import Outlook
from contests.seasons.writes import season_write
from roster.models import User

MOST_CLAIMS = 10


def waiting(stable: Stable) -> QuerySet[Claim]:
    return stable.claims.filter(status=Claim.Status.WAITING)


def claim(
    season: Season,
    by: User,
    eater: int,
    release: int,
    *,
    enter: bool = True,
    before: int | None = None,
) -> None:
    """Put a claim last on the manager's list. `before` is the contest that they saw was next."""
    with season_write(season) as stored:
        stable, window = stable_run_by(stored, by), Window(stored)
        if why := window.why_no_claims:
            raise RuleError(why)
        if before not in (None, window.ahead[0].pk):
            raise RuleError(f"No claim was made: the next contest is now {window.ahead[0].name}.")
        outlook = Outlook(stored)
        if eater not in outlook.undrafted():
            raise RuleError("That eater is not free to be claimed.")
        if release not in outlook.owned_by(stable.pk):
            raise RuleError("Choose one of your own eaters to release.")
        if waiting(stable).filter(eater=eater, release=release).update(enter=enter):
            return
        places = list(waiting(stable).values_list("preference", flat=True))
        if len(places) >= MOST_CLAIMS:
            raise RuleError(f"You have {MOST_CLAIMS} claims waiting. Withdraw one first.")
        last = max(places, default=0) + 1
        stable.claims.create(
            by=by, eater_id=eater, release_id=release, enter=enter, preference=last
        )


def withdraw(season: Season, pk: int, by: User) -> None:
    with season_write(season) as stored:
        _own(stored, pk, by).delete()


def put_first(season: Season, pk: int, by: User) -> None:
    """Unlike a step up the list, this does the same however often it is sent."""
    with season_write(season) as stored:
        first = _own(stored, pk, by)
        claims = [first, *waiting(first.stable).exclude(pk=pk)]
        for place, each in enumerate(claims):
            each.preference = place
        Claim.objects.bulk_update(claims, ["preference"])


def _own(season: Season, pk: int, by: User) -> Claim:
    if found := waiting(stable_run_by(season, by)).filter(pk=pk).first():
        return found
    raise RuleError("That claim has been settled or withdrawn, so nothing was changed.")
