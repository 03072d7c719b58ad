"""A league in which every name is as long, and every amount as large, as the site allows."""

from charts.editor import editing
from charts.models import Food
from charts.pieces.card import ROWS
from charts.pieces.grade import GRADES
from roster.eaters.editing import put_eaters
from roster.models import Eater
from tests import cast

FEAST = "Deep-Fried Mammoth Marshmallow Wontons W"


def add_food(league, name=FEAST, minutes=30, amount="99999.99"):
    """Every cell is the same, so eaters who meet no event tie."""
    details = {"name": name, "unit": "mammoth wheelbarrows", "minutes": str(minutes)}
    with editing(league.box, None) as editor:
        cells = [[amount] * len(GRADES)] * ROWS
        editor.put_food(Food(), details | {"record": amount, "push": "Crumbs"}, cells)
    return cast.food(league, name)


def replace_roster(league, foods, size=12):
    league.eaters.update(retired=True)
    card = {"hometown": "W" * 60} | {food.key: "M-W" for food in foods}
    with editing(league.box, None) as editor:
        cards = [(Eater(league=league), card | {"name": f"{n:W>60}"}) for n in range(size)]
        put_eaters(editor, league, cards)


def tied_contest(league, food):
    """Played to the end of a five-minute eat-off, since no event has any effect."""
    quiet = [{"from": 1, "to": 100, "text": "Nothing.", "effect": "none"}]
    with editing(league.box, None) as editor:
        editor.put_events(dict.fromkeys(["pre", "mid", "post"], quiet))
        editor.put_push("Crumbs", [{"from": 1, "to": 100, "result": "+99999.99"}])
    league.eat_off = True
    league.save(update_fields=["eat_off"])
    return cast.step(cast.locked(league, food, size=12, name="W" * 80), "end")
