"""The score sheet for a page. Its hundreds of cells are figures only, so they are joined here:
a template would take ten times as long over them."""

from dataclasses import dataclass

from django.utils.safestring import SafeString, mark_safe

from charts.names import without_nickname
from charts.pieces.amount import Amount
from contests.engine import sheet
from contests.engine.game import Game
from contests.engine.line import Line
from contests.engine.places import placings
from contests.engine.sheet import Column, Kind
from contests.engine.turn import Turn

_PLAIN = {Kind.MINUTE, Kind.CUM}
"""Most cells are just one of these, and sheet.css tells them apart by their places."""


@dataclass(frozen=True, slots=True)
class SheetLine:
    seat: str
    name: str
    short_name: str
    stable: str
    rating: str
    place: str
    out: str
    up: bool
    cells: SafeString


class ScoreSheet:
    def __init__(self, game: Game, url: str, stables: list[str]) -> None:
        self._stables = stables
        self.game = game
        self._url = url
        self.latest = game.turns[-1] if game.turns and not game.finished else None
        self._now = self.latest.minute if self.latest else 0
        self._heads = sheet.columns(game)
        self._classes = [self._class(head) for head in self._heads]
        self._best: dict[int, Amount] = {}
        for turn in game.turns:
            if turn.minute <= game.completed:
                self._best[turn.minute] = max(self._best.get(turn.minute, 1), turn.amount or 0)

    def _class(self, head: Column) -> str:
        """A column's CSS classes. A phone hides those marked `ahead`, which are not reached yet."""
        now = max(self._now, 1)
        if head.kind is Kind.ADJ:
            ahead = not any(turn.adjustment for turn in self.game.turns)
        else:
            due = self.game.food.minutes if head.kind is Kind.PUSH else head.minute
            ahead = due > now and not self.game.finished
        return f"{head.kind}{' ahead' * ahead}{' now' * (0 < head.minute == self._now)}"

    def heads(self) -> SafeString:
        heads = zip(self._heads, self._classes, strict=True)
        return mark_safe("".join(f'<th scope="col" class="{name}">{h.label}' for h, name in heads))

    def lines(self) -> list[SheetLine]:
        places = {p.line: p.place for p in placings(self.game)} if self.game.completed else {}
        return [
            SheetLine(
                seat=str(line.seat),
                name=line.name,
                short_name=without_nickname(line.name),
                stable=self._stables[line.seat],
                rating=str(line.rating),
                place=str(places.get(line) or "–"),
                out=line.out or "",
                up=bool(self.latest and self.latest.seat == line.seat),
                cells=self._cells(line),
            )
            for line in self.game.lines
        ]

    def _cells(self, line: Line) -> SafeString:
        figures = sheet.figures(self.game, line, self._heads)
        cells = zip(self._heads, self._classes, figures, strict=True)
        return mark_safe("".join(self._cell(head, name, *figure) for head, name, figure in cells))

    def _cell(self, head: Column, name: str, amount: Amount | None, turn: Turn | None) -> str:
        if amount is None and not turn:
            return _td(name, "")
        cell = sheet.cell_text(head, amount, turn)
        text = f"<s>{cell.struck}</s> {cell.figure}" if cell.struck else cell.figure
        if cell.event:
            text += '<sup title="An event">!</sup>'
        if turn and head.minute:
            if turn is self.latest:
                name += " latest" if amount is not None else " eating"
            elif amount is not None and amount == self._best.get(turn.minute):
                name += " best"
        # A finished turn's cell opens the cards behind it, if the contest has an address.
        if self._url and turn and turn.total is not None:
            text = f'<a href="{self._url}turns/{turn.minute}/{turn.seat + 1}/">{text}</a>'
        return _td(name, text)


def _td(classes: str, text: str) -> str:
    return f"<td>{text}" if classes in _PLAIN else f'<td class="{classes}">{text}'
