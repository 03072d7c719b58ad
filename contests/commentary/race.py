"""Remarks on the lead and on record pace, at the end of each minute."""

from contests.commentary.board import Leaderboard
from contests.commentary.remark import Marks, Remark
from contests.commentary.words import counted
from contests.engine.game import Game

TIGHT = 0.15
"""A lead is close when it is under this share of what the leader eats in an average minute."""


def lead(game: Game, before: Leaderboard, now: Leaderboard) -> Remark:
    left = counted(game.food.minutes - now.minute, "minute")
    if not (who := now.leader):
        return Remark("level", who=now.leaders, total=now.top, left=left)
    if len(now.order) == 1:
        return Remark("alone", who=who, total=now.top, left=left)
    remark = _change(game, before, now)
    remark.facts.update(who=who, next=now.order[1], total=now.top, gap=now.gap, left=left)
    return remark


def _change(game: Game, before: Leaderboard, now: Leaderboard) -> Remark:
    if now.leader not in now.eating:
        return Remark("idle_lead")
    if now.minute == 1:
        return Remark("first_lead")
    if now.leader is not before.leader:
        if before.leader and before.leader in now.totals:
            return Remark("takes_lead", old=before.leader)
        return Remark("in_front")
    if now.minute * 2 == game.food.minutes:
        return Remark("halfway")
    if now.gap < TIGHT * now.top / now.minute:
        return Remark("clings")
    if now.gap == before.gap:
        return Remark("holds")
    return Remark("stretches" if now.gap > before.gap else "shrinks", was=before.gap)


def record_pace(game: Game, marks: Marks, before: Leaderboard, now: Leaderboard) -> Remark | None:
    """A remark when record pace is reached or lost, and every third minute while it holds."""
    record, who = marks.record, now.leader
    if record is None or now.minute < 2 or max(now.top, before.top) > record:
        return None
    pace = projected(game, now.top, now.minute)
    was_on = before.minute > 1 and projected(game, before.top, before.minute) > record
    if pace <= record:
        lost = was_on and before.leader in before.eating and who in now.eating
        return Remark("off_pace", pace=pace, record=record) if lost else None
    if who and who in now.eating and (not was_on or now.minute % 3 == 0):
        return Remark("on_pace", who=who, pace=pace, record=record)
    return None


def projected(game: Game, total: int, minute: int) -> int:
    return total * game.food.minutes // minute
