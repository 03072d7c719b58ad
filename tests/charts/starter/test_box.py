import re
from collections import Counter
from itertools import combinations
from statistics import correlation, fmean

from charts.pieces.card import MAX, MIN
from charts.pieces.event_charts import REQUIRED
from charts.starter.box import DECK, EATERS, EVENTS, FOODS, PUSH_CHARTS
from tests.charts.starter.trials import expected_totals

ENTRIES = [band.outcome for chart in EVENTS.charts.values() for band in chart.bands]


def test_there_are_17_foods_with_at_least_24_eaters_each():
    assert len({food.chart.name for food in FOODS}) == 17
    assert min(len(expected_totals(food)) for food in FOODS) >= 24


def test_card_n_has_event_number_n_and_each_row_comes_four_times():
    assert [card and card.event for card in DECK.cards] == [None, *range(1, 101)]
    assert Counter(card.eat for card in DECK.numbered) == dict.fromkeys(range(1, 26), 4)


def test_mods_are_symmetric_with_a_few_limits():
    mods = Counter(card.mod for card in DECK.numbered)
    assert all(mods[-mod] == count for mod, count in mods.items())
    assert mods[MAX] == mods[MIN] == 4


def test_the_three_entries_of_a_card_are_uncorrelated():
    entries = zip(*((card.event, card.eat, card.mod) for card in DECK.numbered), strict=True)
    assert max(abs(correlation(*pair)) for pair in combinations(entries, 2)) < 0.01


def test_sixty_eaters_each_fit_on_a_card():
    assert len({eater.name for eater in EATERS}) == len(EATERS) == 60
    for eater in EATERS:
        assert 0 < len(eater.name) <= 28
        assert 0 < len(eater.bio) <= 140
        assert eater.hometown


def test_about_a_third_of_ratings_are_single_grades():
    assert 0.28 <= fmean(r.is_single for eater in EATERS for r in eater.ratings.values()) <= 0.39


def test_there_are_stars_specialists_and_no_hopers():
    shares = {eater.name: [] for eater in EATERS}
    for food in FOODS:
        for entrant, total in expected_totals(food).items():
            shares[entrant.name].append(total / food.record)
    ranked = [sorted(of_record, reverse=True) for of_record in shares.values()]
    assert sum(len(eater) >= 12 and fmean(eater) > 0.65 for eater in ranked) >= 5
    assert sum(eater[0] > 0.7 and fmean(eater) < 0.6 and len(eater) < 7 for eater in ranked) >= 10
    assert sum(eater[0] < 0.35 for eater in ranked) >= 6


def test_the_main_event_charts_have_20_entries_and_lead_to_every_further_one():
    further = EVENTS.charts.keys() - REQUIRED
    assert min(len(EVENTS[name].bands) for name in REQUIRED) >= 20
    assert len(further) >= 3
    assert {event.chart for event in ENTRIES if event.chart} == further


def test_no_post_event_has_an_effect_that_would_do_nothing():
    onward = {band.outcome.chart for band in EVENTS["post"].bands} - {""}
    effects = {band.outcome.effect for name in ("post", *onward) for band in EVENTS[name].bands}
    assert not effects & {"grades", "pace", "withdraw"}


def test_stories_are_short_and_all_different():
    assert len({event.text for event in ENTRIES}) == len(ENTRIES)
    assert max(len(event.text) for event in ENTRIES) <= 110


def test_stories_and_bios_assume_no_gender():
    texts = [*(event.text for event in ENTRIES), *(eater.bio for eater in EATERS)]
    assert not [text for text in texts if re.search(r"(?i)\b(s?he|him|his|hers?)\b", text)]


def test_the_push_charts_in_use_cover_the_whole_legend():
    results = {str(band.outcome) for food in FOODS for band in PUSH_CHARTS[food.push].bands}
    assert results >= {"none", "+#", "+1", "+2", "+3", "TOP", "LEFT", "LEFT+TOP"}
