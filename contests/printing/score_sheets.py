"""The engine's score sheet, padded to twelve lines and divided between sheets of paper."""

from dataclasses import dataclass
from itertools import pairwise

from django.utils.safestring import SafeString, mark_safe

from contests.engine import sheet
from contests.engine.game import Game
from contests.engine.line import Status
from contests.engine.places import placings
from contests.engine.setup import LARGEST_FIELD
from contests.engine.sheet import CellText, Column, Kind
from contests.models import Contest, Stage
from contests.printing.paper import batches, type_size
from contests.typed.display import by_place
from contests.typed.sheet import cells

# In millimetres: the room for figures, the least to write in, and one printed character.
_ROOM, _NARROWEST, _CHARACTER = 202, 8.4, 1.45
_OUT: dict[str, str] = {Status.WITHDREW: "Out", Status.DISQUALIFIED: "DQ"}


@dataclass(frozen=True, slots=True)
class Row:
    cells: list[CellText]
    name: str = ""
    rating: str = ""
    place: str = ""
    out: str = ""

    @property
    def name_size(self) -> str:
        return type_size(self.name, 30)


@dataclass(frozen=True, slots=True)
class PrintedPage:
    """One sheet of paper. After the first, each opens with the CUM that the one before ended on."""

    heads: list[Column]
    rows: list[tuple[Row, SafeString]]

    @property
    def has_totals(self) -> bool:
        return any(head.kind is Kind.TOTAL for head in self.heads)


def blank(minutes: int) -> list[PrintedPage]:
    return _pages(sheet.usual_columns(minutes), [])


def typed(contest: Contest) -> list[PrintedPage]:
    """Twelve eaters to a sheet, in the order of their places."""
    heads, final = sheet.usual_columns(contest.minutes), contest.stage == Stage.FINISHED
    if not any(entry.amounts for entry in contest.field):
        heads = heads[-1:]
    rows = [
        Row(
            cells(e, heads),
            e.name,
            e.rating,
            str((final and e.place) or ""),
            _OUT.get(e.status, ""),
        )
        for e in by_place(contest.field)
    ]
    return [page for some in batches(rows, LARGEST_FIELD) for page in _pages(heads, list(some))]


def filled(game: Game, *, final: bool) -> list[PrintedPage]:
    """A game's score sheet. Places show only if `final`; before any card, every cell is blank."""
    heads = sheet.columns(game)
    places = {p.line: p.place for p in placings(game)} if final else {}
    rows = []
    for line in game.lines:
        figures = zip(heads, sheet.figures(game, line, heads), strict=True)
        texts = [
            sheet.cell_text(head, *figure) if game.turns else CellText() for head, figure in figures
        ]
        out = _OUT[line.out] if line.out else ""
        rows.append(Row(texts, line.name, str(line.rating), str(places.get(line) or ""), out))
    return _pages(heads, rows)


def _pages(heads: list[Column], rows: list[Row]) -> list[PrintedPage]:
    rows = rows + [Row([CellText()] * len(heads))] * (LARGEST_FIELD - len(rows))
    widest = max(len(text) for row in rows for c in row.cells for text in (c.figure, c.struck))
    most = int(_ROOM / max(_NARROWEST, widest * _CHARACTER))
    return [
        PrintedPage(heads[part], [(row, _cells(heads[part], row.cells[part])) for row in rows])
        for part in _divide(heads, most)
    ]


def _cells(heads: list[Column], cells: list[CellText]) -> SafeString:
    return mark_safe("".join(map(_cell, heads, cells)))


def _cell(head: Column, cell: CellText) -> str:
    struck = f"<s>{cell.struck}</s>" if cell.struck else ""
    return f'<td class="{head.kind}{" event" * cell.event}">{struck}{cell.figure}'


def _divide(heads: list[Column], most: int) -> list[slice]:
    """Divide the columns among the fewest sheets, evenly so that the last is not nearly empty."""
    return min((_fill(heads, size) for size in range(most // 2, most + 1)), key=len)


def _fill(heads: list[Column], size: int) -> list[slice]:
    """Split into sheets of about `size` columns at CUMs, keeping the last minute with the total."""
    cums = [index for index, head in enumerate(heads) if head.kind is Kind.CUM]
    last = len(heads) - 1
    cuts = [0]
    for here, following in pairwise([*cums[:-1], last]):
        if following - cuts[-1] >= size:
            cuts.append(here)
    return [slice(first, end + 1) for first, end in pairwise([*cuts, last])]
