"""Remarks on the season: where the contest comes in it, and what it does to the tables."""

from collections import Counter
from collections.abc import Mapping, Sequence

from charts.names import without_nickname
from contests.commentary.board import Leaderboard
from contests.commentary.briefing import Briefing, PointsTable, Row
from contests.commentary.remark import Remark, Remarks
from contests.commentary.words import counted, listed, spelled
from contests.engine.line import Line

Places = Mapping[Line, int]


def billing(briefing: Briefing) -> Remarks:
    number, contests, season = briefing.number, briefing.contests, briefing.season
    if number == 1:
        yield Remark("opener", season=season)
    elif number and number == contests:
        yield Remark("last_before_final" if briefing.has_final else "last_round", season=season)
    elif number:
        yield Remark("round", season=season, number=spelled(number), contests=spelled(contests))
    if briefing.is_major:
        yield Remark("major")


def farewell(briefing: Briefing) -> Remarks:
    if briefing.retired:
        yield Remark("farewell", gone=listed([without_nickname(n) for n in briefing.retired]))


def coming_in(table: PointsTable | None, whose: str, *, is_final: bool = False) -> Remarks:
    """Who led the table at the first card. `whose` is "eaters" or "stables"."""
    if table and len(table.rows) > 1 and table.rows[0].points:
        facts = _top(table.rows, whose)
        if table.behind_after and "lead" in facts:
            after = counted(table.behind_after, "contest")
            yield Remark("table_behind", after=after, **facts)
        elif not table.behind_after:
            led = "table_before_final" if is_final else "table_led"
            yield Remark(led if "lead" in facts else "table_level", **facts)


def as_it_stands(table: PointsTable | None, whose: str, now: Leaderboard) -> Remarks:
    """What the table would be if the contest ended in this order."""
    # With no points on the table yet, it would only repeat who leads the contest.
    if table and table.prizes and len(table.rows) > 1 and table.rows[0].points:
        outcome, facts = _outcome(table, whose, now.places)
        yield Remark(f"would_{outcome}", **facts)


def afterwards(table: PointsTable | None, whose: str, places: Places) -> Remarks:
    if table and table.prizes and len(table.rows) > 1 and places:
        outcome, facts = _outcome(table, whose, places)
        yield Remark(f"does_{outcome}", **facts)


def title_race(briefing: Briefing, now: Leaderboard, left: int) -> Remarks:
    if briefing.title and now.leader in now.eating and now.leader:
        time = counted(left, "minute")
        yield Remark("title_in_sight", who=now.leader, title=briefing.title, left=time)


def _outcome(table: PointsTable, whose: str, places: Places) -> tuple[str, dict[str, str]]:
    rows = _with_prizes(table, places)
    facts, (first, second, *_) = _top(rows, whose), rows
    if "lead" not in facts:
        return "level", facts
    if table.still_to_win is not None and first.points - second.points > table.still_to_win:
        return "clinch", facts
    was, runner_up, *_ = table.rows
    return "stay" if was.name == first.name and was.points > runner_up.points else "top", facts


def _with_prizes(table: PointsTable, places: Places) -> list[Row]:
    level = Counter(places.values())
    earned = {
        line.seat: sum(table.prizes[place - 1 : place - 1 + level[place]]) / level[place]
        for line, place in places.items()
    }
    rows = [
        row._replace(points=round(row.points + sum(earned.get(s, 0) for s in row.seats), 6))
        for row in table.rows
    ]
    return sorted(rows, key=lambda row: -row.points)


def _top(rows: Sequence[Row], whose: str) -> dict[str, str]:
    """The first two, and any gap between them."""
    first, second = rows[:2]
    short = without_nickname if whose == "eaters" else str
    facts = {
        "table": "the standings" if whose == "eaters" else "the stables’ table",
        "first": short(first.name),
        "second": short(second.name),
    }
    gap = round(first.points - second.points, 2)
    return facts | {"lead": f"{gap:g} point{'s' * (gap != 1)}"} if gap else facts
