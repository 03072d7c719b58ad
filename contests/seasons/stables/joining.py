"""Every member gets a stable, unless they sit the season out or there is no seat for one."""

from collections import Counter
from itertools import chain, count

from django.db.models import Max, QuerySet

from charts.names import fold
from charts.pieces.faults import RuleError
from contests.models import Stage
from contests.seasons.models import Season
from contests.seasons.stables.board import Board, fill_pool
from contests.seasons.stables.carrying_over import enter_season, season_before
from contests.seasons.stables.draft_log import Did, log_draft
from contests.seasons.stables.handing_over import hand_over, set_manager
from contests.seasons.stables.models import Colour, Draft, LeagueStable, Signing, Stable
from contests.seasons.writes import season_write
from roster.log import log
from roster.models import Membership, User
from roster.writes import membership_of

NO_CONTEST_LEFT = "No contest is left for a new stable to enter."

# Not the manager's own name, which would outlast a renamed or deleted account.
_NAMES = (
    "Clean Plates",
    "Big Spoons",
    "Loose Belts",
    "Hollow Legs",
    "Napkin Club",
    "Side Orders",
    "Doggy Bags",
    "Early Sitting",
    "Full House",
    "Pickle Jar",
    "Long Lunch",
    "Tall Stacks",
)


def no_seat(season: Season) -> str:
    return f"Each stable needs a seat in every contest, and all {season.field_size} are taken."


def carry_absences_over(season: Season) -> None:
    """Whoever sat out the last season is not given a stable in this one unless they ask."""
    if before := season_before(season):
        season.draft.sitting_out.set(before.draft.sitting_out.exclude(stables__season=season))


def waiting_for_stables(season: Season) -> QuerySet[Membership]:
    """Those who have been in the league longest come first."""
    members = season.league.memberships.exclude(stables__season=season)
    return members.exclude(pk__in=season.draft.sitting_out.all()).order_by("pk")


def give_stables(season: Season) -> None:
    """Until the draft is over, give a stable to each member who waits for one and can have it."""
    if season.league.archived or Draft.objects.get(season=season).phase == Draft.Phase.DONE:
        return
    waiting = waiting_for_stables(season)
    if [_give(season, member) for member in waiting if not why_none(season, member)]:
        fill_pool(season)


def ask_for_stable(season: Season, user: User) -> Stable:
    """For a member who sat out, or came after the draft. Autopilot then makes their signings."""
    with season_write(season) as stored:
        member = membership_of(season.league, user)
        if mine := stored.stables.filter(manager=member).first():
            return mine
        if why := why_none(stored, member):
            raise RuleError(why)
        stable = _give(stored, member)
        fill_pool(stored)
        if stored.draft.phase == Draft.Phase.DONE and not stable.signings.exists():
            _sign_late(stable, user)
        return stable


def _sign_late(stable: Stable, user: User) -> None:
    board = Board(stable.season)
    if len(board.free()) < board.draft.eaters_each:
        raise RuleError("Too few eaters are free to make another stable this season.")
    for _ in range(board.draft.eaters_each):
        board.sign(stable, None, Signing.How.AUTOPILOT)
    board.draft.save()
    log_draft(stable.season, user, Did.STARTED_LATE, stable.name)


def why_none(season: Season, member: Membership) -> str:
    """Why a member who has no stable cannot have one, if they cannot."""
    if not season.under_way:
        return "The season is over."
    if _has_room(season, member) or _vacant(season, member):
        return ""
    if ran := season.stables.filter(ever_run_by=member.user_id).first():
        return f"You have run {ran.name}, so can run no other this season."
    if season.stables.count() >= season.field_size:
        return no_seat(season)
    return NO_CONTEST_LEFT


def _has_room(season: Season, member: Membership) -> bool:
    return (
        season.stables.count() < season.field_size
        and season.fixtures.regular().filter(contest__stage=Stage.SCHEDULED).exists()
        and not season.stables.filter(ever_run_by=member.user_id).exists()
    )


def _vacant(season: Season, member: Membership) -> Stable | None:
    """A stable on autopilot that they may take: the one that they have run, if there is one."""
    ran = season.stables.filter(ever_run_by=member.user_id)
    return (ran or season.stables.all()).filter(manager=None).last()


def _give(season: Season, member: Membership) -> Stable:
    """A stable of their own if there is a seat, or else one from autopilot."""
    if not _has_room(season, member) and (vacant := _vacant(season, member)):
        hand_over(vacant, member)
        log(season.league, member.user, "took over", vacant.name, season_id=season.pk)
        return vacant
    lasting = league_stable_for(season, "", member)
    in_season = {fold(name) for name in season.stables.values_list("name", flat=True)}
    if not lasting.name or fold(lasting.name) in in_season:
        lasting.name = _spare_name(season)
        lasting.save()
    stable = enter_season(season, lasting)
    stable.order = season.stables.aggregate(last=Max("order"))["last"] + 1
    stable.save()
    season.draft.sitting_out.remove(member)
    return stable


def _spare_name(season: Season) -> str:
    lasting = season.league.stables.values_list("name", flat=True)
    entered = Stable.objects.filter(season__league=season.league).values_list("name", flat=True)
    taken = {fold(name) for name in lasting.union(entered.order_by())}
    names = chain(_NAMES, (f"Table {number}" for number in count(1)))
    return next(name for name in names if fold(name) not in taken)


def league_stable_for(season: Season, name: str, manager: Membership | None) -> LeagueStable:
    """The manager's own stable, or else one of this name that is lying idle, or else a new one."""
    lasting = list(season.league.stables.all())
    entered = {stable.league_stable_id: stable for stable in season.stables.all()}
    if manager:
        runs = {pk for pk, stable in entered.items() if stable.manager_id == manager.pk}
        owns = {each.pk for each in lasting if each.manager_id == manager.pk} - entered.keys()
        if own := next((each for each in lasting if each.pk in (runs or owns)), None):
            return own
    for each in lasting:
        if fold(each.name) == fold(name) and not each.manager_id and each.pk not in entered:
            return set_manager(each, manager)
    uses = Counter(each.colour for each in lasting)
    colour = min(Colour.values, key=uses.__getitem__)
    return set_manager(LeagueStable(league=season.league, colour=colour), manager)
