"""What event and push charts share: rows that divide the numbers 1 to 100 between them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Protocol, Self, TypeAlias, TypeVar

from charts.pieces.amount import parse_whole
from charts.pieces.faults import Fault, Faults, RuleError

Row: TypeAlias = Mapping[str, object]


class _Outcome(Protocol):
    def to_json(self) -> dict[str, Any]: ...


T = TypeVar("T", bound=_Outcome)


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


@dataclass(frozen=True)
class Band(Generic[T]):
    """One row of a chart: a range of EVENT numbers and its outcome."""

    low: int
    high: int
    outcome: T

    @property
    def span(self) -> str:
        return span(self.low, self.high)


@dataclass(frozen=True)
class BandChart(Generic[T]):
    bands: tuple[Band[T], ...]

    @classmethod
    def read(cls, rows: Iterable[Row], read_outcome: Callable[[Row], T]) -> Self:
        faults = Faults()
        bands = []
        for number, row in enumerate(rows, 1):
            known = len(faults)
            low = 1
            with faults.at(number, "from"):
                low = parse_whole(row.get("from"), 1, 100)
            with faults.at(number, "to"):
                high = parse_whole(row.get("to"), low, 100)
            with faults.at(number):
                outcome = read_outcome(row)
            if len(faults) == known:
                bands.append(Band(low, high, outcome))
        faults.raise_any()
        _check_cover(bands)
        return cls(tuple(bands))

    @cached_property
    def _by_number(self) -> dict[int, T]:
        return {n: band.outcome for band in self.bands for n in range(band.low, band.high + 1)}

    def __getitem__(self, number: int) -> T:
        return self._by_number[number]

    def to_json(self) -> list[dict[str, Any]]:
        return [{"from": b.low, "to": b.high, **b.outcome.to_json()} for b in self.bands]


def _check_cover(bands: list[Band[T]]) -> None:
    if not bands:
        raise RuleError("The chart has no rows; it must cover 1 to 100.")
    faults = Faults()
    covered, last = 0, 0
    for number, band in sorted(enumerate(bands, 1), key=lambda item: item[1].low):
        if band.low > covered + 1:
            gap = span(covered + 1, band.low - 1)
            faults.append(Fault(f"There is a gap: no row covers {gap}.", number, "from"))
        elif band.low <= covered:
            twice = span(band.low, min(covered, band.high))
            faults.append(Fault(f"There is an overlap: two rows cover {twice}.", number, "from"))
        if band.high > covered:
            covered, last = band.high, number
    if covered < 100:
        faults.append(Fault(f"There is a gap: no row covers {span(covered + 1, 100)}.", last, "to"))
    faults.raise_any()
