"""Remarks on who the eaters are and what they have done, each made as that eater takes a turn."""

from collections import Counter
from collections.abc import Iterable, Iterator
from zlib import crc32

from charts.names import nickname, without_nickname
from contests.commentary.board import Leaderboard
from contests.commentary.briefing import Briefing, Profile
from contests.commentary.dealing import own_note
from contests.commentary.remark import Remark, Remarks
from contests.commentary.words import counted, listed, nth, sentence, spelled
from contests.engine.game import Game
from contests.engine.line import Line

WINS_RUNNING, PODIUMS_RUNNING = 2, 3
"""The shortest streaks that are worth a word."""

_NEWS = (
    *("retiring", "defends_title", "defends", "traded", "win_streak", "champion", "claimed"),
    *("podium_streak", "won_last", "debut", "managed", "last_start", "last_time", "winless"),
    *("signed", "nickname", "hometown"),
)
"""The most notable first."""
_TWICE = {"retiring", "defends_title", "defends", "traded", "win_streak", "managed"}
"""Any other is said of one eater in a contest."""


class Notes:
    """For each minute, one piece of an eater's history and one of an eater's character."""

    def __init__(self, game: Game, briefing: Briefing, salt: str) -> None:
        lines = sorted(game.lines, key=lambda line: crc32(f"{line.name}{salt}".encode()))
        people = [(line, briefing.profile(line.seat)) for line in lines]
        news = [remark for each in people for remark in _history(*each, briefing)]
        self._queues = (
            [remark for each in people for remark in _character(*each)],
            list(_varied(sorted(news, key=lambda remark: _NEWS.index(remark.kind)))),
        )

    def about(self, line: Line, minute: int) -> list[Remark]:
        due = (queue[minute - 1] for queue in self._queues if minute <= len(queue))
        return [remark for remark in due if remark.facts["who"] is line]


def _varied(news: Iterable[Remark]) -> Iterator[Remark]:
    """Without a third remark on one eater, or too many of one kind."""
    told: Counter[object] = Counter()
    for remark in news:
        kind, who = remark.kind, remark.facts["who"]
        if told[who] < 2 and told[kind] < 1 + (kind in _TWICE):
            told.update((who, kind))
            yield remark


def _character(who: Line, profile: Profile) -> Remarks:
    if note := own_note(who.name, profile):
        yield Remark("own_note", note, who=who)
    elif note is not None and profile.character.strip():
        yield Remark("character", who=who, character=sentence(profile.character))


def _history(who: Line, profile: Profile, briefing: Briefing) -> Remarks:
    yield from _form(who, profile)
    if profile.defends:
        yield Remark("defends_title" if briefing.title else "defends", who=who)
    if profile.champion_of and not (profile.defends and briefing.title):
        yield Remark("champion", who=who, season=profile.champion_of)
    if profile.traded_from:
        price = listed([without_nickname(name) for name in profile.traded_for])
        yield Remark("traded", who=who, seller=profile.traded_from, price=price)
    if profile.claimed_for:
        yield Remark("claimed", who=who, released=without_nickname(profile.claimed_for))
    plain = {
        "retiring": profile.is_retired,
        "debut": _is_newcomer(profile, briefing),
        "last_start": profile.is_last_start,
        "managed": profile.stable and profile.manager,
        "signed": profile.stable and briefing.season and not profile.manager,
        "nickname": nickname(who.name),
        "hometown": profile.town.partition(",")[0].strip(),
    }
    yield from (Remark(kind, who=who) for kind, applies in plain.items() if applies)


def _is_newcomer(profile: Profile, briefing: Briefing) -> bool:
    """A debut is no news when it is everyone's."""
    return profile.is_debut and not all(each.is_debut for each in briefing.profiles)


def _form(who: Line, profile: Profile) -> Remarks:
    name = profile.last_contest
    contest = name if name.lower().startswith("the ") else f"the {name}"
    if profile.wins_running >= WINS_RUNNING:
        yield Remark("win_streak", who=who, count=spelled(profile.wins_running))
    elif profile.podiums_running >= PODIUMS_RUNNING:
        yield Remark("podium_streak", who=who, count=spelled(profile.podiums_running))
    elif profile.last_place == 1:
        yield Remark("won_last", who=who, contest=contest)
    elif profile.last_place:
        place = nth(profile.last_place)
        yield Remark("last_time", who=who, contest=contest, place=place)
    if profile.is_winless:
        yield Remark("winless", who=who)


def rivalry(game: Game, briefing: Briefing, now: Leaderboard) -> Remarks:
    """The score between the two rivals, and which of them is ahead today."""
    if not (rivals := briefing.rivalry):
        return
    who, rival = game.lines[rivals.seat], game.lines[rivals.other]
    if who in now.eating and rival in now.eating and (gap := now.totals[who] - now.totals[rival]):
        yield Remark(
            "rivals_level" if rivals.wins == rivals.losses else "rivals",
            who=who,
            rival=rival,
            wins=spelled(rivals.wins),
            meetings=counted(rivals.meetings, "meeting"),
            ahead=who if gap > 0 else rival,
            gap=abs(gap),
        )


def winners_story(who: Line, briefing: Briefing) -> Remarks:
    """What the win means to the winner, and then to their stable."""
    profile = briefing.profile(who.seat)
    if profile.defends:
        yield Remark("defended", who=who)
    elif _is_newcomer(profile, briefing):
        yield Remark("debut_win", who=who)
    elif profile.is_winless:
        yield Remark("first_win", who=who)
    elif profile.wins_running:
        yield Remark("wins_again", who=who)
    if profile.traded_from:
        yield Remark("trade_pays", who=who, seller=profile.traded_from)
    elif profile.stable:
        yield Remark("stable_wins", who=who)
