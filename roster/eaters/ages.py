"""Who ages between seasons, and who is pinned."""

from charts.editor import Editor, editing
from charts.starter.tables import read_table
from roster.eaters.editing import AGED, put_eaters
from roster.models import League, User
from roster.models.eater import EaterQuerySet


def set_pinned(league: League, eaters: EaterQuerySet, by: User, *, pinned: bool) -> int:
    """Returns how many of them were not so already."""
    with editing(league.box, by.pk) as editor:
        return put_pinned(editor, league, eaters, pinned=pinned)


def put_pinned(editor: Editor, league: League, eaters: EaterQuerySet, *, pinned: bool) -> int:
    values = {"pinned": "yes" if pinned else ""}
    cards = [(eater, values) for eater in eaters.exclude(pinned=pinned).order_by("key")]
    put_eaters(editor, league, cards)
    return len(cards)


def give_founders_ages(league: League, by: User) -> None:
    """For a league that was founded without ages. Others get theirs at their first off-season."""
    ages = {row["name"]: row["age"] for row in read_table("eaters")}
    with editing(league.box, by.pk) as editor:
        founders = league.eaters.ageing().filter(age=None, name__in=ages).order_by("key")
        put_eaters(editor, league, ((each, {"age": ages[each.name]}) for each in founders), AGED)
