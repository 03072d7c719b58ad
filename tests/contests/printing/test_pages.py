import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from charts.contents import contents
from contests.seasons.actions import void_contest
from gurgitate_site.urls import on_paper
from tests import cast
from tests.contests.printing import extremes


def page(client, name, *args, **query):
    return client.get(reverse(name, args=args), query)


def cards(response):
    return [card for sheet in response.context["sheets"] for card in sheet]


def addresses(contest):
    slug = contest.league.slug
    return [
        *(
            reverse(url.name, args=[slug, *[contest.food_id] * len(url.pattern.converters)])
            for url in on_paper
        ),
        *(reverse(name, args=[contest.pk]) for name in ("print-sheet", "print-field")),
    ]


def test_whoever_can_watch_can_print_and_nobody_else(contest, watcher, outsider, stranger):
    urls = addresses(contest)
    assert len(urls) == 10
    for client, status in [(watcher, 200), (outsider, 404), (stranger, 404)]:
        assert {client.get(url).status_code for url in urls} == {status}


def test_the_index_offers_every_layout(contest, watcher):
    index, *layouts = addresses(contest)
    html = watcher.get(index).text
    assert [url for url in layouts if f'"{url}"' not in html] == []


def test_queries_do_not_grow_with_the_league(league, contest, watcher):
    def count():
        urls = addresses(contest)
        for url in urls:
            watcher.get(url)
        with CaptureQueriesContext(connection) as queries:
            for url in urls:
                watcher.get(url)
        return len(queries)

    before = count()
    extremes.replace_roster(league, [cast.food(league)], size=200)
    cast.locked(league)
    cast.step(contest, "end")
    assert count() == before


def test_another_leagues_food_cannot_be_printed(league, other_league, watcher):
    theirs = cast.food(other_league).id
    assert page(watcher, "print-food", league.slug, theirs).status_code == 404
    assert "not on this league" in page(watcher, "print-blank-sheet", league.slug, food=theirs).text


@pytest.mark.parametrize("minutes", ["1", "31", "2.5", "ten"])
def test_a_bad_length_is_explained_with_the_typing_kept(league, watcher, minutes):
    html = page(watcher, "print-blank-sheet", league.slug, minutes=minutes).text
    assert "from 2 to 30" in html
    assert f'value="{minutes}"' in html


def test_a_big_roster_comes_a_page_at_a_time_without_the_retired(league, watcher):
    extremes.replace_roster(league, [], size=100)
    pages = [cards(page(watcher, "print-eaters", league.slug, page=n)) for n in (1, 2)]
    assert [len(each) for each in pages] == [90, 10]
    active = league.eaters.active().values_list("name", flat=True)
    assert {card.name for each in pages for card in each} == set(active)


def test_an_eighteenth_rating_goes_on_a_second_card(league, watcher):
    extremes.add_food(league)
    extremes.replace_roster(league, contents(league.box).menu, size=1)
    printed = cards(page(watcher, "print-eaters", league.slug))
    assert [(c.part, c.ratings.count("<li")) for c in printed] == [("1 of 2", 17), ("2 of 2", 1)]


def test_with_nobody_to_print_the_page_says_what_to_do(league, watcher):
    assert "Choose again" in page(watcher, "print-eaters", league.slug, q="zzzz").text


def test_a_locked_fields_cards_keep_the_names_and_ratings_of_the_lock(league, contest, watcher):
    league.eaters.update(name="Renamed", ratings={})
    printed = cards(page(watcher, "print-field", contest.pk))
    assert [(card.name, re.findall("<b>(.*?)</b>", card.ratings)) for card in printed] == [
        (entry.name, [entry.rating]) for entry in contest.field
    ]


def test_before_its_lock_a_contest_has_cards_but_no_sheet(league, watcher):
    contest = cast.scheduled(league)
    printed = cards(page(watcher, "print-field", contest.pk))
    assert [card.name for card in printed] == [entry.eater.name for entry in contest.field]
    assert page(watcher, "print-sheet", contest.pk).status_code == 404


def test_the_printed_totals_and_places_are_the_results(finished, watcher):
    rows = [row for row, _ in page(watcher, "print-sheet", finished.pk).context["sheets"][0].rows]
    assert [(row.name, row.cells[-1].figure, row.place) for row in rows if row.name] == [
        (entry.name, entry.total_text, str(entry.place or "")) for entry in finished.field
    ]


def test_an_unfinished_or_void_sheet_says_so_and_gives_no_places(contest, hana, watcher):
    cast.step(contest, "minute")
    running = page(watcher, "print-sheet", contest.pk)
    cast.step(contest, "end")
    void_contest(contest.pk, reason="A gull took the tray.", by=hana)
    void = page(watcher, "print-sheet", contest.pk)
    assert "Not final" in running.text
    assert "Void: A gull took the tray." in void.text
    assert {row.place for r in (running, void) for row, _ in r.context["sheets"][0].rows} == {""}


def test_names_stay_text(league, watcher):
    food = extremes.add_food(league, "<i>Buns", minutes=2)
    extremes.replace_roster(league, [food], size=2)
    league.eaters.update(hometown="<i>Town")
    for url in addresses(cast.locked(league, food.name, name="<i>Cup")):
        html = watcher.get(url).text
        assert "<i>" not in html
        assert "&lt;i&gt;" in html or url.endswith(("deck/", "sheet/", "rules/"))


@pytest.mark.parametrize("page", ["rules/", "print/rules/"])
def test_a_leagues_rules_give_its_own_house_rules(watcher, league, page):
    usual = watcher.get(league.get_absolute_url() + page).text
    assert "a T reads from R to V" in usual
    assert "is shared, except" in usual
    league.single_grade_up, league.eat_off = 1, True
    league.save()
    changed = watcher.get(league.get_absolute_url() + page).text
    assert "a T reads from S to V" in changed
    assert "is settled by an eat-off" in changed
