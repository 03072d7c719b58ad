"""What the league tells the announcer about a contest. Every part is optional."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self


@dataclass(frozen=True)
class Profile:
    """One eater, as they were at the first card."""

    town: str = ""
    stable: str = ""
    manager: str = ""
    character: str = ""
    starts: int = 0
    """Earlier ones this season. It decides which of the eater's own lines is due."""
    is_debut: bool = False
    is_winless: bool = False
    is_retired: bool = False
    is_last_start: bool = False
    """Of those that a stable may give an eater in one season."""
    wins_running: int = 0
    podiums_running: int = 0
    last_place: int = 0
    last_contest: str = ""
    defends: bool = False
    """Won this event, or for a final the final, when it was last held."""
    champion_of: str = ""
    traded_from: str = ""
    traded_for: Sequence[str] = ()
    claimed_for: str = ""
    """Whom the stable let go to make room."""


class Rivalry(NamedTuple):
    """Two seats, and how often each finished ahead in their latest meetings."""

    seat: int
    other: int
    wins: int
    losses: int
    meetings: int


class Row(NamedTuple):
    name: str
    points: float
    seats: Sequence[int] = ()
    """Those that earn for it in this contest."""


@dataclass(frozen=True)
class PointsTable:
    """A season's eaters or stables: all who are seated, and the best of the rest."""

    rows: Sequence[Row]
    """The most points first."""
    prizes: Sequence[int] = ()
    """For each place here. Empty if none are at stake, or if the table is behind."""
    still_to_win: int | None = None
    """The most that one row can earn in the season's other contests, if that is known."""
    behind_after: int = 0
    """If later results are left out as spoilers, how many contests it does count."""

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(**{**data, "rows": [Row(*row) for row in data["rows"]]})


@dataclass(frozen=True)
class Briefing:
    # Known from the lock. Lines from before the first card may use nothing else.
    hand: int | None = None
    """Which share of the jokes this contest gets. Each contest has the next."""
    serving: int = 0
    """How many of the season's contests were locked on this food before."""
    title: str = ""
    """What a final's winner is champion of."""

    # Known from the first card.
    profiles: Sequence[Profile] = ()
    season: str = ""
    number: int = 0
    """Its place among the season's `contests`, which leave out the final."""
    contests: int = 0
    has_final: bool = False
    is_major: bool = False
    retired: Sequence[str] = ()
    """For an opener, who left in the off-season."""
    rivalry: Rivalry | None = None
    eaters: PointsTable | None = None
    stables: PointsTable | None = None

    def profile(self, seat: int) -> Profile:
        return self.profiles[seat] if self.profiles else _UNKNOWN

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        parts = dict(data)
        parts["profiles"] = [Profile(**each) for each in data.get("profiles", ())]
        if "rivalry" in data:
            parts["rivalry"] = Rivalry(*data["rivalry"])
        for table in data.keys() & {"eaters", "stables"}:
            parts[table] = PointsTable.from_json(data[table])
        return cls(**parts)


_UNKNOWN = Profile()
NO_BRIEFING = Briefing()


def as_json(part: Any) -> Any:
    """A briefing or a part of one, without the values that are its defaults."""
    if isinstance(part, Briefing | Profile | PointsTable):
        kind = type(part)
        return {
            name: as_json(value)
            for name, value in vars(part).items()
            if not hasattr(kind, name) or value != getattr(kind, name)
        }
    return [as_json(each) for each in part] if isinstance(part, list | tuple) else part
