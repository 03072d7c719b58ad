"""A season's awards. They depend on its results alone, so a void can have them given again."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from itertools import pairwise
from typing import TypeVar

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import Count, Min, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from contests.commentary.words import counted
from contests.history.picks import right_picks
from contests.models import Entry, Odds
from contests.seasons.models import Award, CardChange, Season
from contests.seasons.models.award import AwardQuerySet
from contests.seasons.points import format_points
from contests.seasons.standings import Standing, Standings, standings
from contests.table.chances import percent

Kind = Award.Kind
T = TypeVar("T")


def give_awards(season: Season) -> None:
    """Replace a closed season's awards, and the next one's that is measured against it."""
    if season.is_partial:
        return
    table = standings(season)
    before, after = _neighbours(season)
    awards = [
        *_best_eaters(season, table),
        *_upsets(season),
        *_managers(season),
        *_tipsters(season),
    ]
    if before:
        awards += _rookies(season, table, before)
        awards += _most_improved(season, table, before, standings(before))
    if after:
        after.awards.filter(kind=Kind.IMPROVED).delete()
        awards += _most_improved(after, standings(after), season, table)
    season.awards.all().delete()
    Award.objects.bulk_create(awards)


def give_imported_awards(tables: Mapping[Season, Standings]) -> None:
    """As `give_awards`, for a league's whole imported past, which has no odds, picks or managers.

    `tables` has the earliest season first.
    """
    whole = [(season, table) for season, table in tables.items() if not season.is_partial]
    awards = [award for season, table in whole for award in _best_eaters(season, table)]
    for before, after in pairwise(whole):
        awards += _most_improved(*after, *before)
    Award.objects.filter(season__in=tables, kind__in=[Kind.EATER, Kind.IMPROVED]).delete()
    Award.objects.bulk_create(awards)


def seasons_won(awards: AwardQuerySet) -> QuerySet[Award, tuple[str, int, str]]:
    """For `trophy_shelf`: each award's kind, with its season's id and name."""
    won = awards.standing().values_list("kind", "season", "season__name")
    return won.order_by("-season__is_imported", "season").distinct()


def trophy_shelf(won: Iterable[tuple[str, int, str]]) -> list[tuple[Kind, list[tuple[int, str]]]]:
    """Each kind among these awards, with the id and name of each season in which it was won."""
    seasons = defaultdict(list)
    for kind, season, name in won:
        seasons[kind].append((season, name))
    return [(kind, seasons[kind]) for kind in Kind if kind in seasons]


def _neighbours(season: Season) -> tuple[Season | None, Season | None]:
    """The seasons just before and after, by their first cards, past any that was abandoned."""
    # Contests stored by the first release have no time for their first card.
    start = Coalesce("fixtures__contest__started_at", "fixtures__contest__ended_at")
    played = list(
        Season.objects.filter(league=season.league_id)
        .filter(is_imported=season.is_imported, is_partial=False)
        .filter(Q(closed_at__isnull=False) | Q(off_season__isnull=False))
        .annotate(began=Min(start))
        .filter(began__isnull=False)
        .order_by("began", "pk")
    )
    line: list[Season | None] = [None, *played, None]
    if season not in line:
        return None, None
    at = line.index(season)
    return line[at - 1], line[at + 1]


def _best(candidates: Iterable[T], merit: Callable[[T], float | Decimal]) -> list[T]:
    """All who tie for the highest merit."""
    merits = [(merit(each), each) for each in candidates]
    highest = max((value for value, _ in merits), default=0)
    return [each for value, each in merits if value == highest]


def _points(points: str) -> str:
    return f"{points} point{'s' * (points != '1')}"


def _for_place(season: Season, kind: Kind, row: Standing) -> Award:
    reason = (
        f"{ordinal(row.place)} in the table, with {_points(row.points_text)}"
        f" and {counted(row.wins, 'win')} from {counted(len(row.results), 'start')}."
    )
    return Award(season=season, kind=kind, eater_id=row.key, reason=reason)


def _best_eaters(season: Season, table: Standings) -> list[Award]:
    return [_for_place(season, Kind.EATER, row) for row in table.leaders]


def _rookies(season: Season, table: Standings, before: Season) -> list[Award]:
    arrivals = CardChange.objects.filter(kind=CardChange.Kind.ROOKIE, off_season=before.pk)
    rookies = set(arrivals.values_list("eater", flat=True))
    scorers = (row for row in table.rows if row.key in rookies and row.points)
    return [_for_place(season, Kind.ROOKIE, row) for row in _best(scorers, lambda row: -row.place)]


def _most_improved(season: Season, table: Standings, since: Season, old: Standings) -> list[Award]:
    """Places, unlike points, compare between seasons of different lengths."""
    was = {row.key: row.place for row in old.rows if row.results}
    risers = (row for row in table.rows if row.points and row.place < was.get(row.key, 0))
    return [
        Award(
            season=season,
            kind=Kind.IMPROVED,
            eater_id=row.key,
            since=since,
            reason=f"Climbed from {ordinal(was[row.key])} in the table to {ordinal(row.place)}.",
        )
        for row in _best(risers, lambda row: was[row.key] - row.place)
    ]


def _upsets(season: Season) -> list[Award]:
    at_lock = Odds.objects.filter(contest=OuterRef("contest"), drawn=0).values("chances")
    winners = Entry.objects.results().filter(contest__fixture__season=season, place=1)
    rows = winners.annotate(chances=Subquery(at_lock)).values_list(
        "eater", "contest", "seat", "chances"
    )
    outsiders = [
        (chances[seat], eater, contest)
        for eater, contest, seat, chances in rows.order_by("contest", "seat")
        # Half of an even share, so that sampling noise in a level field makes no upset.
        if chances and chances[seat] < 0.5 / len(chances)
    ]
    return [
        Award(
            season=season,
            kind=Kind.UPSET,
            eater_id=eater,
            contest_id=contest,
            reason=f"Won with a chance of {percent(chance)} at the lock.",
        )
        for chance, eater, contest in _best(outsiders, lambda row: -row[0])
    ]


def _managers(season: Season) -> list[Award]:
    """The best-placed person, who must have beaten another person or won the title."""
    stables = list(season.stables.exclude(place=None))
    scorers = (stable for stable in stables if stable.run_by_id and stable.points)
    awards = []
    for best in _best(scorers, lambda stable: -(stable.place or 0)):
        beaten = [stable for stable in stables if (stable.place or 0) > (best.place or 0)]
        if any(best.place == 1 or stable.run_by_id for stable in beaten):
            reason = (
                f"Took {best.name} to {ordinal(best.place)} of {len(stables)},"
                f" with {_points(format_points(best.points or 0))}."
            )
            awards.append(
                Award(season=season, kind=Kind.MANAGER, user_id=best.run_by_id, reason=reason)
            )
    return awards


def _tipsters(season: Season) -> list[Award]:
    picks = right_picks(season.league_id).filter(fixture__season=season)
    totals = picks.values_list("user").annotate(Count("pk"), Sum("pays")).order_by("user")
    return [
        Award(
            season=season,
            kind=Kind.TIPSTER,
            user_id=user,
            reason=f"Backed {counted(right, 'winner')}, for {points:.2f} points.",
        )
        for user, right, points in _best(totals, lambda row: row[2])
    ]
