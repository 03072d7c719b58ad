"""People write a contest's name, date and food once, and leave them blank on its other rows."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from charts.sheets.sheet import Line

_TELLING = ("contest", "date", "year", "round", "season", "food")
"""A blank in one of these, under a full cell, may mean the same again."""
_OTHERS = ("division", "unit", "minutes")
_LASTING = ("date", "year")
"""These may be written once for several contests."""


class Blanks:
    """`filled` is the lines, with each such blank filled in from above.

    `continuing` has the numbers of those that differ from the contest above only by blanks. Read
    as they stand, they would split it in two.
    """

    def __init__(self, lines: Sequence[Line], places: Mapping[str, int]) -> None:
        self._telling, others, self._lasting = (
            [places[role] for role in roles if role in places]
            for roles in (_TELLING, _OTHERS, _LASTING)
        )
        self._about, self._width = self._telling + others, max(places.values()) + 1
        self.filled: list[Line] = []
        self.continuing: set[int] = set()
        self.count = 0
        """How many lines were filled in."""
        above = [""] * self._width
        for line in lines:
            self.filled.append(filled := self._fill(line, above))
            above = self._padded(filled)

    def _padded(self, line: Line) -> list[str]:
        return line.cells + [""] * (self._width - len(line.cells))

    def _fill(self, line: Line, above: list[str]) -> Line:
        cells = self._padded(line)
        if not any(above[n] and not cells[n] for n in self._telling):
            return line
        continues = all(cells[n] in {"", above[n]} for n in self._about)
        if continues:
            self.continuing.add(line.number)
        blank = [n for n in (self._about if continues else self._lasting) if not cells[n]]
        for place in blank:
            cells[place] = above[place]
        self.count += any(cells[place] for place in blank)
        return replace(line, cells=cells)
