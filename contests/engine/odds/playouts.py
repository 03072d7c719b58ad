"""The rest of a contest, played over thousands of deals at once.

Only the order of a turn's steps is here; every value comes from the rules by way of `Tables`.
`test_odds_playouts.py` checks each playout against a `Game` with the same cards.
"""

import numpy as np

from charts.pieces.event_charts import POST, chart_for
from charts.pieces.forecast import Floats, Ints
from contests.engine.game import LONGEST_EAT_OFF, Game
from contests.engine.odds.deals import Deals, Flags
from contests.engine.odds.lines import PlayoutLines
from contests.engine.odds.tables import tables_for


class Playouts:
    def __init__(self, game: Game, deals: Deals) -> None:
        """`game` has stopped between turns, and before any eat-off."""
        assert game.waiting
        self._minutes, rules = game.food.minutes, game.setup.rules
        self._tables = tables = tables_for(game.setup.charts)
        self._deals = deals
        self._field = [
            PlayoutLines(
                line,
                tables.columns(line.rating, rules.single_grade_up),
                tables.events,
                deals.playouts,
            )
            for line in game.lines
        ]
        first = game.waiting.turn
        for minute in range(first.minute, self._minutes + 1):
            for lines in self._field[first.seat if minute == first.minute else 0 :]:
                if not lines.line.out:
                    self._take_turn(lines, minute)
        self.totals = np.array([lines.totals for lines in self._field])
        """By seat and playout, as is `winners`."""
        placed = np.array([lines.placed for lines in self._field])
        self.winners: Flags = placed & (self.totals == (self.totals * placed).max(axis=0))
        if rules.eat_off:
            self._eat_off()

    def shares(self) -> Floats:
        winners = self.winners
        each = 1 / np.maximum(winners.sum(axis=0, dtype=np.int8), 1)
        shares: Floats = (winners * each).mean(axis=1)
        return shares

    def _take_turn(self, lines: PlayoutLines, minute: int) -> None:
        deals, tables = self._deals, self._tables
        chart = chart_for(minute, self._minutes)
        with_event = (deals.event_cards() & lines.playing).nonzero()[0]
        entries = self._draw_events(with_event, tables.events.starts[chart])
        if chart != POST and with_event.size:
            lines.apply_event(with_event, entries, minute)
        # Dealing to every playout, then undoing it where the eater is out, beats selecting first.
        out = (~lines.playing).nonzero()[0]
        places, totals = deals.places[out], lines.totals[out]
        cells = lines.column(deals.draw(), minute) + tables.row_starts.take(deals.draw())
        if minute == self._minutes:
            cells = self._push(lines, cells)
        lines.totals += lines.eat(tables.amounts, cells, minute)
        deals.places[out], lines.totals[out] = places, totals
        if chart == POST:
            lines.apply_to_result(with_event, entries)

    def _draw_events(self, who: Ints, charts: Ints | int) -> Ints:
        events = self._tables.events
        entries: Ints = events.drawn[charts + self._deals.draw(who)]
        onward = events.leads_to[entries]
        if (sent := (onward >= 0).nonzero()[0]).size:
            entries[sent] = self._draw_events(who[sent], onward[sent])
        return entries

    def _push(self, lines: PlayoutLines, cells: Ints) -> Ints:
        """Adds what goes in the PUSH column, and returns the cells landed on."""
        tables, cards = self._tables, self._deals.draw()
        pushes = tables.push_starts.take(cards) + cells
        lines.totals += tables.push_units.take(cards)
        who = tables.draws_again.take(pushes).nonzero()[0]
        lines.totals[who] += tables.hundredths.take(self._deals.draw(who))
        landed: Ints = tables.landings.take(pushes)
        return landed

    def _eat_off(self) -> None:
        deals, tables = self._deals, self._tables
        level = self.winners & [lines.playing for lines in self._field]
        for _ in range(LONGEST_EAT_OFF):
            if not (tied := (level.sum(axis=0, dtype=np.int8) > 1).nonzero()[0]).size:
                break
            amounts = np.full((len(level), tied.size), -1.0)
            for seat, lines in enumerate(self._field):
                if (who := tied[eating := level[seat, tied]]).size:
                    cells = lines.columns[deals.draw(who)] + tables.row_starts[deals.draw(who)]
                    amounts[seat, eating] = tables.amounts[cells]
            self.winners[:, tied] = level[:, tied] = amounts == amounts.max(axis=0)
