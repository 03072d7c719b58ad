import pytest

from charts.pieces.card import Deck, Mod
from charts.pieces.faults import RuleError

CARD = {"event": 56, "eat": 14, "mod": "+4"}


@pytest.mark.parametrize("text", ["+1", "+23", "-1", "-23", "MAX", "MIN"])
def test_a_mod_is_written_as_it_was_read(text):
    assert str(Mod.parse(text)) == text


@pytest.mark.parametrize("text", ["0", "+24", "-24", "+1.5", "TOP", ""])
def test_a_mod_is_one_to_23_either_way_or_a_limit(text):
    with pytest.raises(RuleError, match="not a MOD"):
        Mod.parse(text)


def test_the_event_card_may_lie_anywhere_in_the_deck():
    rows = [CARD] * 40 + ["EVENT"] + [CARD] * 60
    assert Deck.read(rows).to_json() == rows


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["EVENT"] + [CARD] * 99, "needs 101 cards, and this has 100"),
        ([CARD] * 101, "one EVENT card, and this has 0"),
        (["EVENT"] * 2 + [CARD] * 99, "one EVENT card, and this has 2"),
        (["JOKER"] + [CARD] * 100, "“JOKER” is not a card"),
    ],
)
def test_a_deck_is_one_event_card_and_a_hundred_others(rows, cause):
    with pytest.raises(RuleError, match=cause):
        Deck.read(rows)


def test_every_bad_entry_is_reported_at_once_with_its_place():
    with pytest.raises(RuleError) as refusal:
        Deck.read(["EVENT", CARD | {"event": 101, "eat": 26}, CARD | {"mod": "0"}, *[CARD] * 98])
    places = [(fault.row, fault.column) for fault in refusal.value.faults]
    assert places == [(2, "event"), (2, "eat"), (3, "mod")]
