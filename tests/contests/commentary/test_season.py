"""What the announcer says that a result does to a table."""

import pytest

from contests.commentary.briefing import PointsTable, Row
from contests.commentary.season import afterwards, coming_in
from tests.stacked import play

ROWS = [Row("Cy", 12), Row("Ada", 10, [0]), Row("Bo", 4, [1])]


@pytest.mark.parametrize(
    ("places", "still_to_win", "kind", "lead"),
    [
        ((1, 2), 8, "does_top", "8 points"),
        ((1, 2), 7, "does_clinch", "8 points"),
        ((1, 2), None, "does_top", "8 points"),
        ((1, 1), 10, "does_top", "3.5 points"),
        ((2, 1), 10, "does_top", "2 points"),
    ],
)
def test_first_place_is_settled_only_when_nobody_can_draw_level(places, still_to_win, kind, lead):
    table = PointsTable(ROWS, [10, 1], still_to_win)
    [remark] = afterwards(table, "eaters", dict(zip(play().lines, places, strict=True)))
    assert (remark.kind, remark.facts["lead"]) == (kind, lead)


def test_a_table_that_stops_short_of_a_missed_result_says_so_and_is_not_added_to():
    table = PointsTable(ROWS[:2], behind_after=3)
    [remark] = coming_in(table, "eaters")
    assert (remark.kind, remark.facts["after"]) == ("table_behind", "three contests")
    assert not list(afterwards(table, "eaters", dict.fromkeys(play().lines, 1)))


def test_in_a_final_the_standings_are_not_told_as_the_race_for_the_title():
    [remark] = coming_in(PointsTable(ROWS), "eaters", is_final=True)
    assert (remark.kind, remark.facts["first"]) == ("table_before_final", "Cy")
