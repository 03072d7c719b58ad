"""Messages that ask people to do something, and go stale once they cannot."""

from collections.abc import Iterable

from django.urls import reverse
from django.utils import timezone

from contests.league.chat.models import Chat, ChatId, Message
from contests.league.chat.post import Deadline, Link, Person, Post, StaleError
from contests.models import Contest, Stage
from contests.seasons.models import Fixture, Season
from contests.seasons.stables.draft import turn_is_open
from contests.seasons.stables.entries import lapsed
from contests.seasons.stables.market.window import Window
from contests.seasons.stables.models import Draft, Stable
from roster.models import Membership


def draft_start(message: Message) -> Post:
    chat, season, start = message.chat, Season.objects.get(pk=message.subject), message.deadline
    if season.draft.phase != Draft.Phase.GATHERING or season.draft.starts_at != start:
        raise StaleError("The draft had started, or its time had changed.")
    news = "has a time" if start else "has no set time now, and starts when a host says"
    return Post(
        f"The draft for {season.name} {news}.",
        Link("Set your queue", _draft_room(chat, season)),
        deadline=Deadline("It starts", start) if start else None,
        people=_managers(chat, season) if start else [],
        facts={"season": season.pk},
    )


def on_the_clock(message: Message) -> Post:
    chat = message.chat
    stable = Stable.objects.select_related("season", "manager__user").get(pk=message.subject)
    is_overdue = message.deadline and message.deadline <= timezone.now()
    if is_overdue or not (stable.manager and turn_is_open(stable.pk, message.detail)):
        raise StaleError("The draft had moved on.")
    return Post(
        f"{_with_manager(stable)} is on the clock in the draft for {stable.season.name}.",
        Link("Sign an eater", _draft_room(chat, stable.season)),
        deadline=Deadline("Time runs out", message.deadline) if message.deadline else None,
        people=_people(chat, [stable.manager]),
        facts={"season": stable.season_id, "stable": stable.name},
    )


def draft_over(message: Message) -> Post:
    chat, season = message.chat, Season.objects.get(pk=message.subject)
    if season.draft.phase != Draft.Phase.DONE or Window(season).locked:
        raise StaleError("A signing had been undone, or the season had begun.")
    return Post(
        f"The draft for {season.name} is over.",
        Link("See the stables, and plan your entries", _draft_room(chat, season)),
        people=_managers(chat, season),
        facts={"season": season.pk},
    )


def entries_closing(message: Message) -> Post:
    """Says who has no entry, and nothing of anybody's entry."""
    chat = message.chat
    fixture = Fixture.objects.select_related("contest", "season").get(pk=message.subject)
    closes_at = fixture.entries_close_at
    if not closes_at or closes_at != message.deadline or closes_at <= timezone.now():
        raise StaleError("The entries had closed, or their time had changed.")
    managed = fixture.season.stables.exclude(manager=None).select_related("manager__user")
    undecided = [stable for stable in managed if not _has_entry(stable, fixture)]
    names = ", ".join(map(_with_manager, undecided))
    # The league's home leads each manager to their own planner, under Your move.
    page = (undecided[0] if len(undecided) == 1 else chat.league).get_absolute_url()
    return Post(
        f"Entries are closing for {_on_its_food(fixture.contest)}.",
        Link("Enter an eater", chat.link(page)),
        [f"Still to choose, or to leave it to autopilot: {names}."] if undecided else [],
        deadline=Deadline("They close", closes_at),
        people=_people(chat, [stable.manager for stable in undecided if stable.manager]),
        facts={"contest": fixture.pk, "season": fixture.season_id},
    )


def picks_open(message: Message) -> Post:
    """Mentions those who have picked too, since even that is secret."""
    chat, contest = message.chat, Contest.objects.get(pk=message.subject)
    if contest.stage != Stage.LOCKED or contest.on_paper_at:
        raise StaleError("The picks had closed.")
    start = contest.starts_at if contest.starts_at and contest.starts_at > timezone.now() else None
    members = chat.league.memberships.select_related("user").order_by("pk")
    return Post(
        f"Picks are open for {_on_its_food(contest)}.",
        Link("Pick a winner", chat.link(f"{contest.get_absolute_url()}#picks")),
        [_field(contest)],
        deadline=Deadline("They close with the first card, which is due", start) if start else None,
        people=[person for person in _people(chat, members) if person.chat_id],
        facts={"contest": contest.pk},
    )


def starting(message: Message) -> Post:
    contest = Contest.objects.get(pk=message.subject)
    if contest.stage != Stage.RUNNING:
        raise StaleError("The contest was over.")
    return Post(
        f"Starting now: {_on_its_food(contest)}.",
        Link("Watch live", message.chat.link(contest.get_absolute_url())),
        [_field(contest)],
        facts={"contest": contest.pk},
    )


def _has_entry(stable: Stable, fixture: Fixture) -> bool:
    return stable.secret_entries.filter(fixture=fixture).exists() and fixture not in lapsed(stable)


def _people(chat: Chat, members: Iterable[Membership]) -> list[Person]:
    given = ChatId.objects.filter(member__league=chat.league_id, service=chat.service)
    ids = dict(given.values_list("member", "value"))
    return [Person(member.user.username, ids.get(member.pk, "")) for member in members]


def _managers(chat: Chat, season: Season) -> list[Person]:
    stables = season.stables.select_related("manager__user")
    return _people(chat, [stable.manager for stable in stables if stable.manager])


def _draft_room(chat: Chat, season: Season) -> str:
    return chat.link(reverse("draft", args=[chat.league.slug, season.pk]))


def _with_manager(stable: Stable) -> str:
    return f"{stable.name} ({stable.manager_name})"


def _on_its_food(contest: Contest) -> str:
    is_named_for_it = contest.food_name in contest.name
    return contest.name if is_named_for_it else f"{contest.name} ({contest.food_name})"


def _field(contest: Contest) -> str:
    return f"At the table: {', '.join(entry.name for entry in contest.field)}."
