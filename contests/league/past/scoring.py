"""Works out a season's final, majors and points table from the points on its rows.

The site stores places and a table, never points, so the rows must all follow from one table.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from charts.pieces.amount import UNIT, format_short
from charts.pieces.faults import Fault, RuleError
from contests.league.exports import FINAL, MAJOR
from contests.league.past.pieces import PastContest
from contests.seasons.points import USUAL_POINTS, Points, format_points, points_for, points_table

_HOW_POINTS_WORK = (
    "A season has one table of points by place, doubled in a major, and eaters who tie share "
    "their places’ points. Mend the points, or leave that column out."
)


class _Score(NamedTuple):
    """What each of `level` eaters earned for a place, in hundredths."""

    place: int | None
    level: int
    is_major: bool
    points: int

    def follows_from(self, table: Sequence[int]) -> bool:
        return abs(self.due(table) * UNIT - self.points) < 1

    def due(self, table: Sequence[int]) -> float:
        table = points_table(table, is_major=self.is_major)
        return float(points_for(table, self.place, self.level))


def find_final(contests: Sequence[PastContest]) -> None:
    """In a file with points, the final is the season's last contest, if it alone has none."""
    if [contest for contest in contests if not _scores([contest])] == [contests[-1]]:
        contests[-1].kind = FINAL


def find_majors(contests: Sequence[PastContest]) -> None:
    """Those in which a win is worth double what it is in the others."""
    tops = {c: c.winners[0].points or 0 for c in contests if c.winners and c.kind != FINAL}
    usual = min((top for c, top in tops.items() if len(c.winners) == 1 and top), default=0)
    if 2 * usual in tops.values():
        for contest, top in tops.items():
            contest.kind = MAJOR if top > usual else ""


def season_points(contests: Sequence[PastContest], stored: Sequence[int] = ()) -> Points:
    """The season's table. Raises `RuleError` if any row's points do not follow from it."""
    scores = _scores(contests)
    table = stored or next((c.season_points for c in contests if c.season_points), ())
    if not table:
        is_usual = all(score.follows_from(USUAL_POINTS) for score in scores)
        table = USUAL_POINTS if is_usual else _solved(list(scores))
    for fault in misscored(contests, table):
        raise RuleError(Fault(f"{fault.message} {_HOW_POINTS_WORK}", fault.row))
    return Points(table)


def misscored(contests: Sequence[PastContest], table: Sequence[int]) -> Iterator[Fault]:
    for score, row in _scores(contests).items():
        if not score.follows_from(table):
            message = (
                f"This has {format_short(score.points)} points, where the season’s "
                f"{Points(table)} gives {format_points(score.due(table))}."
            )
            yield Fault(message, row)


def _scores(contests: Sequence[PastContest]) -> dict[_Score, int]:
    """Each different score, with the first row that has it."""
    scores: dict[_Score, int] = {}
    for contest in contests:
        level, is_major = Counter(r.place for r in contest.results), contest.kind == MAJOR
        for result in contest.results:
            if result.points is not None:
                score = _Score(result.place, level[result.place], is_major, result.points)
                scores.setdefault(score, result.row)
    return scores


def _solved(scores: list[_Score]) -> list[int]:
    """The table behind these scores. A tie gives only the sum of its places, so ties go last."""
    sums: dict[range, int] = {}
    for place, level, is_major, points in scores:
        if place:
            total = round(points * level / UNIT / (1 + is_major))
            sums.setdefault(range(place, place + level), total)
    known: dict[int, int] = {}
    while sums:
        places = min(sums, key=lambda places: sum(place not in known for place in places))
        left = sums.pop(places) - sum(known.get(place, 0) for place in places)
        if gaps := [place for place in places if place not in known]:
            each, spare = divmod(max(left, 0), len(gaps))
            known |= {place: each + (n < spare) for n, place in enumerate(gaps)}
    last = max((place for place, points in known.items() if points), default=0)
    return [known.get(place, 0) for place in range(1, last + 1)] or list(USUAL_POINTS)
