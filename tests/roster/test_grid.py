import pytest
from django.db.models import RestrictedError

from tests import cast


def order(client, league, **query):
    page = client.get(f"/leagues/{league.slug}/eaters/ratings/", query)
    return page.context["found"].eaters


def test_sorting_by_a_food_puts_the_best_first_and_the_unrated_last(watcher, league):
    dish = cast.dish(league)
    for sort, way in ((dish.key, -1), (f"-{dish.key}", 1)):
        ratings = [eater.rating(dish) for eater in order(watcher, league, sort=sort)]
        totals = [way * dish.forecast()[r].total if r else float("inf") for r in ratings]
        assert totals == sorted(totals)
        assert len(totals) == 60


def test_filtering_by_a_food_keeps_only_those_rated_for_it(watcher, league):
    dish = cast.dish(league)
    assert set(order(watcher, league, food=dish.key)) == set(league.eaters.rated_for(dish))


def test_members_read_the_history_with_old_and_new_values(league, admin, member, watcher):
    dish = cast.dish(league)
    eater = league.eaters.rated_for(dish).first()
    old = eater.ratings[dish.key]
    form = {"food": dish.key, "seen": old, "typed": "a–x"}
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
    dish = cast.dish(league)
    eater = league.eaters.rated_for(dish).first()
    url = f"/leagues/{league.slug}/eaters/{eater.pk}/rating/"
    form = {"food": dish.key, "seen": eater.ratings[dish.key]}
    host.post(url, form | {"typed": "A-X"})
    assert admin.post(url, form | {"typed": form["seen"]}).json()["theirs"] == "A-X"
