"""Remarks on the end of the last minute, any eat-off, and the result."""

from collections.abc import Sequence

from contests.commentary import people, season
from contests.commentary.board import Leaderboard
from contests.commentary.briefing import Briefing
from contests.commentary.race import TIGHT
from contests.commentary.remark import Marks, Remark, Remarks
from contests.commentary.words import nth
from contests.engine.game import Game
from contests.engine.line import Line
from contests.engine.places import leaders, placings
from contests.engine.turn import Turn

PODIUM = 3
NEAR_MISS = 0.97
"""A winning total of at least this share of the record is a near miss."""


def time_up(game: Game, marks: Marks, briefing: Briefing) -> Remarks:
    if game.eat_off_fields:
        level = game.eat_off_fields[0]
        yield Remark("eat_off", who=level, total=level[0].total)
    else:
        yield from final_results(game, marks, briefing)


def extra_minute(
    game: Game, marks: Marks, briefing: Briefing, turns: Sequence[Turn], extra: int
) -> Remarks:
    eaten = [turn for turn in turns if turn.amount is not None]
    for turn in eaten:
        yield Remark("extra_turn", who=game.lines[turn.seat], amount=turn.amount or 0)
    if game.finished and game.turns[-1] in eaten:
        yield from final_results(game, marks, briefing)
    elif extra < len(game.eat_off_fields):
        yield Remark("still_level", who=game.eat_off_fields[extra])


def final_results(game: Game, marks: Marks, briefing: Briefing) -> Remarks:
    """Personal bests, the podium from third place up, any record, and what it all means."""
    yield from personal_bests(game, marks)
    for place, lines in reversed(podium(game).items()):
        if place > 1:
            kind = "placed" if len(lines) == 1 else "placed_level"
            yield Remark(kind, who=lines, place=nth(place), total=lines[0].total)
    yield verdict(game)
    yield from record(game, marks)
    winners = leaders(game)
    if len(winners) == 1:
        yield from people.winners_story(winners[0], briefing)
    places = {placing.line: placing.place for placing in placings(game) if placing.place}
    yield from season.afterwards(briefing.stables, "stables", places)
    yield from season.afterwards(briefing.eaters, "eaters", places)
    if briefing.title and len(winners) == 1:
        yield Remark("crowned", who=winners[0], title=briefing.title)
    elif briefing.title and winners:
        yield Remark("crown_shared", who=winners, title=briefing.title)


def podium(game: Game) -> dict[int, list[Line]]:
    by_place: dict[int, list[Line]] = {}
    for placing in placings(game):
        if placing.place and placing.place <= PODIUM:
            by_place.setdefault(placing.place, []).append(placing.line)
    return by_place


def verdict(game: Game) -> Remark:
    winners, board = leaders(game), Leaderboard(game, game.food.minutes)
    if not winners:
        return Remark("no_winner")
    if len(winners) > 1:
        return Remark("shared", who=winners, total=board.top)
    (who,) = winners
    if game.eat_off_winners:
        return Remark("wins_eat_off", who=who, total=board.top)
    if len(board.order) == 1:
        return Remark("wins_alone", who=who, total=board.top)
    close = board.gap < TIGHT * board.top / game.food.minutes
    kind = "wins_idle" if who.out else "wins_narrowly" if close else "wins"
    return Remark(kind, who=who, total=board.top, gap=board.gap)


def record(game: Game, marks: Marks) -> Remarks:
    board = Leaderboard(game, game.food.minutes)
    if marks.record is None or not board.leaders:
        return
    if board.top >= marks.record:
        kind = "record" if board.top > marks.record else "record_equalled"
        yield Remark(kind, who=board.leaders, total=board.top, record=marks.record)
    elif board.top >= NEAR_MISS * marks.record:
        yield Remark("record_missed", gap=marks.record - board.top, record=marks.record)


def personal_bests(game: Game, marks: Marks) -> Remarks:
    board = Leaderboard(game, game.food.minutes)
    beaten = {
        line: best
        for line in board.order
        if (best := marks.bests[line.seat]) is not None and line.total > best
    }
    if len(beaten) > 1:
        yield Remark("bests", who=list(beaten))
    else:
        for line, best in beaten.items():
            yield Remark("best", who=line, total=line.total, best=best)
