"""Getting a stable, choosing its keepers, and signing in the draft."""

from collections.abc import Collection, Iterator
from typing import Any

from django.db.models import Min, OuterRef, QuerySet, Subquery

from charts.models import Change
from charts.queries import compiled
from contests.league.your_move.reminder import Deadline, Need, Reminder
from contests.league.your_move.seasons import SeasonForUser
from contests.seasons.stables.joining import NO_CONTEST_LEFT, no_seat
from contests.seasons.stables.models import Draft, Stable
from roster.leagues.founding import DEMO
from roster.leagues.invites import ACCEPTED
from roster.models import Role, User


def draft_reminders(user: User, seasons: list[SeasonForUser]) -> Iterator[Reminder]:
    with_stables = [each for each in seasons if each.season.has_stables]
    gathering = [each for each in with_stables if each.season.draft.phase == Draft.Phase.GATHERING]
    # A site's owner is made the demo's host, and has not asked to play in it.
    without = [each for each in with_stables if not each.mine and each.league.slug != DEMO]
    yield from _without_stable(user, without)
    keepers = list(_keepers(gathering))
    yield from keepers
    for each in with_stables:
        draft, is_host = each.season.draft, user.roles[each.league.pk] == Role.HOST
        if draft.phase == Draft.Phase.GATHERING:
            is_asked_in = any(reminder.url == each.url("draft") for reminder in keepers)
            yield from (r for r in _start(each, is_host=is_host) if r.is_move or not is_asked_in)
        elif draft.phase == Draft.Phase.SIGNING:
            yield from _turn(each, is_host=is_host)


def _draft_starts(each: SeasonForUser) -> Deadline | None:
    draft = each.season.draft
    return Deadline.of("The draft starts", None if draft.up_id else draft.due_at)


def _without_stable(user: User, without: list[SeasonForUser]) -> Iterator[Reminder]:
    """Offer a stable to someone who has not declined one, or tell them that there is no seat."""
    joined_at = dict(_not_declined([each.season.pk for each in without], user.pk))
    for each in (each for each in without if each.season.pk in joined_at):
        season, room, came = each.season, each.url("draft"), joined_at[each.season.pk]
        vacant = next((stable for stable in each.stables if not stable.manager_id), None)
        is_full = len(each.stables) >= season.field_size
        if not is_full and each.open_dates:
            text = f"{season.name} has a stable waiting for you."
            yield Reminder(each.league, text, "Take it", room, _draft_starts(each))
        elif vacant:
            text, url = f"{vacant.name} is on autopilot.", vacant.get_absolute_url()
            yield Reminder(each.league, text, "Take a look", url, need=Need.NONE)
        elif not each.is_drafted or each.is_news(came or season.made_at):
            why = no_seat(season) if is_full else NO_CONTEST_LEFT
            text = f"You have no stable in {season.name}. {why}"
            yield Reminder(each.league, text, "See the draft", room, need=Need.NONE)


@compiled
def _not_declined(seasons: Collection[int], user: int) -> QuerySet[Draft, tuple[int, Any]]:
    """Each with the time at which this person came into its league, if they were invited."""
    joined = Change.objects.filter(box=OuterRef("season__league__box"), by=user, action=ACCEPTED)
    drafts = Draft.objects.filter(pk__in=seasons).exclude(sitting_out__user=user)
    return drafts.values_list("pk", Subquery(joined.order_by("-pk").values("at")[:1]))


def _keepers(gathering: list[SeasonForUser]) -> Iterator[Reminder]:
    undecided = [
        (each, each.mine)
        for each in gathering
        if each.mine
        and (most := each.season.draft.keeps)
        and (each.mine.keepers is None or len(each.mine.keepers) > most)
    ]
    if not undecided:
        return
    lasting = Stable.objects.filter(league_stable__in=[s.league_stable_id for _, s in undecided])
    first_season = dict(lasting.order_by().values_list("league_stable").annotate(Min("season")))
    for each, mine in undecided:
        if first_season[mine.league_stable_id] < each.season.pk:
            fewer = f"now keep only {each.season.draft.keeps}" if mine.keepers else ""
            text = f"{mine.name} can {fewer or 'keep eaters'} from last season."
            yield Reminder(each.league, text, "Choose", each.url("draft"), _draft_starts(each))


def _start(each: SeasonForUser, *, is_host: bool) -> Iterator[Reminder]:
    room, starts = each.url("draft"), _draft_starts(each)
    if not starts and is_host and each.stables:
        yield Reminder(each.league, "The draft starts when you say.", "Go to the draft", room)
    elif each.mine:
        text = f"You run {each.mine.name} in {each.season.name}, and its draft is coming up."
        yield Reminder(each.league, text, "Set your queue", room, starts, Need.NONE)


def _turn(each: SeasonForUser, *, is_host: bool) -> Iterator[Reminder]:
    draft, room = each.season.draft, each.url("draft")
    up = next((stable for stable in each.stables if stable.pk == draft.up_id), None)
    if draft.is_paused:
        need = Need.NOW if is_host else Need.NONE
        yield Reminder(each.league, "The draft is paused.", "Go to the draft", room, need=need)
    elif up and up == each.mine:
        ends = Deadline.of("Your turn ends", draft.due_at)
        need = Need.SOON if ends else Need.NOW
        yield Reminder(each.league, "You are up in the draft!", "Sign an eater", room, ends, need)
    elif up:
        text = f"{up.name} is up in the draft."
        if each.mine:  # Someone who has only just joined has not been told of their stable.
            text += f" You run {each.mine.name}."
        yield Reminder(each.league, text, "Go to the draft", room, need=Need.NONE)
