from datetime import timedelta

import pytest
from django.utils import timezone

from contests.models import Contest
from contests.seasons.actions import cancel_contest, void_contest
from contests.seasons.closing import close_or_reopen
from contests.seasons.fixtures import save_fixture
from contests.seasons.listeners import close_stored_seasons
from contests.seasons.models import Champion, Season
from contests.seasons.standings import standings
from tests import cast


@pytest.fixture
def season(league):
    season = cast.season(league, final=None)
    cast.simulate(season)
    return season


def closing(season):
    season.refresh_from_db()
    return season.closed_at, [champion.eater_id for champion in season.champions.all()]


def leaders(season):
    return [row.key for row in standings(season).leaders]


def test_a_season_closes_with_its_last_contest_and_closing_again_changes_nothing(season):
    expected = (cast.contests_of(season)[-1].ended_at, leaders(season))
    assert closing(season) == expected
    close_or_reopen(season)
    assert closing(season) == expected


def test_a_void_after_the_closing_names_the_champions_again(season, hana):
    (first,) = leaders(season)
    for contest in Contest.objects.filter(entries__eater=first):
        void_contest(contest.pk, reason="Rain", by=hana)
    assert first not in closing(season)[1]
    assert closing(season)[1] == leaders(season)


def test_an_added_contest_reopens_a_season_and_cancelling_it_closes_it_again(league, season, hana):
    closed, start = closing(season), timezone.now() + timedelta(weeks=9)
    draft = Contest(league=league, name="One more", date=start.date(), starts_at=start)
    added = save_fixture(season, draft, cast.food(league), None, hana)
    assert closing(season) == (None, [])
    cancel_contest(added.pk, hana)
    assert closing(season) == closed


def test_an_upgrade_closes_the_seasons_that_were_over(league, season):
    closed, running = closing(season), cast.season(league, name="Summer")
    Champion.objects.all().delete(), Season.objects.update(closed_at=None)
    close_stored_seasons(plan=[])
    assert (closing(season), closing(running)) == (closed, (None, []))
