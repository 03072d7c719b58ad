"""Getting a stable, choosing its keepers, and signing in the draft."""

from collections.abc import Iterator

from django.db.models import Min

from contests.league.your_move.reminder import Deadline, Need, Reminder
from contests.league.your_move.seasons import SeasonForUser
from contests.seasons.stables.models import Draft, Stable
from roster.models import Role, User


def draft_reminders(user: User, seasons: list[SeasonForUser]) -> Iterator[Reminder]:
    with_stables = [each for each in seasons if each.season.has_stables]
    gathering = [each for each in with_stables if each.season.draft.phase == Draft.Phase.GATHERING]
    yield from _naming(user, [each for each in gathering if not each.mine])
    yield from _keepers(gathering)
    for each in with_stables:
        draft, is_host = each.season.draft, user.roles[each.league.pk] == Role.HOST
        if draft.phase == Draft.Phase.GATHERING:
            yield from _start(each, is_host=is_host)
        elif draft.phase == Draft.Phase.SIGNING:
            yield from _turn(each, is_host=is_host)
        elif not each.mine:
            for vacant in [stable for stable in each.stables if not stable.manager_id][:1]:
                text, url = f"{vacant.name} is on autopilot.", vacant.get_absolute_url()
                yield Reminder(each.league, text, "Take a look", url, need=Need.NONE)


def _draft_starts(each: SeasonForUser) -> Deadline | None:
    return Deadline.of("The draft starts", each.season.draft.due_at)


def _naming(user: User, without: list[SeasonForUser]) -> Iterator[Reminder]:
    roomy = {each.season.pk: each for each in without if len(each.stables) < each.season.field_size}
    if not roomy:
        return
    drafts = Draft.objects.filter(pk__in=roomy).exclude(sitting_out__user=user)
    for pk in drafts.values_list("pk", flat=True):
        each = roomy[pk]
        text = f"{each.season.name} has a stable waiting for you."
        yield Reminder(
            each.league, text, "Name your stable", each.url("draft"), _draft_starts(each)
        )


def _keepers(gathering: list[SeasonForUser]) -> Iterator[Reminder]:
    undecided = [
        (each, each.mine)
        for each in gathering
        if each.mine and each.season.draft.keeps and each.mine.keepers is None
    ]
    if not undecided:
        return
    lasting = Stable.objects.filter(league_stable__in=[s.league_stable_id for _, s in undecided])
    first_season = dict(lasting.order_by().values_list("league_stable").annotate(Min("season")))
    for each, mine in undecided:
        if first_season[mine.league_stable_id] < each.season.pk:
            text = f"{mine.name} can keep eaters from last season."
            yield Reminder(each.league, text, "Choose", each.url("draft"), _draft_starts(each))


def _start(each: SeasonForUser, *, is_host: bool) -> Iterator[Reminder]:
    room, starts = each.url("draft"), _draft_starts(each)
    if starts and each.mine:
        text = f"{each.season.name} has its draft coming up."
        yield Reminder(each.league, text, "Set your queue", room, starts, Need.NONE)
    elif not starts and is_host and each.stables:
        yield Reminder(each.league, "The draft starts when you say.", "Go to the draft", room)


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
        yield Reminder(each.league, text, "Go to the draft", room, need=Need.NONE)
