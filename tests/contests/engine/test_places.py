from contests.engine.places import placings
from tests.stacked import EVENT, cell, entry, event, last_turn, play, turn

THREE = ["C-H"] * 3
LEVEL = [turn()] * 3 + [last_turn()] * 3


def result(game, minute=None):
    return [(placing.place, placing.line.name) for placing in placings(game, minute)]


def test_equal_totals_share_a_place_and_are_listed_by_seat():
    game = play(turn(2), turn(), turn(), last_turn() * 3, ratings=THREE)
    assert game.finished, "An eat-off is off by default."
    assert result(game) == [(1, "Bo"), (1, "Cy"), (3, "Ada")]


def test_the_first_seat_does_not_lead_by_eating_first():
    game = play(turn(2), turn(1), last_turn())
    assert result(game) == [(1, "Bo"), (2, "Ada")]
    assert placings(game)[1].total == cell("C2")


def test_an_earlier_minute_is_ranked_as_it_stood():
    game = play(turn(), turn(2), event(), last_turn() * 2, events={"post": [entry("disqualify")]})
    assert result(game, 1) == [(1, "Ada"), (2, "Bo")]
    assert result(game) == [(1, "Bo"), (None, "Ada")]


def test_an_eater_who_withdrew_can_still_win():
    cards = [turn(), turn(), event(), turn(), last_turn()]
    game = play(*cards, ratings=["A-B", "W-X"], minutes=3, events={"mid": [entry("withdraw")]})
    assert result(game) == [(1, "Ada"), (2, "Bo")]


def test_the_disqualified_come_last_by_seat_whatever_they_ate():
    cards = [turn(2), turn(1), turn(3), (event() + last_turn()) * 2, last_turn()]
    game = play(*cards, ratings=THREE, events={"post": [entry("disqualify")]})
    assert result(game) == [(1, "Cy"), (None, "Ada"), (None, "Bo")]


def test_there_is_no_winner_when_everyone_is_disqualified():
    game = play(event(), event(), events={"pre": [entry("disqualify")]}, eat_off=True)
    assert game.finished
    assert result(game) == [(None, "Ada"), (None, "Bo")]


def test_an_eat_off_drops_the_beaten_each_minute_and_they_share_the_next_place():
    game = play(*LEVEL, turn(9), turn(2), turn(2), turn(5), turn(4), ratings=THREE, eat_off=True)
    assert game.finished
    assert result(game) == [(1, "Cy"), (2, "Ada"), (2, "Bo")]
    assert [len(line.eat_off) for line in game.lines] == [1, 2, 2]
    assert {placing.total for placing in placings(game)} == {2 * cell("C1")}


def test_first_is_shared_after_five_level_extra_minutes():
    game = play(*LEVEL, turn(9), turn() * 10, ratings=THREE, eat_off=True)
    assert game.finished
    assert result(game) == [(1, "Bo"), (1, "Cy"), (3, "Ada")]


def test_a_tie_for_second_has_no_eat_off():
    assert play(turn(), turn(2), turn(2), last_turn() * 3, ratings=THREE, eat_off=True).finished


def test_an_eat_off_has_no_effects_and_burns_the_event_card():
    level = [event(), turn(), turn(), last_turn(), last_turn()]
    events = {"pre": [entry("grades", "-2")], "post": [entry("disqualify")]}
    extra = [EVENT, turn(), turn()]
    game = play(*level, *extra, ratings=["A-B", "C-D"], events=events, eat_off=True)
    assert [line.eat_off[0].amount for line in game.lines] == [cell("A1"), cell("C1")]
    assert result(game) == [(1, "Ada"), (2, "Bo")]


def test_an_eater_who_withdrew_on_the_top_total_takes_no_part_in_an_eat_off():
    events = {"mid": [entry("withdraw"), entry("pace", "0")]}
    stalls = event(2) + turn()
    rules = {"minutes": 3, "events": events, "eat_off": True}
    one_finisher = play(turn() * 2, event(), stalls, last_turn(), **rules)
    assert one_finisher.finished
    assert result(one_finisher) == [(1, "Ada"), (1, "Bo")]
    two = play(
        turn() * 3, event(), stalls * 2, last_turn() * 2, turn(2), turn(), ratings=THREE, **rules
    )
    assert result(two) == [(1, "Cy"), (2, "Ada"), (2, "Bo")]


def test_a_larger_disqualified_total_does_not_prevent_an_eat_off():
    level = [turn(), turn(2), turn(2), event(), last_turn() * 3]
    events = {"post": [entry("disqualify")]}
    game = play(*level, turn(2), turn(), ratings=THREE, events=events, eat_off=True)
    assert result(game) == [(1, "Cy"), (2, "Bo"), (None, "Ada")]
