"""How often the check questions a true total, and how often it catches a slip."""

from copy import copy

import pytest

from contests.league.demo import make_demo
from contests.typed.questions import questions
from contests.typed.submission import Submission, stored_entries

SLIPS = {
    "as played": lambda total: total,
    "ten times too much": lambda total: total * 10,
    "a tenth": lambda total: total // 10,
    "half as much again": lambda total: total * 3 // 2,
}


@pytest.mark.django_db
def test_totals_that_are_questioned_as_far_from_the_card(report):
    played = [(contest, stored_entries(contest)) for contest in make_demo().contests.finished()]
    for name, slip in SLIPS.items():
        asked = count = 0
        for contest, stored in played:
            entries = [copy(entry) for entry in stored if entry.status == "finished"]
            for entry in entries:
                entry.total = slip(entry.total)
            found = questions(contest, [], Submission(contest.name, contest.date, entries))
            asked, count = asked + sum("their card" in each for each in found), count + len(entries)
        report(f"Totals questioned, {name}", f"{asked} of {count}")
