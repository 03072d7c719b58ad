"""Food charts from a spreadsheet."""

from dataclasses import replace

from charts.differences import food_details
from charts.editor import Editor
from charts.models import Food
from charts.pieces.amount import format_amount, parse_whole
from charts.pieces.card import ROWS
from charts.pieces.faults import Fault, Faults, RuleError, quoted
from charts.pieces.food import LONGEST, SHORTEST, read_cells
from charts.pieces.grade import GRADES
from charts.sheets.naming import grouped, kept, spellings
from charts.sheets.notes import Notes
from charts.sheets.sheet import Line, Record, Table, heading, located, number

_LETTERS = [grade.name for grade in GRADES]
_DETAILS = ("unit", "minutes", "record", "push", "retired")
_KEYS = {
    **{key: key for key in (*_DETAILS, "eat")},
    **{letter.lower(): letter for letter in _LETTERS},
    "food": "name",
    "name": "name",
    "push chart": "push",
    "row": "eat",
    "#": "eat",
}


def is_header(headings: set[str]) -> bool:
    return len(headings & {letter.lower() for letter in _LETTERS}) > len(_LETTERS) // 2


def load(editor: Editor, table: Table, into: str) -> list[str]:
    """Save the table's foods, and return their names."""
    records = _with_eat_heading(table).records(_KEYS, "is not a column of a food chart.")
    if records and (missing := [letter for letter in _LETTERS if letter not in records[0].values]):
        raise RuleError(Fault(f"Column {', '.join(missing)} is missing.", table.header.number))
    foods = {food.name: food for food in editor.box.foods.select_related("push")}
    faults = Faults()
    groups = grouped(table, records, spellings(foods), into, "food")
    # Retiring comes last, so that a file can retire the only food on the menu and add another.
    for name in sorted(groups, key=lambda name: groups[name][0].values.get("retired") == "yes"):
        with faults.at(part=name):
            _load_food(editor, foods.get(name) or Food(name=name), groups[name], table.notes)
    faults.raise_any()
    return list(groups)


def _with_eat_heading(table: Table) -> Table:
    """Give the column of row numbers the heading "eat", since a printed chart leaves it blank."""
    cells = list(table.header.cells)
    headings = [heading(cell) for cell in cells]
    if "eat" not in map(_KEYS.get, headings) and "a" in headings[1:]:
        corner = headings.index("a") - 1
        if not cells[corner] and any(any(line.cells[corner : corner + 1]) for line in table.lines):
            cells[corner] = "eat"
    return replace(table, header=Line(table.header.number, cells))


def _load_food(editor: Editor, food: Food, records: list[Record], notes: Notes) -> None:
    details = _details(records)
    rows = _in_order(records)
    cells = [[number(row.values[letter]) for letter in _LETTERS] for row in rows]
    with located(rows):
        if food.pk:
            stored = food_details(food)
            details = {key: kept(notes, text, stored[key]) for key, text in details.items()}
            for key in _DETAILS:
                if key in rows[0].values and key not in details and stored[key]:
                    notes.add("Kept, though its cell is empty", f"{food.name}, {key}")
        else:
            details = _defaults(editor, details, cells) | details | {"name": food.name}
        editor.put_food(food, details, cells)


def _details(records: list[Record]) -> dict[str, str]:
    details: dict[str, str] = {}
    faults = Faults()
    for record in records:
        for key in _DETAILS:
            text = number(record.values.get(key, ""))
            if text and details.setdefault(key, text) != text:
                message = f"{quoted(text)} is not the {quoted(details[key])} of an earlier row."
                faults.append(Fault(message, record.number, key))
    faults.raise_any()
    return details


def _in_order(records: list[Record]) -> list[Record]:
    if "eat" not in records[0].values:
        return records
    faults = Faults()
    by_number: dict[int, Record] = {}
    for record in records:
        with faults.at(record.number, "eat"):
            eat = parse_whole(record.values["eat"], 1, ROWS)
            if (first := by_number.setdefault(eat, record)).values != record.values:
                raise RuleError(f"EAT {eat} is on row {first.number} too.")
    faults.raise_any()
    if missing := [str(eat) for eat in range(1, ROWS + 1) if eat not in by_number]:
        raise RuleError(f"There is no row for EAT {', '.join(missing)}.")
    return [by_number[eat] for eat in sorted(by_number)]


def _defaults(editor: Editor, details: dict[str, str], cells: list[list[str]]) -> dict[str, str]:
    """A record and a push chart for a new food, in case the file gives none."""
    if missing := [key for key in ("unit", "minutes") if key not in details]:
        raise RuleError(f"This is a new food, so it needs a column for {' and '.join(missing)}.")
    faults = Faults()
    with faults.at(column="minutes"):
        minutes = parse_whole(details["minutes"], SHORTEST, LONGEST)
    faults.raise_any()
    record = sum(row[0] for row in read_cells(cells)) * minutes // ROWS
    return {"record": format_amount(record), "push": editor.push_for(record)}
