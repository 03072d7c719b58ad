"""Each eater's streaks, honours and rivals. Nothing rests on a result that could be a spoiler."""

from collections import Counter, defaultdict
from itertools import combinations, takewhile
from typing import Any

from contests.commentary.briefing import Rivalry
from contests.commentary.result import PODIUM
from contests.commentary.words import PLACES
from contests.league.briefing import queries
from contests.league.briefing.recent import Recent
from contests.models import Stage
from contests.seasons.models import Fixture

Facts = dict[int, dict[str, Any]]
"""Parts of a `Profile`, by the eater's id."""

_MEETINGS = 7
_FEWEST_MEETINGS = 2


def careers(eaters: list[int], recent: Recent, fixture: Fixture | None) -> Facts:
    hidden = [season for season in recent.fresh.values() if season]
    rows = queries.rows(queries.CAREERS, eaters=eaters, hidden=hidden)
    running = [each.pk for each in recent.others if each.stage == Stage.RUNNING]
    facts: Facts = {}
    for pk, character, is_retired, played, best, title in rows:
        this_season = sum(pk in recent.seats[each.pk] for each in recent.in_season)
        facts[pk] = {
            "character": character,
            "is_retired": is_retired,
            "champion_of": title or "",
            "starts": this_season if fixture else played,
        }
        # Someone who is eating elsewhere at this moment has a record that is about to change.
        if not (recent.has_fresh_result(pk) or any(pk in recent.seats[c] for c in running)):
            facts[pk] |= {"is_debut": not played, "is_winless": bool(played) and best != 1}
            facts[pk] |= _streaks(pk, recent)
    for pk in _holders(recent, fixture) & facts.keys():
        facts[pk]["defends"] = True
    return facts


def _streaks(eater: int, recent: Recent) -> dict[str, Any]:
    sat = [each for each in reversed(recent.latest) if eater in recent.seats[each.pk]]
    places = [recent.seats[each.pk][eater].place for each in sat]
    if not places or not places[0] or places[0] > len(PLACES):
        return {}
    return {
        "last_place": places[0],
        "last_contest": sat[0].name,
        "wins_running": len(list(takewhile(lambda place: place == 1, places))),
        "podiums_running": len(list(takewhile(lambda place: place and place <= PODIUM, places))),
    }


def _holders(recent: Recent, fixture: Fixture | None) -> set[int]:
    """Who won this event when it was last held. A league's finals are one event."""
    for each in reversed(recent.latest):
        if fixture and (each.is_final if fixture.is_final else each.series == fixture.series):
            seats = () if each.pk in recent.fresh else recent.seats[each.pk].values()
            return {seat.eater for seat in seats if seat.place == 1}
    return set()


def rivalry(eaters: list[int], recent: Recent) -> Rivalry | None:
    """The two seats whose latest meetings are most and closest, and nearest the front."""
    meetings: dict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)
    spoilt = set()
    for each in reversed(recent.latest):
        seats = recent.seats[each.pk]
        sat = [(n, seats[pk].place or 99) for n, pk in enumerate(eaters) if pk in seats]
        for (one, place), (other, other_place) in combinations(sat, 2):
            meetings[one, other].append((place, other_place))
            if each.pk in recent.fresh:
                spoilt.add((one, other))
    ranked = []
    for pair, every in meetings.items():
        if len(places := every[:_MEETINGS]) >= _FEWEST_MEETINGS and pair not in spoilt:
            ahead = Counter(pair[a > b] for a, b in places if a != b)
            first, second = sorted(pair, key=lambda seat: -ahead[seat])
            found = Rivalry(first, second, ahead[first], ahead[second], len(places))
            if found.wins:
                ranked.append(((found.losses, found.meetings, -sum(map(sum, places))), found))
    return max(ranked)[1] if ranked else None
