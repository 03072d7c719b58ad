import gc
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from contests.engine.game import Game
from contests.engine.odds import SMALLEST_CHANCE, chances, tables
from tests.contests.engine.odds_reference import (
    EXTREMES,
    STARTER,
    any_deal,
    close_field,
    open_contest,
    played_out,
)
from tests.stacked import entry, event, last_turn, mod, play, turn

THREE = ("C-H",) * 3


def test_a_finished_contest_shares_first_place_exactly():
    game = play(turn() * 3, last_turn(), last_turn(2), last_turn(), ratings=THREE)
    assert chances(game) == [0.5, 0.0, 0.5]


def test_an_eat_off_gives_the_whole_win_to_its_winner():
    game = play(turn() * 2, last_turn() * 2, turn(2), turn(), eat_off=True)
    assert chances(game) == [0.0, 1.0]


def test_nobody_wins_when_everyone_is_disqualified():
    assert chances(play(event() * 2, events={"pre": [entry("disqualify")]})) == [0.0, 0.0]


def test_a_hopeless_eater_who_is_still_eating_keeps_a_chance():
    assert chances(play(turn() * 2, ratings=("A-B", "W-X"))) == [
        1 - SMALLEST_CHANCE,
        SMALLEST_CHANCE,
    ]


def test_an_eater_who_withdrew_can_win_until_someone_finishes_ahead():
    withdrawal = {"events": {"pre": [entry("withdraw")]}, "ratings": THREE}
    assert chances(play(event(), turn() * 2, turn(), **withdrawal))[0] > 0
    assert chances(play(event(), turn() * 2, last_turn(), **withdrawal))[0] == 0


def test_a_held_disqualification_hands_the_contest_to_the_rival():
    game = play(
        turn() * 2,
        event(),
        mod("MAX"),
        ratings=("A-B", "W-X"),
        events={"post": [entry("disqualify")]},
    )
    assert chances(game) == [SMALLEST_CHANCE, 1 - SMALLEST_CHANCE]


def test_only_those_left_in_an_eat_off_have_a_chance():
    def alive(*cards):
        level = [turn() * 4, last_turn() * 3, last_turn(2)]
        game = play(*level, *cards, ratings=("C-H",) * 4, eat_off=True)
        return [chance > 0 for chance in chances(game)]

    assert alive() == [True, True, True, False]
    assert alive(turn(), turn(2)) == [True, False, True, False]
    assert alive(turn(2), turn(), turn()) == [False, True, True, False]
    assert alive(turn(2), turn(), turn(), turn(25), mod("MAX")) == [False, True, True, False]


def test_the_cards_still_to_come_have_no_say():
    setup = close_field(STARTER[0], 8, Random(1))
    seen = Game(setup, any_deal(Random(2))).cards[:75]
    games = [Game(setup, islice(any_deal(Random(n), seen), 75)) for n in (3, 4)]
    assert chances(games[0]) == chances(games[1])


@pytest.mark.parametrize(("seed", "cards_to_go"), [(1, 999), (2, 30), (3, 14), (4, 8), (5, 4)])
def test_chances_agree_with_the_real_engine_played_out(seed, cards_to_go):
    game = open_contest(STARTER[9], 4, Random(seed), lambda whole: whole.cards[:-cards_to_go])
    expected = played_out(game, 3000)
    assert max(expected) < 0.95, "This contest is too easy to call."
    assert chances(game) == pytest.approx(expected, abs=0.03)


@pytest.mark.parametrize("name", EXTREMES)
def test_an_extreme_chart_gets_sound_chances_and_never_writes_off_a_winner(name):
    whole = Game(EXTREMES[name], any_deal(Random(1)))
    cards, result = whole.cards, chances(whole)
    for drawn in {*range(0, len(cards), len(cards) // 4 + 1), *range(len(cards))[-6:]}:
        odds = chances(Game(whole.setup, cards[:drawn]))
        assert all(0 <= chance < 1 for chance in odds)
        assert sum(odds) < 1.002
        assert all(chance > 0 for chance, share in zip(odds, result, strict=True) if share)


def test_tables_go_when_their_charts_do():
    charts = replace(STARTER[0])
    chances(Game(close_field(charts, 2, Random(1))))
    key = id(charts)
    assert key in tables._built
    del charts
    gc.collect()
    assert key not in tables._built
