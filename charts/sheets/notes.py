"""Notes that tell the user which parts of a file were skipped or read in a special way."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

MOST_CASES_SHOWN = 20


def list_some(items: Sequence[str], most: int | None) -> str:
    """The first `most` items with commas between them, then "and 3 more"."""
    shown = items[:most]
    rest = len(items) - len(shown)
    return ", ".join(shown) + (f" and {rest:,} more" if rest else "")


@dataclass
class Notes:
    """Notes grouped by message, so that each is said once with a list of its cases."""

    cases: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def add(self, what: str, *cases: str) -> None:
        if cases:
            self.cases[what] += cases

    def row(self, what: str, number: int, detail: str = "") -> None:
        self.add(what, f"row {number} ({detail})" if detail else f"row {number}")

    def update(self, other: "Notes") -> None:
        for what, cases in other.cases.items():
            self.add(what, *cases)

    def sentences(self, most: int | None = None) -> Iterator[str]:
        for what, cases in self.cases.items():
            yield f"{what}: {list_some(list(dict.fromkeys(cases)), most)}."
