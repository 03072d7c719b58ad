"""Validation errors for game pieces, each with the row and column at fault."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Fault:
    message: str
    row: int | None = None
    column: str = ""
    part: str = ""

    def __str__(self) -> str:
        row = "" if self.row is None else f"row {self.row}"
        column = self.column and f"column {self.column}"
        place = ", ".join(filter(None, [self.part, row, column]))
        return f"{place[0].upper()}{place[1:]}: {self.message}" if place else self.message


class RuleError(ValueError):
    """One or more faults, each in words fit to show to whoever typed the value."""

    def __init__(self, *faults: Fault | str) -> None:
        self.faults = [Fault(fault) if isinstance(fault, str) else fault for fault in faults]
        super().__init__(*self.faults)

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


class Faults(list[Fault]):
    """Collects every fault in a piece, so that the user can fix them all at once."""

    @contextmanager
    def at(self, row: int | None = None, column: str = "", part: str = "") -> Iterator[None]:
        """Catch a `RuleError` and keep its faults, giving this place to those that have none."""
        try:
            yield
        except RuleError as error:
            self.extend(
                replace(f, row=f.row or row, column=f.column or column, part=f.part or part)
                for f in error.faults
            )

    def raise_any(self) -> None:
        if self:
            raise RuleError(*self)


def quoted(value: object) -> str:
    """A typed value as a message shows it."""
    text = "" if value is None else str(value).strip()
    if not text:
        return "An empty value"
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"
