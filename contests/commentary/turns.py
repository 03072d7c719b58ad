"""What stands out while an ordinary minute is being eaten."""

from collections.abc import Iterable

from contests.commentary.board import CONTENDERS, Board, amounts
from contests.commentary.call import Call, Calls, Marks
from contests.commentary.events import stories
from contests.engine.game import Game
from contests.engine.line import Line
from contests.engine.turn import Turn

SURGE, SLUMP = 1.5, 0.55
"""A minute's amount, over that eater's average until then."""
MOST_REMARKS = 2


def during(game: Game, marks: Marks, turns: Iterable[Turn], before: Board) -> Calls:
    """Events and the record are always told. The rest is rationed, first come first served."""
    told: set[str] = set()
    for turn in turns:
        yield from stories(game, turn)
        line = game.lines[turn.seat]
        if turn.total is None or turn.amount is None:
            continue
        was, best = before.totals[line], marks.bests[turn.seat]
        if marks.record is not None and was <= marks.record < turn.total:
            yield Call("past_record", who=line, total=turn.total, record=marks.record)
            continue
        if best is not None and was <= best < turn.total:
            call: Call | None = Call("past_best", who=line, total=turn.total, best=best)
        else:
            call = _form(game, line, turn, before)
        if call and len(told) < MOST_REMARKS and (topic := _topic(call)) not in told:
            told.add(topic)
            yield call


def _topic(call: Call) -> str:
    return "surge" if call.kind == "biggest" else call.kind


def _form(game: Game, line: Line, turn: Turn, before: Board) -> Call | None:
    if turn.minute < 2:
        return None
    amount, earlier = turn.amount or 0, amounts(line, before.minute)
    if amount and line.turns[before.minute - 1].paces and not earlier[-1]:
        return Call("resumes", who=line, amount=amount)
    usual = sum(earlier) // len(earlier)
    high = amount > max(earlier)
    if high and _is_biggest(game, turn):
        return Call("biggest", who=line, amount=amount)
    if len(earlier) < 2:
        return None  # One minute makes no average.
    if high and amount >= SURGE * usual:
        return Call("surge", who=line, amount=amount, usual=usual)
    # An event has told its own story of a slow minute.
    slumps = amount < min(earlier) and amount <= SLUMP * usual and not turn.happenings
    if slumps and before.places[line] <= CONTENDERS:
        return Call("slump", who=line, amount=amount, usual=usual)
    return None


def _is_biggest(game: Game, turn: Turn) -> bool:
    amount = turn.amount or 0
    return all((each.amount or 0) < amount for each in game.turns[: game.turns.index(turn)])
