"""Lookup arrays of what every card does, built by calling the rules' own functions."""

import weakref
from bisect import bisect_left
from dataclasses import replace
from functools import lru_cache

import numpy as np

from charts.pieces.card import DECK_SIZE, ROWS, Card
from charts.pieces.event import Event
from charts.pieces.food import LONGEST
from charts.pieces.forecast import Ints, landings
from charts.pieces.grade import GRADES
from charts.pieces.push import Push
from charts.pieces.rating import RATINGS, Rating
from contests.engine.line import Line, Status
from contests.engine.setup import Charts
from contests.engine.turn import Turn

COLUMNS = len(GRADES)
CELLS = ROWS * COLUMNS
FULL_PACE = 100

_BETTER = np.array([[g.better(steps) for g in GRADES] for steps in range(-COLUMNS, COLUMNS + 1)])


def better(columns: Ints, steps: Ints | int) -> Ints:
    """`Grade.better` for arrays. The table begins with X and ends with A, so longer moves clip."""
    return _BETTER.take((steps + COLUMNS) * COLUMNS + columns, mode="clip")


class EventTables:
    """All the charts' entries in one list, and what each does to an eater."""

    def __init__(self, charts: Charts, faces: list[Card]) -> None:
        by_name = charts.events.charts
        self.entries = [band.outcome for chart in by_name.values() for band in chart.bands]
        numbers = {id(event): number for number, event in enumerate(self.entries)}
        self.starts = {name: number * DECK_SIZE for number, name in enumerate(by_name)}
        self.drawn = np.array([numbers[id(c[f.event])] for c in by_name.values() for f in faces])
        """By a chart's start plus a card's number."""
        self.leads_to = np.array([self.starts[e.chart] if e.chart else -1 for e in self.entries])
        shift, pace, lasts, *flags = np.array([_measure_effects(event) for event in self.entries]).T
        self.adjusts, self.plays_on, self.stays_placed = (flag.astype(bool) for flag in flags)
        self._minutes = charts.food.minutes
        in_force = np.arange(self._minutes) < lasts[:, None]
        self.shifts = np.where(in_force, shift[:, None], 0.0).ravel()
        self.paces = np.where(in_force, pace[:, None], float(FULL_PACE)).ravel()
        self.longest_pace = int(lasts[pace != FULL_PACE].max(initial=0))

    def timings(self, entries: Ints, minute: int) -> Ints:
        """Add any later minute to these to find that minute's `shifts` and `paces`."""
        return entries * self._minutes - minute


def _measure_effects(event: Event) -> tuple[int, ...]:
    """Apply the event to a dummy eater and return its effects, so no rule is written twice."""
    line, turn = Line(0, "", RATINGS[0], total=100), Turn(0, minute=0)
    line.apply_event(event, turn)
    shift, paces = at_first = line.in_force(0)
    lasts = bisect_left(range(LONGEST), True, key=lambda minute: line.in_force(minute) != at_first)
    flags = (bool(turn.adjustment), not line.out, line.out is not Status.DISQUALIFIED)
    return shift, paces[0] if paces else FULL_PACE, lasts, *flags


class Tables:
    """The lookup arrays for one `Charts`. A cell's index is its row's start plus its column."""

    def __init__(self, charts: Charts) -> None:
        deck = charts.deck
        # The EVENT card borrows a face that is never read, so that card numbers index the tables.
        self._faces = faces = [card or deck.numbered[0] for card in deck.cards]
        self.events = EventTables(charts, faces)
        # Floats hold whole numbers exactly to 2**53, and stacked paces would overflow integers.
        self.amounts = np.array(charts.food.cells, float).ravel()
        self.row_starts = np.array([(card.eat - 1) * COLUMNS for card in faces])
        self.hundredths = np.array([card.event for card in faces], float)

        pushes = [charts.push[card.event] for card in faces]
        moves = [replace(push, units=0) for push in pushes]
        kinds: list[Push] = list(dict.fromkeys(moves))
        columns, rows, draws_again = np.stack([landings(kind) for kind in kinds], axis=1)
        self.push_units = np.array([push.units for push in pushes], float)
        self.push_starts = np.array([kinds.index(move) * CELLS for move in moves])
        self.landings = ((rows - 1) * COLUMNS + columns).ravel()
        """By a card's push start plus a cell's number, as is `draws_again`."""
        self.draws_again = draws_again.astype(bool).ravel()
        self.columns = lru_cache(maxsize=64)(self._columns)

    def _columns(self, rating: Rating, single_grade_up: int) -> Ints:
        return np.array([rating.column(card.mod, single_grade_up) for card in self._faces])


_built: dict[int, Tables] = {}


def tables_for(charts: Charts) -> Tables:
    """The charts' `Tables`, cached while the charts live, by `id` since hashing them is slow."""
    if (key := id(charts)) not in _built:
        _built[key] = Tables(charts)
        weakref.finalize(charts, _built.pop, key, None)
    return _built[key]
