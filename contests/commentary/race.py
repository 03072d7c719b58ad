"""The race for first place, and against the record, each time that a minute ends."""

from contests.commentary.board import Board
from contests.commentary.call import Call, Marks
from contests.commentary.words import counted
from contests.engine.game import Game

TIGHT = 0.15
"""A lead, as a share of what the leader eats in an average minute."""


def lead(game: Game, before: Board, now: Board) -> Call:
    left = counted(game.food.minutes - now.minute, "minute")
    if not (who := now.leader):
        return Call("level", who=now.leaders, total=now.top, left=left)
    if len(now.order) == 1:
        return Call("alone", who=who, total=now.top, left=left)
    call = _change(game, before, now)
    call.facts.update(who=who, next=now.order[1], total=now.top, gap=now.gap, left=left)
    return call


def _change(game: Game, before: Board, now: Board) -> Call:
    if now.leader not in now.eating:
        return Call("idle_lead")
    if now.minute == 1:
        return Call("first_lead")
    if now.leader is not before.leader:
        if before.leader and before.leader in now.totals:
            return Call("takes_lead", old=before.leader)
        return Call("in_front")
    if now.minute * 2 == game.food.minutes:
        return Call("halfway")
    if now.gap < TIGHT * now.top / now.minute:
        return Call("clings")
    if now.gap == before.gap:
        return Call("holds")
    return Call("stretches" if now.gap > before.gap else "shrinks", was=before.gap)


def record_pace(game: Game, marks: Marks, before: Board, now: Board) -> Call | None:
    """News when the leader gets on to it or the table falls off it, and now and then between."""
    record, who = marks.record, now.leader
    if record is None or now.minute < 2 or max(now.top, before.top) > record:
        return None
    pace = projected(game, now.top, now.minute)
    was_on = before.minute > 1 and projected(game, before.top, before.minute) > record
    if pace <= record:
        lost = was_on and before.leader in before.eating and who in now.eating
        return Call("off_pace", pace=pace, record=record) if lost else None
    if who and who in now.eating and (not was_on or now.minute % 3 == 0):
        return Call("on_pace", who=who, pace=pace, record=record)
    return None


def projected(game: Game, total: int, minute: int) -> int:
    return total * game.food.minutes // minute
