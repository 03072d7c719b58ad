"""Messages about results. Whatever would give one away goes in the spoiler."""

from dataclasses import replace
from functools import partial

from django.contrib.humanize.templatetags.humanize import ordinal
from django.urls import reverse

from contests.commentary.words import counted, listed
from contests.engine.setup import LARGEST_FIELD
from contests.league.chat.models import Chat, Message
from contests.league.chat.post import Link, Picture, Post, StaleError
from contests.league.outcome import Move, outcome
from contests.models import Contest, Entry, Stage
from contests.poster.drawing import contest_poster
from contests.seasons.models import Season, fixture_of
from contests.seasons.stables.table import stable_standings
from contests.seasons.standings import Standing, standings
from roster.models import Visibility

_TOP_EATERS = 5


def result(message: Message) -> Post:
    chat, contest = message.chat, _finished(message)
    fixture = fixture_of(contest)
    found = outcome(contest, fixture)
    entries = [entry for entry, _ in found.eaters]
    spoiler = [_placing(entry, contest.unit) for entry in entries[:LARGEST_FIELD]]
    if rest := entries[LARGEST_FIELD:]:
        spoiler.append(f"And {len(rest)} more.")
    if fixture and fixture.season.closed_at == contest.ended_at:
        spoiler += _champions(fixture.season)
    return Post(
        f"{contest.name} is over.",
        _replay_link(chat, contest),
        spoiler=spoiler + _table("Stables", found.stables),
        picture=_picture(chat, contest),
        facts={
            "contest": contest.pk,
            "results": [
                {"place": e.place, "eater": e.name, "total": e.total_text, "status": e.status}
                for e in entries
            ],
            "stables": [_stable_facts(move.row) for move in found.stables],
        },
    )


def correction(message: Message) -> Post:
    """The whole result again. The reason may name the winner, so it is hidden too."""
    post, contest = result(message), _finished(message)
    reason = contest.corrections.get(pk=message.detail).reason
    return replace(
        post,
        headline=f"The result of {contest.name} has been corrected.",
        spoiler=[f"Reason: {reason}", *post.spoiler],
        picture=None,
    )


def void(message: Message) -> Post:
    contest = Contest.objects.select_related("league").get(pk=message.subject)
    fixture = fixture_of(contest)
    stables = _stables_now(fixture.season) if fixture else []
    return Post(
        f"{contest.name} has been voided, and counts for nothing.",
        Link("See why", message.chat.link(contest.get_absolute_url())),
        spoiler=[f"Reason: {contest.void_reason}", *_table("Stables", stables)],
        facts={"contest": contest.pk, "stables": [_stable_facts(move.row) for move in stables]},
    )


def simulation(message: Message) -> Post:
    season = Season.objects.select_related("league").get(fixtures=message.subject)
    stables = _stables_now(season)
    eaters = [Move(row, "") for row in standings(season).rows[:_TOP_EATERS] if row.results]
    state = "goes on" if season.under_way else "is over"
    return Post(
        f"A simulation played {counted(message.detail, 'contest')}. {season.name} {state}.",
        Link("See the standings", message.chat.link(season.get_absolute_url())),
        spoiler=[*_champions(season), *_table("Eaters", eaters), *_table("Stables", stables)],
        facts={"season": season.pk, "stables": [_stable_facts(move.row) for move in stables]},
    )


def _finished(message: Message) -> Contest:
    contest = Contest.objects.select_related("league").get(pk=message.subject)
    if contest.stage != Stage.FINISHED:
        raise StaleError("The contest had been voided.")
    return contest


def _replay_link(chat: Chat, contest: Contest) -> Link:
    if contest.is_typed:
        return Link("See the result", chat.link(contest.get_absolute_url()))
    return Link("Watch the replay", chat.link(reverse("replay", args=[contest.pk])))


def _picture(chat: Chat, contest: Contest) -> Picture:
    is_closed = chat.league.visibility == Visibility.MEMBERS
    url = "" if is_closed else chat.link(reverse("contest-preview", args=[contest.pk]))
    return Picture(url, partial(contest_poster, contest))


def _placing(entry: Entry, unit: str) -> str:
    who = f"{entry.name} ({entry.stable})" if entry.stable else entry.name
    if entry.place is None:
        return f"Disqualified: {who}"
    total = f", {entry.total_text} {unit}" if entry.total_text else ""
    return f"{ordinal(entry.place)}: {who}{total}"


def _champions(season: Season) -> list[str]:
    names = [str(champion) for champion in season.champions.all()]
    return [f"Champion of {season.name}: {listed(names)}"] if names else []


def _stables_now(season: Season) -> list[Move]:
    table = stable_standings(season) if season.has_stables else None
    return [Move(row, "") for row in table.rows] if table and table.rounds else []


def _table(title: str, moves: list[Move]) -> list[str]:
    rows = [
        f"{ordinal(row.place)}: {row.name}, {row.points_text}{earned and f' (+{earned})'}"
        for row, earned in moves
    ]
    return ["", f"{title}, by points", *rows] if rows else []


def _stable_facts(row: Standing) -> dict[str, object]:
    return {"place": row.place, "stable": row.name, "points": row.points_text}
