"""The engine's score sheet, ruled to twelve lines and divided between sheets of paper."""

from dataclasses import dataclass, replace
from itertools import pairwise

from django.utils.safestring import SafeString, mark_safe

from charts.contents import Contents
from charts.pieces.amount import Amount, format_amount, format_signed
from charts.pieces.rating import RATINGS
from contests.engine import sheet
from contests.engine.game import Game
from contests.engine.line import Status
from contests.engine.places import placings
from contests.engine.setup import LARGEST_FIELD, Charts, Entrant, Setup
from contests.engine.sheet import Column, Kind
from contests.engine.turn import Turn
from contests.printing.paper import type_size

# In millimetres: the room for figures, the least to write in, and one printed character.
_ROOM, _NARROWEST, _CHARACTER = 202, 8.4, 1.45
_OUT = {Status.WITHDREW: "Out", Status.DISQUALIFIED: "DQ"}


@dataclass(frozen=True, slots=True)
class Box:
    figure: str = ""
    struck: str = ""
    event: bool = False

    def html(self, kind: Kind) -> str:
        struck = f"<s>{self.struck}</s>" if self.struck else ""
        return f'<td class="{kind}{" event" * self.event}">{struck}{self.figure}'


@dataclass(frozen=True, slots=True)
class Row:
    boxes: list[Box]
    name: str = ""
    rating: str = ""
    place: str = ""
    out: str = ""

    @property
    def name_size(self) -> str:
        return type_size(self.name, 30)


@dataclass(frozen=True, slots=True)
class Leaf:
    """One sheet of paper. After the first, each opens with the CUM that the one before ended on."""

    heads: list[Column]
    rows: list[tuple[Row, SafeString]]


def blank(box: Contents, minutes: int) -> list[Leaf]:
    # The engine gives the columns of a game, so it is asked about one that never starts.
    dish = box.menu[0]
    charts = Charts(replace(dish.chart, minutes=minutes), dish.push, box.events, box.deck)
    nobody = tuple(Entrant(name, RATINGS[0]) for name in "AB")
    return _leaves(sheet.columns(Game(Setup(charts, nobody))), [])


def filled(game: Game, *, final: bool) -> list[Leaf]:
    """Only a final sheet has places. Until the first card, TOTAL is left free to write in."""
    heads = sheet.columns(game)
    places = {p.line: p.place for p in placings(game)} if final else {}
    rows = []
    for line in game.lines:
        figures = zip(heads, sheet.boxes(game, line, heads), strict=True)
        boxes = [_box(head, *figure) if game.turns else Box() for head, figure in figures]
        out = _OUT[line.out] if line.out else ""
        rows.append(Row(boxes, line.name, str(line.rating), str(places.get(line) or ""), out))
    return _leaves(heads, rows)


def _box(head: Column, amount: Amount | None, turn: Turn | None) -> Box:
    if turn and head.kind in {Kind.PUSH, Kind.ADJ}:
        return Box(format_signed(amount) if amount else "–")
    first = turn and turn.replaced
    return Box(
        figure="" if amount is None else format_amount(amount),
        struck=format_amount(first.amount) if first and first.amount != amount else "",
        event=bool(turn and turn.happenings),
    )


def _leaves(heads: list[Column], rows: list[Row]) -> list[Leaf]:
    rows = rows + [Row([Box()] * len(heads))] * (LARGEST_FIELD - len(rows))
    widest = max(len(text) for row in rows for b in row.boxes for text in (b.figure, b.struck))
    most = int(_ROOM / max(_NARROWEST, widest * _CHARACTER))
    return [
        Leaf(heads[part], [(row, _cells(heads[part], row.boxes[part])) for row in rows])
        for part in _divide(heads, most)
    ]


def _cells(heads: list[Column], boxes: list[Box]) -> SafeString:
    return mark_safe("".join(box.html(head.kind) for head, box in zip(heads, boxes, strict=True)))


def _divide(heads: list[Column], most: int) -> list[slice]:
    """As few sheets as will do, each only as full as that takes, so that the last is no stub."""
    return min((_fill(heads, size) for size in range(most // 2, most + 1)), key=len)


def _fill(heads: list[Column], size: int) -> list[slice]:
    """Cut only at a CUM, and keep the last minute with its push and total."""
    cums = [index for index, head in enumerate(heads) if head.kind is Kind.CUM]
    last = len(heads) - 1
    cuts = [0]
    for here, following in pairwise([*cums[:-1], last]):
        if following - cuts[-1] >= size:
            cuts.append(here)
    return [slice(first, end + 1) for first, end in pairwise([*cuts, last])]
