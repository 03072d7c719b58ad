"""Which of a file's contests the league already has, and whether the two agree."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

from charts.names import fold
from charts.pieces.amount import Amount, format_short
from charts.pieces.faults import Fault, Faults
from charts.sheets.notes import Notes
from contests.league.exports import MAJOR
from contests.league.past.dates import Day
from contests.league.past.pieces import PastContest, PastResult
from contests.league.past.scoring import misscored
from contests.models import Entry, Stage
from roster.eaters.rating.results import food_key
from roster.models import League

_ADVICE = (
    "An import changes no stored result. Mend the file, or correct or void the contest. If this "
    "is another contest, give it another name."
)


class _Seat(NamedTuple):
    name: str
    key: str
    total: Amount
    status: str
    place: int | None
    stable: str


@dataclass(eq=False)
class _Stored:
    pk: int
    day: Day
    is_void: bool
    unit: str
    minutes: int
    season: str | None
    points: list[int] | None
    is_major: bool | None
    seats: list[_Seat] = field(default_factory=list)


class Matcher:
    """`look_alikes` are the keys of names that the league lacks, but has something like."""

    def __init__(self, league: League, look_alikes: Container[str], notes: Notes) -> None:
        self._league, self._look_alikes, self._notes = league, look_alikes, notes
        self._fold = cache(fold)
        self._unmatched: dict[tuple[str, str], dict[_Stored, None]] = defaultdict(dict)

    def new_among(self, contests: Sequence[PastContest]) -> list[PastContest]:
        """Those that the league lacks. Raises `RuleError` if it has one with another result.

        Equal results are paired off first, since two contests may share a name and a day.
        """
        by_totals = defaultdict(list)
        for title, stored in self._load({self._title(c.name, c.food) for c in contests}):
            by_totals[title, _totals(stored.seats)].append(stored)
        others, faults = [], Faults()
        for contest in contests:
            title = self._title(contest.name, contest.food)
            if not self._pair_off(contest, by_totals[title, _totals(contest.results)]):
                others.append(contest)
        for contest in others:
            if rival := self._rival(contest):
                first = next(self._differences(contest, rival))
                message = f"The league has {contest} with another result. {first.message}"
                faults.append(Fault(message if faults else f"{message} {_ADVICE}", first.row))
        faults.raise_any()
        return others

    def _title(self, name: str, food: str) -> tuple[str, str]:
        return self._fold(name), food_key(food)

    def _load(self, titles: Container[tuple[str, str]]) -> list[tuple[tuple[str, str], _Stored]]:
        rows = (
            self._league.contests.over()
            .filter(reenacts=None)
            .reverse()
            .values_list(
                *("pk", "name", "food_name", "date", "year_only", "stage", "unit", "minutes"),
                *("fixture__season__name", "fixture__season__points", "fixture__is_major"),
            )
        )
        found = {}
        for pk, name, food, day, year_only, stage, *rest in rows:
            if (title := self._title(name, food)) in titles:
                stored = _Stored(pk, Day(day, year_only), stage == Stage.VOID, *rest)
                found[pk] = title, stored
                self._unmatched[title][stored] = None
        entries = Entry.objects.filter(contest__in=list(found), total__isnull=False)
        for pk, *seat in entries.values_list(
            "contest", "name", "eater__key", "total", "status", "place", "stable"
        ):
            found[pk][1].seats.append(_Seat._make(seat))
        return sorted(found.values(), key=lambda pair: pair[1].is_void)

    def _pair_off(self, contest: PastContest, candidates: list[_Stored]) -> bool:
        for stored in candidates:
            if _on_one_day(contest, stored) and not any(self._differences(contest, stored)):
                candidates.remove(stored)
                del self._unmatched[self._title(contest.name, contest.food)][stored]
                if stored.is_void:
                    self._notes.add("Left out, as the league has voided them", str(contest))
                elif contest.season and self._fold(contest.season) != self._fold(
                    stored.season or ""
                ):
                    where = f"{contest} is in {stored.season or 'no season'}"
                    self._notes.add("Not moved to the season that the file gives", where)
                return True
        return False

    def _rival(self, contest: PastContest) -> _Stored | None:
        """A stored contest that this one claims to be. A void one leaves room for its mending."""
        unmatched = self._unmatched[self._title(contest.name, contest.food)]
        for stored in unmatched:
            seasons = {self._fold(name) for name in (contest.season, stored.season) if name}
            if not stored.is_void and len(seasons) < 2 and _on_one_day(contest, stored):
                del unmatched[stored]
                return stored
        return None

    def _differences(self, contest: PastContest, stored: _Stored) -> Iterator[Fault]:
        if contest.minutes not in {None, stored.minutes}:
            yield Fault(f"It lasted {stored.minutes} minutes, not {contest.minutes}.", contest.row)
        if contest.unit and food_key(contest.unit) != food_key(stored.unit):
            yield Fault(f"It was counted in {stored.unit}, not {contest.unit}.", contest.row)
        seats = list(stored.seats)
        for result in sorted(contest.results, key=lambda r: r.key in self._look_alikes):
            if seat := self._seat_of(result, seats):
                seats.remove(seat)
                yield from (Fault(text, result.row) for text in _seat_differences(result, seat))
            else:
                yield Fault(f"{result.name} was not in it.", result.row)
        for seat in seats:
            yield Fault(f"{seat.name} was in it too.", contest.row)
        if stored.points:
            yield from misscored(
                [replace(contest, kind=MAJOR * bool(stored.is_major))], stored.points
            )

    def _seat_of(self, result: PastResult, seats: list[_Seat]) -> _Seat | None:
        """By the name then or now. A look-alike with the same total was joined to that eater."""
        name = self._fold(result.name)
        found = [s for s in seats if self._fold(s.name) == name] or [
            s for s in seats if s.key == result.key
        ]
        if not found and result.key in self._look_alikes:
            found = [seat for seat in seats if not any(_seat_differences(result, seat))]
        return found[0] if found else None


def _on_one_day(contest: PastContest, stored: _Stored) -> bool:
    return contest.day.may_be(stored.day) if contest.day else stored.day.year_only


def _totals(field: Iterable[_Seat | PastResult]) -> tuple[Amount, ...]:
    return tuple(sorted(each.total for each in field))


def _seat_differences(result: PastResult, seat: _Seat) -> Iterator[str]:
    if result.total != seat.total:
        yield f"{seat.name} ate {format_short(seat.total)}, not {result.total_text}."
    if result.status != seat.status:
        yield f"The status of {seat.name} is {seat.status}, not {result.status}."
    if result.claimed_place and result.place != seat.place:
        yield f"The place of {seat.name} is {seat.place}, not {result.place}."
    if result.stable and result.stable != seat.stable and fold(result.stable) != fold(seat.stable):
        yield f"{seat.name} ate for {seat.stable or 'no stable'}, not {result.stable}."
