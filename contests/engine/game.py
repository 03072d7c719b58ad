"""The rules of a contest, played over the cards drawn so far."""

from collections.abc import Iterable
from dataclasses import dataclass

from charts.pieces.card import Card
from charts.pieces.event import Event
from charts.pieces.event_charts import POST, chart_for
from charts.pieces.grade import Grade
from contests.engine.line import Line, Status, paced
from contests.engine.setup import Setup
from contests.engine.turn import Cell, DrawnEvent, Purpose, Turn

LONGEST_EAT_OFF = 5

# Looking a member up on its enum costs more than the rest of a draw.
_MOD, _EAT, _EVENT_CARD, _BURNED = Purpose.MOD, Purpose.EAT, Purpose.EVENT_CARD, Purpose.BURNED


@dataclass(frozen=True)
class Waiting:
    """Whom and what the next card is for."""

    turn: Turn
    purpose: Purpose


class _OutOfCardsError(Exception):
    pass


class Game:
    """Plays until the contest ends or the cards do, and never reads a card that it does not use."""

    def __init__(self, setup: Setup, cards: Iterable[int] = ()) -> None:
        self.setup = setup
        self.food = setup.charts.food
        self.lines = [Line(seat, e.name, e.rating) for seat, e in enumerate(setup.field)]
        self.turns: list[Turn] = []
        self.completed = 0
        """Minutes that every eater has finished, not counting an eat-off."""
        self.eat_off_fields: list[list[Line]] = []
        """Who is in each extra minute so far, from the moment that the minute before it ends."""
        self.eat_off_winners: list[Line] = []
        self.waiting: Waiting | None = None
        self._cards = iter(cards)
        self._deck = setup.charts.deck.cards
        try:
            self._play()
        except _OutOfCardsError:
            if not self.turns[-1].draws:
                self.turns.pop()

    @property
    def finished(self) -> bool:
        return self.waiting is None

    @property
    def cards(self) -> list[int]:
        return [number for turn in self.turns for number, _ in turn.draws]

    def _play(self) -> None:
        for minute in range(1, self.food.minutes + 1):
            for line in self.lines:
                if not line.out:
                    self._take_turn(line, minute)
            self.completed = minute
        if self.setup.rules.eat_off:
            self._eat_off()

    def _flip(self, turn: Turn, purpose: Purpose, if_event_card: Purpose) -> Card | None:
        """Draw one card and record its purpose. Returns None for the EVENT card."""
        number = next(self._cards, None)
        if number is None:
            self.waiting = Waiting(turn, purpose)
            raise _OutOfCardsError
        card = self._deck[number]
        turn.draws.append((number, purpose if card else if_event_card))
        return card

    def _draw(self, turn: Turn, purpose: Purpose) -> Card:
        """Draw a numbered card. Ruling: except at the start of a turn, the EVENT card is burned."""
        while not (card := self._flip(turn, purpose, _BURNED)):
            pass
        return card

    def _take_turn(self, line: Line, minute: int) -> None:
        turn = Turn(line.seat, minute)
        self.turns.append(turn)
        line.turns.append(turn)
        held = None
        if not (card := self._flip(turn, _MOD, _EVENT_CARD)):
            chart = chart_for(minute, self.food.minutes)
            event = self._draw_event(turn, chart)
            if chart == POST:
                held = event  # Ruling: it waits until the eater has pushed.
            else:
                line.apply_event(event, turn)
            if line.out:
                turn.total = line.total
                return
            card = self._draw(turn, _MOD)
        shift = 0
        if line.effects:
            shift, turn.paces = line.in_force(minute)
        column, amount = self._eat(line, turn, card, shift)
        line.total += amount
        if minute == self.food.minutes:
            self._push(line, turn, Cell(column, turn.row, amount))
        if held:
            line.apply_event(held, turn)
        turn.total = line.total

    def _draw_event(self, turn: Turn, chart: str) -> Event:
        while True:
            number = self._draw(turn, Purpose.EVENT).event
            event = self.setup.charts.events[chart][number]
            turn.drawn_events += (DrawnEvent(chart, number, event),)
            if not (chart := event.chart):
                return event

    def _eat(self, line: Line, turn: Turn, mod_card: Card, shift: int = 0) -> tuple[Grade, int]:
        turn.mod = mod_card.mod
        column = line.rating.column(mod_card.mod, self.setup.rules.single_grade_up)
        turn.rated_column = column
        turn.column = column = column.better(shift) if shift else column
        turn.row = row = self._draw(turn, _EAT).eat
        amount = self.food.amount(column, row)
        turn.amount = amount = paced(amount, turn.paces) if turn.paces else amount
        return column, amount

    def _push(self, line: Line, turn: Turn, eaten: Cell) -> None:
        turn.push = push = self.setup.charts.push[self._draw(turn, Purpose.PUSH).event]
        turn.column, turn.row, draws_again = push.land(eaten.column, eaten.row)
        if push.moves:
            turn.replaced = eaten
            turn.amount = paced(self.food.amount(turn.column, turn.row), turn.paces)
            line.total += turn.amount - eaten.amount
        line.total += push.units
        if draws_again:
            turn.hundredths = self._draw(turn, Purpose.HUNDREDTHS).event
            line.total += turn.hundredths

    def _eat_off(self) -> None:
        placed = [line for line in self.lines if line.out is not Status.DISQUALIFIED]
        top = max((line.total for line in placed), default=0)
        level = [line for line in placed if line.total == top and not line.out]
        if len(level) < 2:
            return
        for extra in range(1, LONGEST_EAT_OFF + 1):
            self.eat_off_fields.append(level)
            amounts = {line: self._extra_turn(line, self.food.minutes + extra) for line in level}
            level = [line for line in level if amounts[line] == max(amounts.values())]
            if len(level) == 1:
                break
        self.eat_off_winners = level

    def _extra_turn(self, line: Line, minute: int) -> int:
        turn = Turn(line.seat, minute)
        self.turns.append(turn)
        line.eat_off.append(turn)
        _, amount = self._eat(line, turn, self._draw(turn, _MOD))
        turn.total = line.total
        return amount
