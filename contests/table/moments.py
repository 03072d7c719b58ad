"""What the banner over the long table says: the one thing that matters most just now."""

from dataclasses import dataclass

from charts.pieces.amount import Amount, format_amount
from contests.engine.game import Game
from contests.engine.line import Status
from contests.engine.places import leaders
from contests.engine.turn import Purpose, Turn
from contests.table.moods import luck

_PUSH_CARDS = {Purpose.PUSH, Purpose.HUNDREDTHS}


@dataclass(frozen=True)
class Moment:
    kind: str
    """Chooses its look and its sound."""
    text: str
    seats: tuple[int, ...] = ()
    """Whom it is about."""


def moment(game: Game, names: list[str], record: Amount | None) -> Moment:
    if not game.turns:
        return Moment("intro", "Introducing the field")
    if game.finished:
        return _finish(game, names, record)
    turn = game.turns[-1]
    return (
        _eat_off(game, names)
        or _record(game, turn, names, record)
        or _new_leader(game, turn, names)
        or _push(game, turn, names)
        or _event(game, turn, names)
        or Moment("quiet", _places(game))
    )


def _places(game: Game) -> str:
    return f"Places after minute {game.completed}" if game.completed else "They’re off"


def _finish(game: Game, names: list[str], record: Amount | None) -> Moment:
    if not (winners := leaders(game)):
        return Moment("quiet", "No winner")
    seats = tuple(line.seat for line in winners)
    who = f"{names[seats[0]]} wins" if len(seats) == 1 else "A dead heat"
    is_record = record is not None and winners[0].total > record
    return Moment("win", f"{who}{', with a league record' * is_record}!", seats)


def _eat_off(game: Game, names: list[str]) -> Moment | None:
    if not game.eat_off_fields:
        return None
    seats = tuple(line.seat for line in game.eat_off_fields[-1])
    who = " against ".join(names[seat] for seat in seats) if len(seats) == 2 else ""
    return Moment("eat-off", f"Eat-off! {who or f'{len(seats)} eaters are level'}")


def _record(game: Game, turn: Turn, names: list[str], record: Amount | None) -> Moment | None:
    """Only the first eater past it. It is not yet theirs: an event could still take it away."""
    line = game.lines[turn.seat]
    if record is None or line.out or not line.total_after(turn.minute - 1) <= record < line.total:
        return None
    rivals = (o for o in game.lines if o is not line and o.out is not Status.DISQUALIFIED)
    if any(rival.total > record for rival in rivals):
        return None
    text = f"{names[line.seat]} passes the record of {format_amount(record)}!"
    return Moment("record", text, (line.seat,))


def _new_leader(game: Game, turn: Turn, names: list[str]) -> Moment | None:
    """Only as a minute ends, since places count whole minutes."""
    if turn.minute != game.completed or turn.minute == 1:
        return None
    ahead = leaders(game)
    if len(ahead) != 1 or ahead == leaders(game, turn.minute - 1):
        return None
    return Moment("lead", f"{names[ahead[0].seat]} takes the lead!", (ahead[0].seat,))


def _push(game: Game, turn: Turn, names: list[str]) -> Moment | None:
    if game.waiting and game.waiting.turn is turn and game.waiting.purpose in _PUSH_CARDS:
        return Moment("push", f"{names[turn.seat]} goes for the push…")
    if not turn.push or game.lines[turn.seat].out:
        return None
    gain = turn.pushed + ((turn.amount or 0) - turn.replaced.amount if turn.replaced else 0)
    if gain <= 0:
        return Moment("spent", f"The push: {names[turn.seat]} has nothing left")
    return Moment("pushed", f"The push: {names[turn.seat]} finds {format_amount(gain)} more!")


def _event(game: Game, turn: Turn, names: list[str]) -> Moment | None:
    name, out = names[turn.seat], game.lines[turn.seat].out
    if out:
        return Moment(
            "trouble", f"{name} {'withdraws' if out is Status.WITHDREW else 'is disqualified'}!"
        )
    if turn.draws[0][1] is not Purpose.EVENT_CARD:
        return None
    effect = luck(turn.drawn_events[-1].event) if turn.drawn_events else 0
    if effect > 0:
        return Moment("luck", f"A lucky break for {name}!")
    if effect < 0:
        return Moment("trouble", f"Trouble for {name}!")
    return Moment("event", f"The EVENT card, for {name}!")
