"""The roster as a spreadsheet."""

from contextlib import suppress

from charts.contents import contents
from charts.editor import Editor
from charts.food_details import ROSTER_HEADINGS
from charts.names import as_saved_by_excel, fold
from charts.pieces.faults import Fault, Faults, RuleError, quoted
from charts.pieces.rating import Rating
from charts.sheets.naming import kept, note_absent, note_respelt, spellings
from charts.sheets.notes import Notes
from charts.sheets.sheet import Record, Table, heading
from charts.sheets.writing import Rows
from roster.eaters.editing import clean, labels, put_eaters
from roster.models import Eater, League
from roster.models.eater import OLDEST, YOUNGEST

_NOT_A_FOOD = (
    "is not a food in this league, and it holds ratings. Add the food, or rename or delete the "
    "column."
)
_NOT_AN_AGE = f"Ages left out, as they are not whole numbers from {YOUNGEST} to {OLDEST}"
_LETTERS_BUT_NOT_GRADES = {"gender", "sex"}
_AGE, _AGE_IF_A_FOOD = "age", "age of eater"


def roster_rows(league: League) -> Rows:
    foods = contents(league.box).foods.values()
    age = _AGE_IF_A_FOOD if any(heading(food.name) == _AGE for food in foods) else _AGE
    yield ["name", "hometown", *(food.name for food in foods), "character", "retired", age]
    keys = ["name", "hometown", *(food.key for food in foods), "bio", "retired", "age"]
    for eater in league.eaters.order_by("key"):
        yield list(map(eater.values().get, keys))


def is_header(headings: set[str]) -> bool:
    return "name" in map(ROSTER_HEADINGS.get, headings)


def load(editor: Editor, league: League, table: Table) -> None:
    """Only the columns that are there change anything, and nobody is removed."""
    foods = {food.name: food.key for food in contents(editor.box).foods.values()}
    keys = {spelling: foods[name] for spelling, name in spellings(foods).items()} | ROSTER_HEADINGS
    keys = dict.fromkeys([_AGE, _AGE_IF_A_FOOD], "age") | keys
    records = table.records(keys, _NOT_A_FOOD, holds_no_ratings)
    eaters = _by_key(league, {fold(record.values["name"]) for record in records})
    names = labels(editor)
    faults = Faults()
    cards: dict[str, tuple[Eater, Record]] = {}
    for record in records:
        card = Record(record.number, _cleaned(record, names, faults, table.notes))
        if "name" not in card.values:
            continue
        eater = eaters.get(key := fold(card.values["name"])) or Eater(league=league)
        if eater.pk:
            _keep_spellings(card, eater, table.notes)
        _, first = cards.setdefault(eater.key or key, (eater, card))
        faults.extend(
            Fault(_twice(first, key), card.number, names[key])
            for key, value in card.values.items()
            if key != "name" and first.values.get(key, value) != value
        )
    faults.raise_any()
    put_eaters(editor, league, [(eater, card.values) for eater, card in cards.values()])
    everyone = league.eaters.order_by("key").values_list("key", "name")
    note_absent(table.notes, "eater", (name for key, name in everyone if key not in cards))


def holds_no_ratings(key: str, cells: list[str]) -> bool:
    """One range like C-H gives a column away. A lone letter may be anything, so most must be."""
    ratings = []
    for cell in cells:
        with suppress(RuleError):
            ratings.append(Rating.parse(cell))
    words = sum(any(map(str.isalnum, cell)) for cell in cells)
    is_mostly_grades = 2 * len(ratings) >= words > 0 and key not in _LETTERS_BUT_NOT_GRADES
    return not is_mostly_grades and all(rating.is_single for rating in ratings)


def _by_key(league: League, keys: set[str]) -> dict[str, Eater]:
    """A question mark may stand for a letter that Excel could not save, and so for anyone."""
    is_garbled = any("?" in key for key in keys)
    eaters = list(league.eaters.all() if is_garbled else league.eaters.filter(key__in=keys))
    garbled: dict[str, list[Eater]] = {}
    for eater in eaters:
        garbled.setdefault(fold(as_saved_by_excel(eater.name)), []).append(eater)
    known = {key: alike[0] for key, alike in garbled.items() if len(alike) == 1}
    return known | {eater.key: eater for eater in eaters}


def _cleaned(record: Record, names: dict[str, str], faults: Faults, notes: Notes) -> dict[str, str]:
    values = {}
    for key, text in record.values.items():
        try:
            values[key] = clean(key, text)
        except RuleError as error:
            if key == "age":  # A club's own column may hold anything, and the game can do without.
                notes.row(_NOT_AN_AGE, record.number, quoted(text))
            else:
                faults.append(Fault(str(error), record.number, names[key]))
    return values


def _keep_spellings(card: Record, eater: Eater, notes: Notes) -> None:
    """The name only finds the eater, so “JOSE” in a file does not rename José."""
    note_respelt(notes, card.values["name"], eater.name)
    card.values["name"] = eater.name
    for key, stored in (("hometown", eater.hometown), ("bio", eater.bio)):
        if key in card.values:
            card.values[key] = kept(notes, card.values[key], stored)


def _twice(first: Record, key: str) -> str:
    there = quoted(first.values[key]) if first.values[key] else "nothing"
    return f"{first.values['name']} is on row {first.number} too, with {there} here."
