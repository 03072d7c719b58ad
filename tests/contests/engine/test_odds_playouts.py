"""The playouts are the real game: the same cards give the same totals and the same winners."""

from collections import Counter
from itertools import chain, islice
from random import Random

import pytest

from contests.engine.game import Game
from contests.engine.odds import play_out
from contests.engine.odds.certainty import cannot_win
from contests.engine.odds.deals import sample_packs
from contests.engine.places import leaders
from tests.contests.engine.odds_reference import EXTREMES, STARTER, any_deal, close_field

PLAYOUTS = 40
SETUPS = EXTREMES | {c.food.name: close_field(c, 10, Random(1)) for c in STARTER[:3]}


def deals(seen, playouts, passes):
    """Each playout's imagined cards, with the EVENT card put back among them."""
    packs = list(islice(sample_packs(seen, len(seen), 0, playouts), 1, passes + 1))
    for playout in range(playouts):
        runs = [pack.cards[:, playout].tolist() for pack in packs]
        for run, pack in zip(runs, packs, strict=True):
            for rows in pack.event_rows:
                run.insert(rows[playout], 0)
        yield list(chain(*runs))


@pytest.mark.parametrize("name", SETUPS)
def test_each_playout_ends_as_the_game_with_its_cards_does(name):
    setup = SETUPS[name]
    whole = Game(setup, any_deal(Random(2)))
    cards = whole.cards
    event_cards = [drawn for drawn, card in enumerate(cards) if card == 0][-2:]
    stops = {0, 100, 101, *(event_card + more for event_card in event_cards for more in range(4))}
    for drawn in sorted((stops | set(range(len(cards))[-5:])) & set(range(len(cards)))):
        game = Game(setup, seen := cards[:drawn])
        playouts, lost = play_out(game, PLAYOUTS), cannot_win(game)
        for number, deal in enumerate(deals(seen, PLAYOUTS, passes=20)):
            ended = Game(setup, seen + deal)
            winners = [line.seat for line in leaders(ended)]
            assert playouts.totals[:, number].tolist() == [line.total for line in ended.lines]
            assert playouts.winners[:, number].nonzero()[0].tolist() == winners
            assert lost.isdisjoint(winners)


@pytest.mark.parametrize("drawn", [0, 60, 100, 101, 199])
def test_a_deal_finishes_this_pass_and_then_uses_the_whole_deck(drawn):
    seen = list(islice(any_deal(Random(3)), drawn))
    for deal in deals(seen, 5, passes=2):
        cards = seen + deal
        for start in range(0, len(cards), 101):
            assert sorted(cards[start : start + 101]) == list(range(101))


def test_every_order_of_the_last_cards_is_as_likely_as_any_other():
    orders = Counter(map(tuple, deals(list(range(4, 101)), 12_000, passes=1)))
    assert len(orders) == 24
    assert all(400 < count < 600 for count in orders.values())
