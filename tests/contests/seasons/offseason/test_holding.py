"""What an off-season does to a league."""

import pytest

from charts.editor import editing
from contests.seasons.models import CardChange
from contests.seasons.offseason.holding import hold_off_season_if_due
from contests.seasons.stables import draft, managers
from contests.seasons.stables.models import Draft
from roster.eaters.editing import OFF_SEASON_ACTIONS, put_eaters
from roster.models import LeagueLevel
from tests import cast
from tests.contests.seasons.offseason.scenes import cards, made, make_ancient, played


def test_everyone_is_a_year_older_and_a_rookie_replaces_each_who_retires(league):
    before = cards(league)
    played(league, "One")
    second = made(league, "Two")
    after = cards(league)
    assert all(int(after[pk]["age"]) == int(card["age"]) + 1 for pk, card in before.items())
    assert len(after) - 60 == league.eaters.filter(retired=True).count() > 0
    assert league.eaters.ageing().count() == 60
    assert not second.eaters.filter(retired=True).exists()


def test_the_history_has_every_change_and_the_old_cards_are_kept(league):
    ratings = dict(league.eaters.values_list("pk", "ratings"))
    played(league, "One")
    made(league, "Two")
    kept = CardChange.objects.exclude(kind="rookie").values_list("eater", "ratings")
    assert dict(kept) == ratings
    history = league.box.changes.filter(action__in=OFF_SEASON_ACTIONS)
    edits = dict(history.values_list("subject_id", "edits"))
    hot_dogs = cast.food(league).key
    for eater in league.eaters.all():
        old, new = ratings.get(eater.pk, {}).get(hot_dogs, ""), eater.ratings.get(hot_dogs, "")
        assert (["Hot Dogs", old, new] in edits[eater.pk]) == (old != new)


def test_pinned_eaters_are_left_alone(league):
    make_ancient(league.eaters.all())
    league.eaters.filter(key__lt="m").update(pinned=True)
    pinned = {pk: card for pk, card in cards(league).items() if card["pinned"]}
    played(league, "One")
    made(league, "Two")
    assert len(pinned) > 20
    assert pinned.items() <= cards(league).items()


def test_an_eater_with_no_age_gets_one_and_an_edited_age_stands(league):
    played(league, "One")
    played(league, "Two")
    ageless, edited = league.eaters.ageing().order_by("pk")[:2]
    league.eaters.filter(pk=ageless.pk).update(age=None)
    league.eaters.filter(pk=edited.pk).update(age=55)
    made(league, "Three")
    assert 21 <= league.eaters.get(pk=ageless.pk).age <= 40
    assert league.eaters.get(pk=edited.pk).age == 56


@pytest.mark.parametrize("has_stables", [False, True])
def test_a_season_made_early_plays_though_many_of_its_eaters_retire(league, has_stables):
    make_ancient(league.eaters.all())
    first = made(league, "One")
    second = made(league, "Two", draft=Draft(eaters_each=4) if has_stables else None)
    if has_stables:
        managers.name_stable(second, "Chew Crew", None)
        draft.finish(second)
    count = second.eaters.count()
    cast.simulate(first)
    assert league.eaters.filter(retired=True).count() > 15
    able = league.eaters.active().rated_for(cast.food(league))
    assert second.eaters.active().count() >= min(count, able.count())
    assert not cast.contests_of(second)[0].entries.filter(eater__retired=True).exists()
    cast.simulate(second)
    assert [contest.entries.count() for contest in cast.contests_of(second)] == [10, 6]


@pytest.mark.parametrize(("edited", "is_kept"), [(9, True), (10, False)])
def test_the_level_is_taken_afresh_only_after_a_bulk_edit(league, edited, is_kept):
    played(league, "One")
    made(league, "Two")
    eaters, rating = league.eaters.ageing()[:edited], {cast.food(league).key: "A-X"}
    with editing(league.box, None) as editor:
        put_eaters(editor, league, [(eater, rating) for eater in eaters])
    assert LeagueLevel.objects.exists() == is_kept


def test_it_takes_fewer_queries_than_there_are_eaters(league, django_assert_max_num_queries):
    played(league, "One")
    with django_assert_max_num_queries(40):
        hold_off_season_if_due(league)
    assert CardChange.objects.count() >= 60
