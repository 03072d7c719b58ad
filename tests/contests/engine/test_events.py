import pytest

from contests.engine.line import Status
from tests.stacked import cell, entry, event, last_turn, number, play, turn

C1 = cell("C1")


def amounts(*entries, rating="C-H"):
    """Four minutes of MAX and row 1, with one of these events at the start of each in turn."""
    cards = []
    for minute in range(1, 5):
        cards += event(minute) if minute <= len(entries) else []
        cards += (last_turn() if minute == 4 else turn()) * 2
    game = play(cards, ratings=[rating] * 2, minutes=4, events={"pre": entries, "mid": entries})
    assert len({taken.amount for taken in game.lines[1].turns}) == 1, "It spread to a neighbour."
    return [taken.amount for taken in game.lines[0].turns]


def cells(names):
    return [cell(name) for name in names.split()]


def after_one_minute(row, *cards):
    return play(turn(), turn(), event(), *cards, minutes=3, events={"mid": [row]})


def after_the_bell(row):
    game = play(turn(), turn(), event(), last_turn(1, "+3"), last_turn(), events={"post": [row]})
    return game.lines[0]


def test_the_chart_is_pre_for_all_of_minute_one_post_in_the_last_and_mid_between():
    game = play((event() + turn()) * 6, (event() + last_turn()) * 2, minutes=4)
    charts = [taken.drawn_events[0].chart for taken in game.turns]
    assert charts == ["pre"] * 2 + ["mid"] * 4 + ["post"] * 2


def test_a_story_alone_changes_nothing():
    assert amounts(entry("none")) == [C1] * 4


def test_a_further_chart_is_drawn_on_at_once():
    events = {
        "pre": [entry("chart", chart="wall")],
        "wall": [entry("none"), entry("chart", chart="gut")],
        "gut": [entry("none"), entry("none"), entry("units", "2")],
    }
    game = play(event(), number(2), number(77), turn(), events=events)
    found = [(seen.chart, seen.number) for seen in game.turns[0].drawn_events]
    assert found == [("pre", 1), ("wall", 2), ("gut", 77)]
    assert game.lines[0].total == 200 + C1


def test_grades_last_their_minutes_counting_this_one_and_may_leave_the_range():
    assert amounts(entry("grades", "1", minutes=2)) == cells("B1 B1 C1 C1")


def test_an_effect_with_no_minutes_lasts_to_the_end():
    assert amounts(entry("none"), entry("grades", "-7")) == cells("C1 J1 J1 J1")


def test_grades_are_added_up_before_stopping_at_a():
    assert amounts(entry("grades", "5"), entry("grades", "-4")) == cells("A1 B1 B1 B1")


def test_grades_stop_at_x():
    assert amounts(entry("grades", "-9", minutes=1), rating="T") == cells("X1 R1 R1 R1")


def test_pace_rounds_down():
    assert amounts(entry("pace", "75", minutes=1)) == [1668, 2225, 2225, 2225]


def test_several_paces_apply_in_the_order_drawn():
    assert amounts(entry("pace", "50"), entry("pace", "200"))[1] == 2224
    assert amounts(entry("pace", "200"), entry("pace", "50"))[1] == 2225


def test_a_lost_minute_still_draws_its_cards():
    assert amounts(entry("pace", "0", minutes=1)) == [0, C1, C1, C1]


@pytest.mark.parametrize(
    ("row", "adjustment"),
    [
        (entry("units", "1.5"), 150),
        (entry("units", "-1.5"), -150),
        (entry("percent", "3"), 66),
        (entry("percent", "-3"), -66),
    ],
)
def test_units_and_percent_adjust_the_total_so_far_rounding_toward_zero(row, adjustment):
    line = after_one_minute(row, turn()).lines[0]
    assert (line.turns[1].adjustment, line.total) == (adjustment, 2 * C1 + adjustment)


@pytest.mark.parametrize("row", [entry("units", "-500"), entry("percent", "-150")])
def test_a_deduction_stops_at_zero(row):
    assert after_one_minute(row, turn()).lines[0].total == C1


def test_a_percentage_counts_earlier_adjustments():
    events = {"pre": [entry("units", "7.75")], "mid": [entry("percent", "10")]}
    game = play(event(), turn(), turn(), event(), minutes=3, events=events)
    assert game.lines[0].total == 3300


@pytest.mark.parametrize(
    ("effect", "status"), [("withdraw", Status.WITHDREW), ("disqualify", Status.DISQUALIFIED)]
)
def test_an_eater_who_is_out_draws_no_more_cards_and_keeps_the_amount(effect, status):
    game = after_one_minute(entry(effect), turn(), last_turn())
    assert game.finished
    assert [(line.status, line.total) for line in game.lines] == [
        (status, C1),
        (Status.FINISHED, 3 * C1),
    ]


def test_a_post_event_waits_for_the_last_minute_and_the_push():
    assert after_the_bell(entry("percent", "10")).total == (2 * C1 + 300) * 11 // 10


def test_a_post_disqualification_shows_all_that_was_eaten():
    line = after_the_bell(entry("disqualify"))
    assert (line.status, line.total) == (Status.DISQUALIFIED, 2 * C1 + 300)


@pytest.mark.parametrize("row", [entry("grades", "-5"), entry("pace", "0"), entry("withdraw")])
def test_after_the_bell_grades_pace_and_withdraw_do_nothing(row):
    line = after_the_bell(row)
    assert (line.status, line.total) == (Status.FINISHED, 2 * C1 + 300)


def test_a_chart_reached_from_post_is_drawn_at_once_and_waits_too():
    events = {"post": [entry("chart", chart="judges")], "judges": [entry("percent", "100")]}
    cards = [turn(), turn(), event(), number(9)]
    assert play(*cards, events=events).lines[0].total == C1
    assert play(*cards, last_turn(), events=events).lines[0].total == 4 * C1
