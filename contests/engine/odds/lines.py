"""One eater's line in every playout at once."""

import numpy as np

from charts.pieces.forecast import Floats, Ints
from contests.engine.line import Line, Status, paced
from contests.engine.odds.tables import EventTables, better


class Lines:
    """Starts from the real line. `who` is an array of playout numbers, with an entry for each."""

    def __init__(self, line: Line, columns: Ints, events: EventTables, playouts: int) -> None:
        self.line = line
        self.columns = columns
        """By MOD card, from the rating alone."""
        self.totals = np.full(playouts, float(line.total))
        self.playing = np.full(playouts, not line.out)
        self.placed = np.full(playouts, line.out is not Status.DISQUALIFIED)
        self._events = events
        self._effects: list[tuple[int, Ints, Ints]] = []
        """The imagined events, after the minute in which they were drawn."""

    def undergo(self, who: Ints, entries: Ints, minute: int) -> None:
        self._effects.append((minute, who, entries))
        self.playing[who[self._events.stops[entries]]] = False
        self.settle(who, entries)

    def settle(self, who: Ints, entries: Ints) -> None:
        """The part of an event that can still act after the push."""
        events = self._events
        self.placed[who[events.disqualifies[entries]]] = False
        if (adjusted := events.adjusts[entries].nonzero()[0]).size:
            who, entries = who[adjusted], entries[adjusted]
            pairs = zip(entries.tolist(), self.totals[who].tolist(), strict=True)
            self.totals[who] += [float(events.entries[e].adjustment(int(t))) for e, t in pairs]

    def column(self, mod_cards: Ints, minute: int) -> Ints:
        shifts = np.full(len(mod_cards), self.line.in_force(minute)[0])
        for start, who, entries in self._effects:
            shifts[who] += self._events.shifts[minute - start][entries]
        return better(self.columns.take(mod_cards), shifts)

    def paced(self, amounts: Floats, minute: int) -> Floats:
        amounts = paced(amounts, self.line.in_force(minute)[1])
        for start, who, entries in self._effects:
            if minute - start < self._events.longest_pace:
                amounts[who] = paced(amounts[who], [self._events.paces[minute - start][entries]])
        return amounts
