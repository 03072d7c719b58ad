"""Reads and renders a food chart's 600 inputs. As form fields they would take 0.1 s to render."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from html import escape

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from charts.heat import shade
from charts.merge import Values
from charts.names import tidy
from charts.pieces.amount import Amount, format_amount, parse_amount
from charts.pieces.card import ROWS
from charts.pieces.faults import RuleError
from charts.pieces.grade import GRADES
from charts.sheets.sheet import number

GRID = [[f"{grade.name}{row}" for grade in GRADES] for row in range(1, ROWS + 1)]
CELLS = [name for row in GRID for name in row]

_INPUT = '<input name="{0}" aria-label="{0}" value="{1}" inputmode="decimal"'
_CELL = f'<td class="heat-{{2}}">{_INPUT}></td>'
_MARKED = f'<td class="heat-{{2}}">{_INPUT} id="{{0}}" aria-invalid="true" title="{{3}}">{{4}}</td>'


def typed_cells(data: Mapping[str, str]) -> dict[str, str]:
    """The posted cells, with valid amounts normalised so that 6,2 equals 6.20."""
    cells = {name: tidy(data[name]) for name in CELLS if name in data}
    for name, text in cells.items():
        with suppress(RuleError):
            cells[name] = format_amount(parse_amount(number(text)))
    return cells


def draw_rows(values: Values, faults: Values, theirs: Values) -> Iterator[SafeString]:
    top = _amount(values["A1"])

    def draw(name: str) -> str:
        other = format_html("<small>{}</small>", theirs[name]) if name in theirs else ""
        parts = name, values[name], shade(_amount(values[name]), top)
        if name in faults:
            return format_html(_MARKED, *parts, faults[name], other)
        return _CELL.format(name, escape(values[name]), parts[2])

    return (mark_safe("".join(map(draw, row))) for row in GRID)


def _amount(text: str) -> Amount:
    with suppress(RuleError):
        return parse_amount(text)
    return 0
