"""A file's results, contests and seasons, before anything is saved."""

from dataclasses import dataclass, field

from charts.pieces.amount import Amount, format_short
from contests.engine.line import Status
from contests.league.past.dates import Day
from contests.seasons.models import Season
from contests.seasons.points import Points


@dataclass(slots=True)
class PastResult:
    row: int
    name: str
    name_now: str
    """It differs for an eater who has been renamed since."""
    total: Amount
    status: Status
    claimed_place: int | None
    points: int | None
    """In hundredths."""
    stable: str
    hometown: str

    key: str = ""
    """The eater's, once look-alikes have been joined."""
    place: int | None = None

    @property
    def total_text(self) -> str:
        return format_short(self.total)


@dataclass(eq=False)
class PastContest:
    """What the file leaves unsaid is empty, until the plan fills it in."""

    row: int
    name: str
    day: Day | None
    food: str
    season: str
    unit: str
    minutes: int | None
    kind: str
    season_points: tuple[int, ...]
    is_whole_season: bool
    results: list[PastResult] = field(default_factory=list)
    without_a_start: list[str] = field(default_factory=list)

    @property
    def winners(self) -> list[PastResult]:
        return [result for result in self.results if result.place == 1]

    def __str__(self) -> str:
        day = str(self.day or "")
        return self.name if day in self.name else f"{self.name} ({day})"


@dataclass(eq=False)
class PastSeason:
    name: str
    contests: list[PastContest]
    """Only those that the league lacks."""
    points: Points
    is_whole: bool
    final_scores: bool
    without_a_start: list[str]
    """Eaters' keys."""
    stored: Season | None
    """The same season, if part of it has been imported before."""


@dataclass(frozen=True)
class NewFood:
    name: str
    unit: str
    minutes: int
    record: Amount

    def details(self) -> dict[str, str]:
        figures = {"minutes": str(self.minutes), "record": format_short(self.record)}
        return {"name": self.name, "unit": self.unit, **figures}

    def __str__(self) -> str:
        return f"{self.name} ({format_short(self.record)} {self.unit} in {self.minutes} minutes)"
