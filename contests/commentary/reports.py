"""Remarks for the screen reader's summary and the recap."""

from contests.commentary import result
from contests.commentary.board import Leaderboard
from contests.commentary.remark import Marks, Remark, Remarks
from contests.commentary.words import counted, nth, sentence
from contests.engine.game import Game
from contests.engine.line import Line, Status
from contests.engine.places import leaders

LONGEST_RETOLD = 100

_PLAIN_VERDICTS = {"wins_narrowly": "wins", "wins_idle": "wins"}


def outcome(game: Game) -> Remark:
    """The result, in its plain wording."""
    remark = result.verdict(game)
    return Remark(f"plain_{_PLAIN_VERDICTS.get(remark.kind, remark.kind)}", **remark.facts)


def state_of_play(game: Game) -> Remark:
    if game.eat_off_fields:
        level = game.eat_off_fields[0]
        return Remark("plain_eat_off", who=level, total=level[0].total)
    board = Leaderboard(game, game.completed)
    clock = f"{game.completed} of {game.food.minutes}"
    if board.leader and len(board.order) > 1:
        remark = Remark("plain_lead", gap=board.gap, next=board.order[1])
    else:
        remark = Remark("plain_alone" if board.leader else "plain_level")
    remark.facts.update(who=board.leaders, total=board.top, clock=clock)
    return remark


def runners_up(game: Game) -> Remarks:
    for place, lines in result.podium(game).items():
        if place > 1:
            yield Remark("plain_placed", who=lines, place=nth(place).title(), total=lines[0].total)


def turning_point(game: Game) -> Remark:
    winners, last = leaders(game), game.food.minutes
    if game.eat_off_winners:
        extra = counted(game.turns[-1].minute - last, "extra minute")
        return Remark("went_to_eat_off", who=game.eat_off_fields[0], extra=extra)
    if len(winners) != 1:
        return Remark("ate_in_all", total=sum(line.total for line in game.lines))
    (who,) = winners
    for minute in range(last - 1, 0, -1):
        board = Leaderboard(game, minute)
        if board.leader is not who:
            when = "the last minute" if minute == last - 1 else f"minute {minute + 1}"
            if not (gap := board.behind(who)):
                return Remark("broke_away", who=who, when=when)
            return Remark("came_back", who=who, when=when, gap=gap, place=nth(board.places[who]))
    return Remark("led_throughout", who=who)


def talking_points(game: Game, marks: Marks) -> Remarks:
    """Remarks that could end the recap, the most notable first."""
    yield from result.record(game, marks)
    winners = leaders(game)
    told = [(game.lines[turn.seat], turn) for turn in game.turns if turn.drawn_events]
    told.sort(key=lambda each: (not _left_on(each[0], each[1].minute), each[0] not in winners))
    for line, turn in told:
        story = sentence(turn.drawn_events[-1].event.text)
        kind = "retold"
        if _left_on(line, turn.minute):
            kind = "retold_disqualified" if line.out is Status.DISQUALIFIED else "retold_withdrew"
        if len(story) <= LONGEST_RETOLD:
            yield Remark(kind, who=line, minute=str(turn.minute), story=story)
    yield from result.personal_bests(game, marks)


def _left_on(line: Line, minute: int) -> bool:
    return bool(line.out) and len(line.turns) == minute
