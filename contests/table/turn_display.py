"""One turn laid out on the table: the eater, the cards, and the chart cell that they led to."""

from dataclasses import dataclass

from django.utils.functional import cached_property
from django.utils.safestring import SafeString, mark_safe

from charts.pieces.amount import format_amount
from charts.pieces.card import ROWS
from charts.pieces.event_charts import title
from charts.pieces.grade import GRADES
from contests.engine import meaning
from contests.engine.game import Game
from contests.engine.turn import Purpose, Turn
from contests.models import Entry

_STRIP, _WINDOW, _NARROW_WINDOW = 10, 5, 3
_ENTRY_READ = {Purpose.MOD: "mod", Purpose.EAT: "eat"}


def _window(centre: int, size: int, length: int) -> range:
    start = max(0, min(centre - size // 2, length - size))
    return range(start, start + size)


@dataclass
class TurnDisplay:
    game: Game
    turn: Turn
    entry: Entry

    @cached_property
    def drawn(self) -> list[meaning.Drawn]:
        return list(meaning.draws_in(self.game, self.turn))

    @property
    def key(self) -> str:
        """A prefix for this turn's element ids, so that only new cards are animated."""
        return f"{self.turn.minute}-{self.turn.seat}"

    def cards(self) -> list[dict[str, object]]:
        return [
            {
                "id": f"card-{self.key}-{drawn.number}",
                "face": drawn.face and {k: str(v) for k, v in drawn.face.to_json().items()},
                "read": _ENTRY_READ.get(drawn.purpose, "event"),
                "purpose": "+#" if drawn.purpose is Purpose.HUNDREDTHS else drawn.purpose.value,
            }
            for drawn in self.drawn
        ]

    def grade_strip(self) -> SafeString:
        """The grades around the eater's rating, with the rating and the column used marked."""
        rating, cell = self.game.lines[self.turn.seat].rating, self.turn.first_cell
        column = cell.column if cell else self.turn.column
        shown = _window((rating.best + rating.worst + 1) // 2, _STRIP, len(GRADES))
        if column is not None and column not in shown:
            shown = _window(column, _STRIP, len(GRADES))
        kinds = dict.fromkeys(range(rating.best, rating.worst + 1), "rated") | {column: "hit"}
        return mark_safe("".join(f'<i class="{kinds.get(n, "")}">{GRADES[n]}</i>' for n in shown))

    def describe_mod(self) -> str:
        return meaning.describe_mod(self.game.lines[self.turn.seat].rating, self.turn)

    def excerpt(self) -> SafeString | None:
        """The part of the food chart around the cell in use. Before the EAT card, no row is lit."""
        column, row = self.turn.column, self.turn.row
        if column is None:
            return None
        across = _window(column, _WINDOW, len(GRADES))
        marks = {c: ' class="lit"' if c == column else "" for c in across}
        html = ["<tr><td>", *(f"<th{marks[c]}>{GRADES[c]}" for c in across)]
        near = _window(row - 1, _NARROW_WINDOW, ROWS)
        for r in _window(row - 1, _WINDOW, ROWS):
            amounts = self.game.food.cells[r]
            kind = ' class="lit"' if r + 1 == row else "" if r in near else ' class="far"'
            html.append(f"<tr{kind}><th>{r + 1}")
            html += (f"<td{marks[c]}>{format_amount(amounts[c])}" for c in across)
        return mark_safe("".join(html))

    def amount(self) -> str:
        return "" if self.turn.amount is None else format_amount(self.turn.amount)

    def extras(self) -> list[str]:
        turn = self.turn
        paces = [f"at {pace}% pace" for pace in turn.paces]
        return [*paces, *[f"+{format_amount(turn.pushed)} on the push"] * bool(turn.pushed)]

    def stories(self) -> list[dict[str, str]]:
        return [
            {
                "chart": f"{title(found.chart)} {found.number}",
                "text": found.event.text,
                "effect": found.event.describe(),
            }
            for found in self.turn.drawn_events
        ]

    def last_meaning(self) -> str:
        """The last card, in words, unless the table already shows what it did."""
        last = self.drawn[-1]
        return "" if last.purpose in {Purpose.EVENT, *_ENTRY_READ} else last.meaning
