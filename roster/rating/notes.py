"""What the user is told about rows that were not simply counted."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field


def some(items: Sequence[str], most: int | None) -> str:
    shown = items[:most]
    rest = len(items) - len(shown)
    return ", ".join(shown) + (f" and {rest:,} more" if rest else "")


@dataclass
class Notes:
    """Each kind of thing is said once, with every case of it."""

    cases: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def add(self, what: str, case: str) -> None:
        self.cases[what].append(case)

    def row(self, what: str, number: int, detail: str = "") -> None:
        self.add(what, f"row {number} ({detail})" if detail else f"row {number}")

    def sentences(self, most: int | None = None) -> Iterator[str]:
        return (f"{what}: {some(cases, most)}." for what, cases in self.cases.items())
