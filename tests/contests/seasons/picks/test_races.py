"""One connection stops short of its commit, until a second is seen waiting for it."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from charts.pieces.faults import RuleError
from contests.seasons.picks.backing import back, withdraw
from tests import cast
from tests.contests.seasons.picks.picking import picked, shared_seats

pytestmark = pytest.mark.django_db(transaction=True)
_WAITING = (
    "SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
)


def overlap(early, late):
    def run():
        try:
            return late()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool, transaction.atomic(), connection.cursor() as cursor:
        early()
        other = pool.submit(run)
        while not cursor.execute(_WAITING).fetchone():
            assert not other.done(), "The second connection did not wait."
    return other.result()


def test_a_pick_behind_the_first_card_is_refused(first, max_):
    with pytest.raises(RuleError, match="Too late"):
        overlap(lambda: cast.step(first.contest), lambda: back(first, max_, 0))
    assert picked() == []


def test_a_withdrawal_behind_the_first_card_is_refused(first, max_):
    back(first, max_, 0)
    with pytest.raises(RuleError, match="Too late"):
        overlap(lambda: cast.step(first.contest), lambda: withdraw(first, max_))
    assert picked() == [(first.pk, 0)]


def test_the_first_card_waits_for_a_pick_ahead_of_it(first, max_):
    contest = overlap(lambda: back(first, max_, 0), lambda: cast.step(first.contest))
    assert contest.draw_count == 1
    assert picked() == [(first.pk, 0)]


def test_two_tabs_cannot_back_one_eater_in_two_contests(first, second, max_):
    here, there = shared_seats(first, second)
    with pytest.raises(RuleError, match="once a season"):
        overlap(lambda: back(first, max_, here), lambda: back(second, max_, there))
    assert picked() == [(first.pk, here)]


def test_a_double_click_makes_one_pick(first, max_):
    overlap(lambda: back(first, max_, 0), lambda: back(first, max_, 0))
    assert picked() == [(first.pk, 0)]
