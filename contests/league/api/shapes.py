"""What the API takes and gives. The OpenAPI description is made from these, docstrings and all."""

import datetime
from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from contests.models import Source, Stage

T = TypeVar("T")

Amount = Annotated[str, Meta(description="In the food’s unit, with two decimals.")]
Points = Annotated[str, Meta(description="With up to two decimals.")]
Address = Annotated[str, Meta(description="In the API, with the watch token if one is needed.")]
PageAddress = Annotated[str, Meta(description="Of the page for people, as Share gives it.")]
Id = Annotated[int, Meta(ge=1, le=2**53)]


class Paging(Struct):
    page: Annotated[Id, Meta(description="Counted from 1.")] = 1
    per_page: Annotated[int, Meta(ge=1, le=100, description="How many items a page has.")] = 50


class ContestQuery(Paging):
    stage: Annotated[Stage | None, Meta(description="Only contests at this stage.")] = None
    season: Annotated[Id | None, Meta(description="Only this season’s contests, by its id.")] = None
    order: Annotated[Literal["newest", "oldest"], Meta(description="Which come first.")] = "newest"


class EaterQuery(Paging):
    q: Annotated[str, Meta(max_length=200, description="Words in the name or hometown.")] = ""


class Page(Struct, Generic[T]):
    """Part of a list. `count` is the length of the whole list."""

    count: int
    next: Address | None
    previous: Address | None
    items: list[T]


class Error(Struct):
    """Why there is no answer."""

    status: int
    error: str


class SeasonLink(Struct):
    id: int
    name: str
    url: Address


class League(Struct):
    """`seasons` are in the order in which they were made."""

    slug: str
    name: str
    time_zone: str
    archived: bool
    page_url: PageAddress
    contests_url: Address
    eaters_url: Address
    current_season: Annotated[int | None, Meta(description="The id of the one on the home page.")]
    seasons: list[SeasonLink]


class Eater(Struct):
    """An eater’s card, as in roster.csv."""

    id: int
    name: str
    hometown: str
    character: str
    retired: bool
    age: int | None
    ratings: Annotated[dict[str, str], Meta(description="By the name of the food.")]
    page_url: PageAddress


class EaterStanding(Struct):
    """A row of standings.csv."""

    place: int
    eater: str
    eater_id: int
    points: Points
    contests: int
    wins: int


class StableStanding(Struct):
    """A row of stables.csv."""

    place: int
    stable: str
    points: Points
    manager: str


class Season(Struct):
    """`champions` is empty until the season is over, and `stables` if it has none."""

    id: int
    name: str
    under_way: bool
    page_url: PageAddress
    contests_url: Address
    champions: list[str]
    standings: list[EaterStanding]
    stables: list[StableStanding]


class ContestSummary(Struct):
    """`winners` is empty unless the stage is `finished`."""

    id: int
    name: str
    stage: Stage
    source: Source
    food: str
    unit: str
    minutes: int
    date: Annotated[str, Meta(description="As in results.csv: the day in the league’s time zone.")]
    starts_at: Annotated[datetime.datetime | None, Meta(description="Actual, or else planned.")]
    season: SeasonLink | None
    is_final: bool
    is_major: bool
    replay_of: Annotated[
        int | None,
        Meta(description="The typed result that this replays. A replay counts for nothing."),
    ]
    winners: list[str]
    url: Address
    page_url: PageAddress


class Seat(Struct):
    """An eater in the field. All but the name and id are null until the contest is locked.

    A typed result has no `so_far` or `chance`, and a void contest no `chance`.
    """

    eater: str
    eater_id: int
    rating: str | None = None
    stable: str | None = None
    so_far: Amount | None = None
    chance: Annotated[float | None, Meta(description="Of winning, from 0 to 1.")] = None


class Result(Struct):
    """A row of results.csv, with null for an empty cell."""

    place: int | None
    eater: str
    total: Amount
    status: Annotated[str, Meta(description="finished, withdrew or disqualified.")]
    points: Points | None
    stable: str | None


class Contest(ContestSummary):
    """`results` is empty unless the stage is `finished`."""

    league_url: Address
    void_reason: str | None
    field: Annotated[list[Seat], Meta(description="In seat order.")]
    results: list[Result]
    commentary: Annotated[list[str], Meta(description="The announcer’s lines, oldest first.")]
