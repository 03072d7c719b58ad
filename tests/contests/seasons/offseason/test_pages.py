"""The report, the earlier cards, and the page of who ages."""

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import escape

from contests.seasons.models import CardChange
from contests.seasons.offseason.card_changes import earlier_cards
from contests.seasons.offseason.report import report_on
from contests.seasons.stables import managers
from contests.seasons.stables.models import Draft
from tests import cast
from tests.contests.seasons.offseason.scenes import made, make_ancient, played


def report(client, season):
    return cast.body(client.get(reverse("off-season", args=[season.league.slug, season.pk])))


def test_the_report_tells_every_story(league, hana, watcher, django_assert_max_num_queries):
    make_ancient(league.eaters.filter(key__lt="f"))
    season = made(league, "One", draft=Draft(eaters_each=4))
    managers.name_stable(season, "Chew Crew", hana)
    cast.simulate(season)
    made(league, "Two")
    with django_assert_max_num_queries(24):
        page = report(watcher, season)
    lines = CardChange.objects.exclude(line="").values_list("line", flat=True)
    bios = CardChange.objects.filter(kind="rookie").values_list("eater__bio", flat=True)
    assert bios
    for text in (*lines, *bios, "Chew Crew", "Hana", "On to Two"):
        assert escape(text) in page
    grades = sorted(CardChange.objects.values_list("grades", flat=True))
    told = report_on(season)
    assert [item.change.grades for item in told.risers] == grades[:-7:-1]
    assert [item.change.grades for item in told.fallers] == grades[:6]


def test_the_report_says_when_there_is_nothing_to_tell(league, host):
    league.eaters.update(pinned=True)
    season = played(league, "One")
    assert "No off-season has followed" in report(host, season)
    made(league, "Two")
    assert "nobody rose, fell or retired" in report(host, season)


def test_a_career_keeps_every_earlier_card(league):
    eater, ratings = league.eaters.get(name="Juniper Oakes-Nakai"), []
    assert earlier_cards(eater, league.box) is None
    for name in ("One", "Two"):
        played(league, name)
        ratings.insert(0, league.eaters.get(pk=eater.pk).ratings)
    made(league, "Three")
    cards = earlier_cards(eater, league.box)
    keys = [food.key for food in cards.foods]
    assert [dict(zip(keys, row, strict=True)) for _, row in cards.rows] == ratings
    assert [told.change.age for told, _ in cards.rows] == [22, 21]
    rookie = CardChange.objects.filter(kind="rookie").latest("pk").eater
    context = {"league": league, "earlier_cards": earlier_cards(rookie, league.box)}
    assert "the rookie class after" in render_to_string("offseason/earlier_cards.html", context)


def test_an_admin_pins_and_unpins_in_bulk(league, other_league, admin):
    url, pinned = reverse("who-ages", args=[league.slug]), league.eaters.filter(pinned=True)
    ticked = [league.eaters.first().pk, other_league.eaters.first().pk, "x"]

    def send(data, query=""):
        return cast.body(admin.post(url + query, data, follow=True))

    assert "Nobody was ticked" in send({"to": "pin"})
    assert "Pinned 1 eater." in send({"to": "pin", "eater": ticked})
    assert "Nothing was left to change" in send({"to": "pin", "eater": ticked})
    assert league.box.changes.get().edits == [["Pinned", "", "yes"]]
    assert not other_league.eaters.filter(pinned=True).exists()
    assert "Pinned 59 eaters." in send({"to": "pin", "all": ""})
    assert "Unpinned 1 eater." in send({"to": "age", "all": ""}, "?q=szabo")
    assert pinned.count() == 59


def test_a_member_cannot_pin(league, member):
    response = member.post(reverse("who-ages", args=[league.slug]), {"to": "pin", "all": ""})
    assert response.status_code == 403
    assert league.eaters.ageing().count() == 60
