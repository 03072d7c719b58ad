"""Turns the form's lines into entries, and keeps each line's faults to show beside it."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from django.db.models import QuerySet

from charts.names import fold
from charts.pieces.faults import RuleError, quoted
from charts.queries import compiled
from contests.models import Contest, Entry
from contests.typed.names import Names
from contests.typed.rows import Row, read_into
from contests.typed.submission import seats_for
from roster.eaters.editing import clean
from roster.models import Eater

_FIGURES = ("total", "status", "amounts", "push", "adjustment")


class FieldReader:
    def __init__(self, contest: Contest, names: Names, to_add: Collection[str]) -> None:
        """`to_add` has the unknown names that the host has agreed to add to the roster."""
        self._contest, self._names, self._to_add = contest, names, to_add
        self.faults: dict[int, dict[str, str]] = defaultdict(dict)
        self.strangers: dict[int, str] = {}
        """Each unknown name, by its line."""
        self.left_out: list[str] = []

    def read(self, rows: Sequence[Row], stored: Sequence[Entry]) -> list[Entry]:
        figures: dict[str, Entry] = {}
        for at, row in enumerate(rows):
            if not row.has_result:
                self.left_out.append(row.eater)
                continue
            entry = Entry()
            with self._noting(at, "eater"):
                entry.name = self._whole_name(at, row.eater)
                if figures.setdefault(fold(entry.name), entry) is not entry:
                    raise RuleError(f"{entry.name} is on an earlier line too.")
            with self._noting(at, "status"):
                read_into(entry, row, self._contest.minutes)
        if count := len(self.faults):
            raise RuleError(f"Mend the {f'{count} lines' if count > 1 else 'line'} marked below.")
        known = {entry.eater.key: entry.eater for entry in stored}
        unseated = _called(self._contest.league_id, figures.keys() - known.keys())
        known |= {eater.key: eater for eater in unseated}
        eaters = [known.get(k) or Eater(name=e.name, key=k) for k, e in figures.items()]
        entries = seats_for(stored, eaters)
        for entry, read in zip(entries, figures.values(), strict=True):
            for name in _FIGURES:
                setattr(entry, name, getattr(read, name))
        return entries

    def _whole_name(self, at: int, text: str) -> str:
        if found := self._names.find(clean("name", text)):
            return found
        self.strangers[at] = text
        if text in self._to_add:
            return text
        guess = f" Did you mean {near}?" if (near := self._names.nearest(text)) else ""
        raise RuleError(f"No eater is called {quoted(text)}.{guess}")

    @contextmanager
    def _noting(self, at: int, column: str) -> Iterator[None]:
        try:
            yield
        except RuleError as error:
            self.faults[at] |= {fault.column or column: fault.message for fault in error.faults}


@compiled
def _called(league: int, keys: Collection[str]) -> QuerySet[Eater]:
    return Eater.objects.filter(league=league, key__in=keys).defer("career")
