import re
from html import unescape

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from contests.engine.steps import Step
from contests.engine.turn import Purpose
from contests.practice.coach import advice
from contests.practice.kits import starter_kit
from contests.practice.setting import Practice
from roster.eaters.editing import save_eater
from tests import cast


def choices(client, path, **query):
    """The address behind each Back button, by the eater's name."""
    found = re.findall(
        r'href="(\?[^"]*field[^"]*)">.*?</span>(.*?)</a>', client.get(path, query).text
    )
    return {unescape(name): path + unescape(address) for address, name in found}


def drawn(response):
    return int(re.search(r'name="seen" value="(\d+)"', response.text)[1])


def play_out(client, address):
    at = 0
    while "data-ended" not in (answer := client.get(f"{address}&at={at}&step=minute")).text:
        at = drawn(answer)
    return answer


def test_a_stranger_plays_a_whole_contest_and_the_database_is_never_asked():
    """With no `db` fixture, any query would fail the test."""
    client = Client()
    name, address = list(choices(client, "/play/", food=13).items())[3]
    assert f"{name} goes first" in unescape(client.get(address).text)
    finish = play_out(client, address)
    assert "Ribs Open" in finish.text
    assert re.search(r"You backed the winner| came \w+, | was disqualified", finish.text)
    assert not client.cookies


def test_an_address_always_gives_the_same_contest_and_each_visit_deals_another():
    client = Client()
    first, second = (next(iter(choices(client, "/play/").values())) for _ in range(2))
    sheets = [client.get(f"{a}&step=end", headers=cast.HTMX).text for a in (first, first, second)]
    assert sheets[0] == sheets[1] != sheets[2]


def test_each_card_of_the_first_turn_is_explained_whatever_it_is():
    kit, explained = starter_kit(), {}
    for deal in range(600):
        practice = Practice.dealt(kit, kit.menu[0], deal)
        for cards in range(1, len(practice.game(0, Step.TURN).cards) + 1):
            game = practice.game(cards)
            turn, told = game.turns[0], advice(practice.scene(game))
            explained[turn.draws[-1][1]] = told.heading
            if turn.total is not None and not game.lines[0].out:
                assert f"Row {turn.row} of column {turn.column.name} gives" in told.text
    assert explained.keys() == set(Purpose) - {Purpose.PUSH, Purpose.HUNDREDTHS}
    assert len(set(explained.values())) == len(explained)


def test_after_the_first_minute_the_backed_eater_is_measured_against_the_best_of_the_rest():
    kit, sides = starter_kit(), set()
    for deal in range(20):
        practice = Practice.dealt(kit, kit.menu[0], deal)
        scene = practice.scene(practice.game(0, Step.MINUTE))
        yours, *others = (line.total for line in scene.game.lines)
        if (lead := yours - max(others)) and not any(line.out for line in scene.game.lines):
            side = "ahead of" if lead > 0 else "behind"
            assert f"{abs(lead) / 100:.2f} hot dogs {side}" in advice(scene).text
            sides.add(side)
    assert len(sides) == 2


def test_every_starter_food_has_a_field_in_which_everyone_has_a_chance():
    kit = starter_kit()
    for food in kit.menu:
        practice = Practice.dealt(kit, food, food.id)
        chances = practice.scene(practice.game(0)).odds[0]
        assert len(chances) == 6
        assert min(chances) > 0.005


def test_a_member_practises_with_the_leagues_own_cards_and_nothing_is_written(league, member):
    keep = league.eaters.rated_for(cast.food(league)).order_by("pk")[:2]
    league.eaters.exclude(pk__in=[eater.pk for eater in keep]).update(retired=True)
    with CaptureQueriesContext(connection) as queries:
        offered = choices(member, f"/leagues/{league.slug}/practice/")
        play_out(member, offered[keep[0].name])
    assert offered.keys() == {eater.name for eater in keep}
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_an_edit_in_mid_practice_is_said_and_does_not_rewrite_the_sheet(league, member, ada):
    path = f"/leagues/{league.slug}/practice/"
    name, address = next(iter(choices(member, path).items()))
    eater = league.eaters.get(name=name)
    save_eater(league, eater.pk, eater.values(), {cast.food(league).key: "X"}, ada)
    assert member.get(f"{address}&at=9", headers=cast.HTMX)["HX-Redirect"] == path
    assert "has changed since that practice began" in member.get(path).text


def test_a_league_with_nobody_to_seat_says_so(league, member):
    league.eaters.update(retired=True)
    page = member.get(f"/leagues/{league.slug}/practice/").text
    assert "Fewer than two eaters have a rating for Hot Dogs." in page


@pytest.mark.parametrize(
    "field", ["", "1", "1.1", "1.999", "1.x", ".".join(map(str, range(1, 20)))]
)
def test_a_mangled_address_leads_back_to_the_choice(field):
    answer = Client().get("/play/", {"food": 1, "field": field, "deal": 1, "cards": "0"})
    assert answer.url == "/play/"


def test_the_front_pages_contest_runs_to_its_end_and_on_to_another_food():
    address, foods = "/play/showcase/?contest=16&at=0", []
    while len(set(foods)) < 2:
        html = Client().get(address).text
        address = unescape(re.search(r'data-address="([^"]+)"', html)[1])
        foods.append(re.search(r'"billing"><b>([^<]+)', html)[1])
    assert (foods[0], foods[-1]) == ("Ice Cream", "Hot Dogs")
    assert len(foods) > 30
