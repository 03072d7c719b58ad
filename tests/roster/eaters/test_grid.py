import pytest
from django.db.models import RestrictedError

from tests import cast


def order(client, league, **query):
    page = client.get(f"/leagues/{league.slug}/eaters/ratings/", query)
    return page.context["found"].eaters


def test_sorting_by_a_food_puts_the_best_first_and_the_unrated_last(watcher, league):
    food = cast.food(league)
    for sort, way in ((food.key, -1), (f"-{food.key}", 1)):
        ratings = [eater.rating(food) for eater in order(watcher, league, sort=sort)]
        totals = [way * food.forecast()[r].total if r else float("inf") for r in ratings]
        assert totals == sorted(totals)
        assert len(totals) == 60


def test_filtering_by_a_food_keeps_only_those_rated_for_it(watcher, league):
    food = cast.food(league)
    assert set(order(watcher, league, food=food.key)) == set(league.eaters.rated_for(food))


def test_members_read_the_history_with_old_and_new_values(league, admin, member, watcher):
    food = cast.food(league)
    eater = league.eaters.rated_for(food).first()
    old = eater.ratings[food.key]
    form = {"food": food.key, "seen": old, "typed": "a–x"}
    url = f"/leagues/{league.slug}/eaters/"
    assert member.post(f"{url}{eater.pk}/rating/", form).status_code == 403
    assert admin.post(f"{url}{eater.pk}/rating/", form).json()["rating"] == "A-X"
    page = member.get(f"{url}history/", {"eater": eater.pk}).text
    assert f"<b>Ada</b> changed <b>{eater.name}</b>" in page
    assert f"<del>{old}</del> <ins>A-X</ins>" in page
    assert watcher.get(f"{url}history/").status_code == 403


def test_an_eater_with_results_can_be_retired_but_not_deleted(league, admin, finished):
    played = finished.field[0].eater
    for eater in (played, league.eaters.filter(entries=None).first()):
        admin.post(f"/leagues/{league.slug}/eaters/{eater.pk}/delete/")
    assert league.eaters.count() == 59
    with pytest.raises(RestrictedError):
        league.eaters.filter(pk=played.pk).delete()
    assert league.eaters.contains(played)


def test_typing_the_rating_that_a_stale_cell_shows_is_not_called_saved(league, admin, host):
    food = cast.food(league)
    eater = league.eaters.rated_for(food).first()
    url = f"/leagues/{league.slug}/eaters/{eater.pk}/rating/"
    form = {"food": food.key, "seen": eater.ratings[food.key]}
    host.post(url, form | {"typed": "A-X"})
    assert admin.post(url, form | {"typed": form["seen"]}).json()["theirs"] == "A-X"
