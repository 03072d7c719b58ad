"""Remarks on events: the chart's story, then its effect in words that need no rulebook."""

from charts.pieces.event import Effect, Event
from contests.commentary.remark import Remark, Remarks
from contests.commentary.words import counted, sentence
from contests.engine.game import Game
from contests.engine.turn import Turn


def event_remarks(game: Game, turn: Turn) -> Remarks:
    left = game.food.minutes - turn.minute
    for drawn in turn.drawn_events:
        event = drawn.event
        remark = _effect(event, turn, left) if left else Remark(_last_minute_kind(event))
        remark.facts.update(who=game.lines[turn.seat], story=sentence(event.text))
        yield remark


def _effect(event: Event, turn: Turn, left: int) -> Remark:
    match event.effect:
        case Effect.GRADES if event.amount:
            kind = "helped" if event.amount > 0 else "hindered"
            return Remark(kind, lasting=_lasting(event, left))
        case Effect.PACE if event.amount != 100:
            kind = "faster" if event.amount > 100 else "slower" if event.amount else "stopped"
            percent = f"{abs(event.amount - 100)}%"
            return Remark(kind, percent=percent, lasting=_lasting(event, left))
        case Effect.UNITS | Effect.PERCENT if turn.adjustment:
            return Remark("credited" if turn.adjustment > 0 else "docked", by=abs(turn.adjustment))
        case Effect.WITHDRAW:
            return Remark("withdraws", total=turn.total or 0)
        case Effect.DISQUALIFY:
            return Remark("disqualified")
    return Remark("story")


def _lasting(event: Event, left: int) -> str:
    if not event.minutes or event.minutes > left:
        return "to the end"
    return "this minute" if event.minutes == 1 else f"for {counted(event.minutes, 'minute')}"


def _last_minute_kind(event: Event) -> str:
    """The kind of remark for a last-minute event, where only the total or a place can change."""
    ruled = event.effect in {Effect.UNITS, Effect.PERCENT, Effect.DISQUALIFY}
    return "ruling_due" if ruled else "story"
