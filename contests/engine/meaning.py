"""What each card meant, in words."""

from collections.abc import Iterator
from dataclasses import dataclass

from charts.pieces.amount import format_amount
from charts.pieces.card import MAX, MIN, Card
from charts.pieces.event_charts import title
from charts.pieces.rating import Rating
from contests.engine.game import Game
from contests.engine.turn import Cell, Purpose, Turn


@dataclass(frozen=True, slots=True)
class Drawn:
    number: int
    """Its place among the contest's draws, from 1."""
    turn: Turn
    purpose: Purpose
    card: int
    face: Card | None
    meaning: str


def draws(game: Game, after: int = 0) -> Iterator[Drawn]:
    """Every draw past the first `after`."""
    count = 0
    for turn in game.turns:
        if count + len(turn.draws) > after:
            yield from (drawn for drawn in draws_in(game, turn, count) if drawn.number > after)
        count += len(turn.draws)


def draws_in(game: Game, turn: Turn, before: int = 0) -> Iterator[Drawn]:
    """One turn's draws. Each meaning uses only what was known when its card was drawn."""
    drawn_events = iter(turn.drawn_events)
    for number, (card, purpose) in enumerate(turn.draws, before + 1):
        match purpose:
            case Purpose.MOD:
                meaning = describe_mod(game.lines[turn.seat].rating, turn)
            case Purpose.EAT:
                meaning = _describe_cell(turn.first_cell, turn)
            case Purpose.EVENT_CARD:
                meaning = "The EVENT card: something happens"
            case Purpose.EVENT:
                found = next(drawn_events)
                story = f"{found.event.text} ({found.event.describe()})"
                meaning = f"{title(found.chart)} {found.number}: {story}"
            case Purpose.PUSH:
                meaning = describe_push(turn)
            case Purpose.HUNDREDTHS:
                meaning = f"EVENT {turn.hundredths} adds {format_amount(turn.hundredths)}"
            case Purpose.BURNED:
                meaning = "The EVENT card, burned: it has no number to read"
        yield Drawn(number, turn, purpose, card, game.setup.charts.deck.cards[card], meaning)


def describe_mod(rating: Rating, turn: Turn) -> str:
    """How the MOD card gave the column."""
    mod, rated = turn.mod, turn.rated_column
    if mod is None or rated is None:
        return ""
    start = rating.worst if mod > 0 else rating.best
    if mod in {MAX, MIN}:
        words = f"{mod} takes the {'best' if mod > 0 else 'worst'} column, {rated}"
    else:
        reach = "to" if start - mod == rated else "and stops at"
        words = f"MOD {mod} counts {'up' if mod > 0 else 'down'} from {start} {reach} {rated}"
    column = turn.replaced.column if turn.replaced else turn.column
    return words if column is rated else f"{words}; an event moves it to {column}"


def _describe_cell(cell: Cell | None, turn: Turn) -> str:
    if cell is None:
        return ""
    paces = " and ".join(f"{pace}%" for pace in turn.paces)
    return f"Cell {cell}{paces and f' at {paces} pace'} gives {format_amount(cell.amount)}"


def describe_push(turn: Turn) -> str:
    push = turn.push
    if push and turn.replaced and turn.column is not None:
        new = Cell(turn.column, turn.row, turn.amount or 0)
        *_, draws_again = push.land(turn.replaced.column, turn.replaced.row)
        bonus = ", and earns a bonus draw" if draws_again else ""
        return f"Push {push}: {turn.replaced} becomes {new}, {format_amount(new.amount)}{bonus}"
    if push and push.hundredths:
        return "Push +#: the next card adds hundredths"
    if push and push.units:
        return f"Push {push} adds {format_amount(push.units)}"
    return "Push: no room for more"
