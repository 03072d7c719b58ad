"""Events: the chart's own story, then what it does, for someone who does not know the rules."""

from charts.pieces.event import Effect, Event
from contests.commentary.call import Call, Calls
from contests.commentary.words import counted, sentence
from contests.engine.game import Game
from contests.engine.turn import Turn


def stories(game: Game, turn: Turn) -> Calls:
    left = game.food.minutes - turn.minute
    for happening in turn.happenings:
        event = happening.event
        call = _effect(event, turn, left) if left else Call(_held(event))
        call.facts.update(who=game.lines[turn.seat], story=sentence(event.text))
        yield call


def _effect(event: Event, turn: Turn, left: int) -> Call:
    match event.effect:
        case Effect.GRADES if event.amount:
            return Call("helped" if event.amount > 0 else "hindered", lasting=_lasting(event, left))
        case Effect.PACE if event.amount != 100:
            kind = "faster" if event.amount > 100 else "slower" if event.amount else "stopped"
            return Call(kind, percent=f"{abs(event.amount - 100)}%", lasting=_lasting(event, left))
        case Effect.UNITS | Effect.PERCENT if turn.adjustment:
            return Call("credited" if turn.adjustment > 0 else "docked", by=abs(turn.adjustment))
        case Effect.WITHDRAW:
            return Call("withdraws", total=turn.total or 0)
        case Effect.DISQUALIFY:
            return Call("disqualified")
    return Call("story")


def _lasting(event: Event, left: int) -> str:
    if not event.minutes or event.minutes > left:
        return "to the end"
    return "this minute" if event.minutes == 1 else f"for {counted(event.minutes, 'minute')}"


def _held(event: Event) -> str:
    """In the last minute the effect waits for the push, and most have nothing left to act on."""
    ruled = event.effect in {Effect.UNITS, Effect.PERCENT, Effect.DISQUALIFY}
    return "ruling_due" if ruled else "story"
