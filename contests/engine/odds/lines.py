"""One eater's line in every playout at once."""

import numpy as np

from charts.pieces.forecast import Floats, Ints
from contests.engine.line import Line, Status, paced
from contests.engine.odds.tables import EventTables, better


class PlayoutLines:
    """One eater's totals and effects in every playout, starting from their real line.

    `who` is an array of playout numbers, and `entries` holds an event for each of them.
    """

    def __init__(self, line: Line, columns: Ints, events: EventTables, playouts: int) -> None:
        self.line = line
        self.columns = columns
        """By MOD card, from the rating alone."""
        self.totals = np.full(playouts, float(line.total))
        self.playing = np.full(playouts, not line.out)
        self.placed = np.full(playouts, line.out is not Status.DISQUALIFIED)
        self._events = events
        self._affected = self._timings = np.empty(0, np.int64)
        self._by_minute: list[tuple[int, Ints, Ints]] = []

    def apply_event(self, who: Ints, entries: Ints, minute: int) -> None:
        timings = self._events.timings(entries, minute)
        self._affected = np.concatenate([self._affected, who])
        self._timings = np.concatenate([self._timings, timings])
        self._by_minute.append((minute, who, timings))
        self.playing[who] = self._events.plays_on[entries]
        self.apply_to_result(who, entries)

    def apply_to_result(self, who: Ints, entries: Ints) -> None:
        """Apply an event's disqualification or adjustment, which can still act after the push."""
        events = self._events
        self.placed[who] = events.stays_placed[entries]
        if (adjusted := events.adjusts[entries].nonzero()[0]).size:
            who, entries = who[adjusted], entries[adjusted]
            pairs = zip(entries.tolist(), self.totals[who].tolist(), strict=True)
            self.totals[who] += [float(events.entries[e].adjustment(int(t))) for e, t in pairs]

    def column(self, mod_cards: Ints, minute: int) -> Ints:
        shift = self.line.in_force(minute)[0] if self.line.effects else 0
        columns = (better(self.columns, shift) if shift else self.columns).take(mod_cards)
        if (who := self._affected).size:
            shifts = self._events.shifts[self._timings + minute]
            steps = np.bincount(who, shifts)[who].astype(np.int64) + shift
            columns[who] = better(self.columns[mod_cards[who]], steps)
        return columns

    def eat(self, chart: Floats, cells: Ints, minute: int) -> Floats:
        if self.line.effects:
            chart = paced(chart, self.line.in_force(minute)[1])
        amounts: Floats = chart.take(cells)
        # A minute at a time, because each pace rounds down what the one before it left.
        for start, who, timings in self._by_minute:
            if minute - start < self._events.longest_pace:
                percents: Floats = self._events.paces[timings + minute]
                amounts[who] = paced(amounts[who], [percents])
        return amounts
