"""Remarks on single turns, in every minute but the last."""

from collections.abc import Iterable

from contests.commentary.board import CONTENDERS, Leaderboard, amounts
from contests.commentary.events import event_remarks
from contests.commentary.remark import Marks, Remark, Remarks
from contests.engine.game import Game
from contests.engine.line import Line
from contests.engine.turn import Turn

SURGE, SLUMP = 1.5, 0.55
"""The multiples of an eater's average so far at which a minute is unusually good or bad."""
MOST_REMARKS = 2


def turn_remarks(game: Game, marks: Marks, turns: Iterable[Turn], before: Leaderboard) -> Remarks:
    """Yield every event and passed record, and the first `MOST_REMARKS` other remarks."""
    told: set[str] = set()
    for turn in turns:
        yield from event_remarks(game, turn)
        line = game.lines[turn.seat]
        if turn.total is None or turn.amount is None:
            continue
        was, best = before.totals[line], marks.bests[turn.seat]
        if marks.record is not None and was <= marks.record < turn.total:
            yield Remark("past_record", who=line, total=turn.total, record=marks.record)
            continue
        if best is not None and was <= best < turn.total:
            remark: Remark | None = Remark("past_best", who=line, total=turn.total, best=best)
        else:
            remark = _unusual_amount(game, line, turn, before)
        if remark and len(told) < MOST_REMARKS and (topic := _topic(remark)) not in told:
            told.add(topic)
            yield remark


def _topic(remark: Remark) -> str:
    return "surge" if remark.kind == "biggest" else remark.kind


def _unusual_amount(game: Game, line: Line, turn: Turn, before: Leaderboard) -> Remark | None:
    if turn.minute < 2:
        return None
    amount, earlier = turn.amount or 0, amounts(line, before.minute)
    if amount and line.turns[before.minute - 1].paces and not earlier[-1]:
        return Remark("resumes", who=line, amount=amount)
    usual = sum(earlier) // len(earlier)
    high = amount > max(earlier)
    if high and _is_biggest(game, turn):
        return Remark("biggest", who=line, amount=amount)
    if len(earlier) < 2:
        return None  # One minute makes no average.
    if high and amount >= SURGE * usual:
        return Remark("surge", who=line, amount=amount, usual=usual)
    # An event has told its own story of a slow minute.
    slumps = amount < min(earlier) and amount <= SLUMP * usual and not turn.drawn_events
    if slumps and before.places[line] <= CONTENDERS:
        return Remark("slump", who=line, amount=amount, usual=usual)
    return None


def _is_biggest(game: Game, turn: Turn) -> bool:
    amount = turn.amount or 0
    return all((each.amount or 0) < amount for each in game.turns[: game.turns.index(turn)])
