"""Adding a food whose cells come from the starter box's generator."""

from charts.editor import Editor
from charts.merge import Values
from charts.models import Food
from charts.pieces.amount import parse_amount
from charts.pieces.faults import Faults
from charts.starter.generator import generate


def add_generated_food(editor: Editor, details: Values) -> Food:
    """`details` has its name, unit, minutes and record."""
    record = parse_amount(details["record"])
    faults = Faults()
    with faults.at(column="record"):
        chart = generate(details["name"], details["unit"], int(details["minutes"]), record)
    faults.raise_any()
    food = Food()
    push = editor.push_for(record)
    editor.put_food(food, {**details, "push": push}, chart.to_json()["chart"])
    return food
