"""An off-season happens once, and no host can roll it again."""

import pytest

from charts.pieces.faults import RuleError
from contests.seasons.actions import cancel_contest, void_contest
from contests.seasons.planning import delete_season
from roster.leagues.settings import change_settings
from tests import cast
from tests.contests.seasons.offseason.scenes import cards, held_after, made, played


def switch(league, hana, *, on):
    change_settings(league, {"has_off_season": on}, hana)


def replay_final(season, hana):
    void_contest(season.fixtures.finals().get().pk, reason="Damp", by=hana, replay_final=True)
    cast.simulate(season)


def void_everything(season, hana):
    for contest in cast.contests_of(season):
        void_contest(contest.pk, reason="Damp", by=hana)


def test_it_waits_for_the_next_season_to_be_made(league):
    played(league, "One")
    assert held_after() == []
    made(league, "Two")
    assert held_after() == ["One"]


def test_nothing_that_a_host_does_rolls_it_again(league, hana):
    first = played(league, "One")
    second = made(league, "Two")
    rolled = cards(league)
    delete_season(second, hana)
    switch(league, hana, on=False)
    switch(league, hana, on=True)
    made(league, "Three")
    replay_final(first, hana)
    made(league, "Four")
    void_everything(first, hana)
    made(league, "Five")
    assert held_after() == ["One"]
    assert cards(league) == rolled


@pytest.mark.parametrize("undo", ["replay the old final", "void the last season"])
def test_a_season_that_had_none_cannot_claim_one_after_a_later_season(league, hana, undo):
    switch(league, hana, on=False)
    first, second = played(league, "One"), played(league, "Two")
    switch(league, hana, on=True)
    made(league, "Three")
    replay_final(first, hana) if undo == "replay the old final" else void_everything(second, hana)
    made(league, "Four")
    assert held_after() == ["Two"]


def test_a_season_that_played_nothing_earns_none(league, hana):
    for contest in cast.contests_of(made(league, "One")):
        cancel_contest(contest.pk, hana)
    made(league, "Two")
    assert held_after() == []


def test_a_refused_season_holds_none(league):
    played(league, "One")
    before = cards(league)
    with pytest.raises(RuleError):
        made(league, "One")
    assert cards(league) == before


def test_seasons_made_early_each_get_one_as_the_last_closes(league):
    for season in [made(league, name) for name in ("One", "Two", "Three")]:
        cast.simulate(season)
    assert held_after() == ["One", "Two"]


def test_cards_do_not_change_under_a_season_that_has_locked_a_contest(league):
    first, second = made(league, "One"), made(league, "Two")
    cast.step(cast.lock(cast.contests_of(first)[0]), "end")
    cast.lock(cast.contests_of(second)[0])
    cast.simulate(first)
    made(league, "Three")
    assert held_after() == []
    cast.simulate(second)
    assert held_after() == ["Two"]


def test_an_abandoned_season_does_not_stop_time(league):
    cast.lock(cast.contests_of(made(league, "Abandoned"))[0])
    played(league, "One")
    made(league, "Two")
    assert held_after() == ["One"]
