"""What a page shows of a typed result, whether it is saved or only being checked."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.safestring import SafeString, mark_safe

from charts.names import without_nickname
from charts.pieces.amount import format_amount
from contests.engine import sheet
from contests.engine.line import Status
from contests.engine.sheet import Kind
from contests.models import Contest, Entry
from contests.table.finish import Finish, Placed, finish_of
from contests.typed.sheet import cells

_OUT: dict[str, str] = {Status.WITHDREW: "Withdrew", Status.DISQUALIFIED: "Disqualified"}


@dataclass(frozen=True, slots=True)
class ResultLine:
    entry: Entry
    share: str
    """Percent of the largest total, for its bar."""
    behind: str
    out: str
    honour: str


def by_place(entries: Sequence[Entry]) -> list[Entry]:
    """And then by seat, with the disqualified last."""
    return sorted(entries, key=lambda entry: (entry.place is None, entry.place, entry.seat))


def level_at_the_top(entries: Sequence[Entry]) -> list[Entry]:
    """Those who finished on the highest total, if there are enough of them for an eat-off."""
    top = max((e.total or 0 for e in entries if e.status != Status.DISQUALIFIED), default=0)
    level = [e for e in entries if e.total == top and e.status == Status.FINISHED]
    return level if len(level) > 1 else []


def eat_off_winners(entries: Sequence[Entry]) -> list[Entry]:
    level = level_at_the_top(entries)
    winners = [entry for entry in level if entry.place == 1]
    return winners if len(winners) < len(level) else []


class TypedResult:
    def __init__(self, contest: Contest, entries: Sequence[Entry]) -> None:
        self.contest, self.entries = contest, by_place(entries)
        self.has_minutes = any(entry.amounts for entry in entries)
        self._heads = sheet.usual_columns(contest.minutes)
        self._eat_off = eat_off_winners(entries)

    @property
    def podium(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.place][:3]

    def finish(self) -> Finish:
        placed = [Placed(e.place, e.name, e.total or 0) for e in self.entries if e.place]
        return finish_of(self.contest, placed, after_eat_off=bool(self._eat_off))

    def lines(self) -> list[ResultLine]:
        largest = max((entry.total or 0 for entry in self.entries), default=0) or 1
        winning = (self.entries[0].total or 0) if self.entries else 0
        return [
            ResultLine(
                entry,
                share=str(100 * (entry.total or 0) // largest),
                behind=f"−{format_amount(gap)}"
                if entry.place and (gap := winning - (entry.total or 0))
                else "",
                out=_OUT.get(entry.status, ""),
                honour=self._honour(entry),
            )
            for entry in self.entries
        ]

    def _honour(self, entry: Entry) -> str:
        if entry in self._eat_off:
            return "Won the eat-off"
        best = entry.best_to_beat
        is_best = entry.place and best is not None and (entry.total or 0) > best
        return "Personal best" if is_best else ""

    def heads(self) -> SafeString:
        heads = (f'<th scope="col" class="{head.kind}">{head.label}' for head in self._heads)
        return mark_safe("".join(heads))

    def sheet_lines(self) -> list[tuple[Entry, str, SafeString]]:
        """Those with minutes, each with a short name and its cells, which are slow to template."""
        typed = [entry for entry in self.entries if entry.amounts]
        best: dict[int, int] = {}
        for entry in typed:
            for minute, amount in enumerate(entry.amounts or [], 1):
                best[minute] = max(amount, best.get(minute, 1))
        tops = {(Kind.MINUTE, minute): format_amount(amount) for minute, amount in best.items()}
        columns = [(head.kind.value, tops.get((head.kind, head.minute))) for head in self._heads]
        return [(e, without_nickname(e.name), self._cells(e, columns)) for e in typed]

    def _cells(self, entry: Entry, columns: Sequence[tuple[str, str | None]]) -> SafeString:
        """Each column is its class, and the figure to mark as its best."""
        html = [
            f'<td class="{kind}{" best" * (cell.figure == top)}">{cell.figure}'
            for (kind, top), cell in zip(columns, cells(entry, self._heads), strict=True)
        ]
        return mark_safe("".join(html))
