"""The rows of a table of results, without the untidiness that people's tables have."""

from collections.abc import Iterable, Iterator

from charts.names import fold
from charts.pieces.faults import Fault, Faults, quoted
from charts.sheets.notes import Notes
from charts.sheets.sheet import Line
from roster.eaters.rating.columns import Columns, without_footnotes
from roster.eaters.rating.figures import has_figure, like_thousands, read_total, uses_decimal_commas

_SUMS = {"total", "totals", "grand total", "subtotal", "sum", "average", "mean"}
_SAME_AS_ABOVE = {"", '"', "''", "〃", "ditto"}


class ResultRows:
    """`eater`, `amount` and `others` are the places of the columns that are read.

    With `literal`, a program wrote the table, so a name is a name even if it reads "Total".
    """

    def __init__(
        self,
        columns: Columns,
        eater: int,
        amount: int,
        others: Iterable[int | None],
        *,
        literal: bool = False,
    ) -> None:
        self.columns, self.eater, self.amount, self._literal = columns, eater, amount, literal
        self.notes = Notes()
        self.notes.update(columns.notes)
        self.has_blank_names = False
        """Whether `same_as_above` makes any difference."""
        self._labels = {n: columns.labels[n] for n in (eater, amount, *others) if n is not None}
        amounts = {without_footnotes(cell) for cell in columns.table.column(amount)}
        self._decimal_commas = uses_decimal_commas(amounts)

    def lines(self, faults: Faults, *, same_as_above: bool, keep_repeats: bool) -> Iterator[Line]:
        """The rows, all of one width, less those that repeat the header or another row."""
        width, first_seen = self.columns.width, dict[tuple[str, ...], int]()
        header = [cell.casefold() for cell in self.columns.table.header.cells[:width]]
        above = ""
        for line in self.columns.table.lines:
            cells = (line.cells + [""] * width)[:width]
            unknown = line.formula_faults(self._labels)
            if unknown and not self._is_sum(cells[self.eater]):
                faults.extend(unknown)
                continue
            if stray := next(filter(None, line.cells[width:]), None):
                advice = "Give it one, or put quotation marks round a value that holds a comma."
                faults.append(Fault(f"{quoted(stray)} is under no heading. {advice}", line.number))
                continue
            if all(cells[n].casefold() == header[n] != "" for n in (self.eater, self.amount)):
                self.notes.row("Left out, as a repeat of the header", line.number)
                continue
            if not self._literal:
                self._drop_footnotes(line.number, cells)
                above = self._fill_in_name(line.number, cells, above, wanted=same_as_above)
            if (first := first_seen.setdefault(tuple(cells), line.number)) != line.number:
                repeat = f"{cells[self.eater] or 'no name'}, as in row {first}"
                if not keep_repeats:
                    self.notes.row("Left out, as a repeat of another row", line.number, repeat)
                    continue
                self.notes.row("Counted, though it repeats another row", line.number, repeat)
            yield Line(line.number, cells)

    def has_result(self, line: Line, *, needs_total: bool = True) -> bool:
        """Whether the row has an eater and a total. One that does not is noted."""
        name, amount = line.cells[self.eater], line.cells[self.amount]
        if not name:
            return self.leave_out(line, "it has no name", amount)
        if self._is_sum(name):
            return self.leave_out(line, "it sums up other rows", name)
        if needs_total and not amount:
            return self.leave_out(line, "the amount is blank", name)
        if needs_total and not has_figure(amount):
            return self.leave_out(line, "the amount is not a number", f"{name}, {quoted(amount)}")
        return True

    def leave_out(self, line: Line, reason: str, detail: str) -> bool:
        """Note the row. Always False, for a caller that is asked whether the row counts."""
        self.notes.row(f"Left out, as {reason}", line.number, detail[:100])
        return False

    def total(self, line: Line) -> float:
        """In hundredths, not yet rounded."""
        amount = line.cells[self.amount]
        total = read_total(amount, decimal_commas=self._decimal_commas)
        if like_thousands(amount):
            mark = "comma" if self._decimal_commas else "point"
            self.notes.row(f"Read with a decimal {mark}, not as thousands", line.number, amount)
        return total

    def _is_sum(self, name: str) -> bool:
        return not self._literal and name.casefold().rstrip(":") in _SUMS

    def _drop_footnotes(self, number: int, cells: list[str]) -> None:
        for place in self._labels:
            if (bare := without_footnotes(cells[place])) != cells[place]:
                self.notes.row("Read without its footnote mark", number, cells[place])
                cells[place] = bare

    def _fill_in_name(self, number: int, cells: list[str], above: str, *, wanted: bool) -> str:
        """Fill in a missing name, if that was asked for. Returns the name for the next such row."""
        if fold(name := cells[self.eater]) not in _SAME_AS_ABOVE:
            return "" if self._is_sum(name) else name
        could_be_theirs = bool(above and cells[self.amount])
        self.has_blank_names |= could_be_theirs
        cells[self.eater] = above if could_be_theirs and wanted else ""
        if cells[self.eater]:
            self.notes.row("Given the name from the row above", number, above)
        return above
