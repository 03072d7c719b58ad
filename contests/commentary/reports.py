"""Facts for those who are not following line by line: screen readers and the group chat."""

from contests.commentary import result
from contests.commentary.board import Board
from contests.commentary.call import Call, Calls, Marks
from contests.commentary.words import counted, nth, sentence
from contests.engine.game import Game
from contests.engine.line import Line, Status
from contests.engine.places import leaders

LONGEST_RETOLD = 100

_PLAIN_VERDICTS = {"wins_narrowly": "wins", "wins_idle": "wins"}


def outcome(game: Game) -> Call:
    """The verdict without the fanfare."""
    call = result.verdict(game)
    return Call(f"plain_{_PLAIN_VERDICTS.get(call.kind, call.kind)}", **call.facts)


def state_of_play(game: Game) -> Call:
    if game.eat_off_fields:
        level = game.eat_off_fields[0]
        return Call("plain_eat_off", who=level, total=level[0].total)
    board = Board(game, game.completed)
    clock = f"{game.completed} of {game.food.minutes}"
    if board.leader and len(board.order) > 1:
        call = Call("plain_lead", gap=board.gap, next=board.order[1])
    else:
        call = Call("plain_alone" if board.leader else "plain_level")
    call.facts.update(who=board.leaders, total=board.top, clock=clock)
    return call


def runners_up(game: Game) -> Calls:
    for place, lines in result.podium(game).items():
        if place > 1:
            yield Call("plain_placed", who=lines, place=nth(place).title(), total=lines[0].total)


def turning_point(game: Game) -> Call:
    winners, last = leaders(game), game.food.minutes
    if game.eat_off_winners:
        extra = counted(game.turns[-1].minute - last, "extra minute")
        return Call("went_to_eat_off", who=game.eat_off_fields[0], extra=extra)
    if len(winners) != 1:
        return Call("ate_in_all", total=sum(line.total for line in game.lines))
    (who,) = winners
    for minute in range(last - 1, 0, -1):
        board = Board(game, minute)
        if board.leader is not who:
            when = "the last minute" if minute == last - 1 else f"minute {minute + 1}"
            if not (gap := board.behind(who)):
                return Call("broke_away", who=who, when=when)
            return Call("came_back", who=who, when=when, gap=gap, place=nth(board.places[who]))
    return Call("led_throughout", who=who)


def talking_points(game: Game, marks: Marks) -> Calls:
    """Best first."""
    yield from result.record(game, marks)
    winners = leaders(game)
    told = [(game.lines[turn.seat], turn) for turn in game.turns if turn.happenings]
    told.sort(key=lambda each: (not _left_on(each[0], each[1].minute), each[0] not in winners))
    for line, turn in told:
        story = sentence(turn.happenings[-1].event.text)
        kind = "retold"
        if _left_on(line, turn.minute):
            kind = "retold_disqualified" if line.out is Status.DISQUALIFIED else "retold_withdrew"
        if len(story) <= LONGEST_RETOLD:
            yield Call(kind, who=line, minute=str(turn.minute), story=story)
    yield from result.personal_bests(game, marks)


def _left_on(line: Line, minute: int) -> bool:
    return bool(line.out) and len(line.turns) == minute
