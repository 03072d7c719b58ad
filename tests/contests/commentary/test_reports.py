"""The screen reader's summary and the recap."""

from itertools import pairwise

from charts.names import without_nickname
from charts.pieces.amount import format_amount
from contests.commentary.announcer import Marks, minute_summary, recap
from contests.commentary.reports import turning_point
from contests.engine.places import leaders, placings
from tests.contests.commentary.claims import place
from tests.contests.commentary.samples import at_every_card, both
from tests.stacked import entry, event, last_turn, play, turn

MARKS = Marks(None, (None, None), "salt")


def test_the_summary_is_silent_until_a_minute_is_complete():
    assert minute_summary(play(turn())) == ""
    assert minute_summary(play(turn(), turn(5))) == (
        "After minute 1 of 2, Ada leads with 22.25 buns, 0.04 ahead of Bo."
    )


def test_the_summary_changes_with_each_minute_and_at_the_end_and_never_between():
    for whole, _ in both(2, 120):
        for before, game in pairwise(at_every_card(whole)):
            moved_on = (before.completed, before.finished) != (game.completed, game.finished)
            summary = minute_summary(game)
            assert (summary != minute_summary(before)) == moved_on
            if moved_on and len(first := leaders(game)) == 1:
                assert without_nickname(first[0].name) in summary
                assert format_amount(first[0].total) in summary


def test_an_eat_off_is_announced_and_then_its_winner():
    cards = [turn(), turn(), last_turn(), last_turn()]
    assert minute_summary(play(*cards, eat_off=True)) == (
        "Time is up. Ada and Bo are level on 44.50 buns and go to an eat-off."
    )
    assert minute_summary(play(*cards, turn(2), turn(), eat_off=True)) == (
        "The contest is over. Bo wins in an eat-off, after a tie on 44.50 buns."
    )


def test_a_recap_gives_the_podium_the_turning_point_and_the_record():
    game = play(turn(), turn(5), last_turn(), last_turn(1, "+3"))
    *result, turned, record = recap(game, Marks(4000, (None, None), ""), "Bun Cup").splitlines()
    assert result == [
        "Bun Cup (Buns, two minutes)",
        "Bo wins with 47.46 buns, by 2.96.",
        "Second: Ada, 44.50.",
    ]
    assert all(words in turned for words in ("Bo", "the last minute", "second", "0.04"))
    assert all(words in record for words in ("Bo", "47.46", "40.00"))


def test_a_recap_says_so_when_everyone_is_disqualified():
    game = play(event(), event(), events={"pre": [entry("disqualify", text="Brings a dog.")]})
    lines = recap(game, MARKS, "Bun Cup").splitlines()
    assert lines[1] == "Everyone is disqualified, so there is no winner."
    assert lines[-1] == "Ada was disqualified in minute 1: “Brings a dog.”"


def test_every_recap_is_three_to_five_lines_and_names_the_winner():
    for game, marks in both(100, 600):
        lines = recap(game, marks, "Two\nlines").splitlines()
        assert 3 <= len(lines) <= 5
        assert all(line.name in lines[1] for line in leaders(game)[:2])


def test_the_turning_point_is_when_the_winner_took_the_lead_for_good():
    kinds = set()
    for game, _ in both(100, 600):
        remark, last = turning_point(game), game.food.minutes
        kinds.add(remark.kind)
        if remark.kind in {"went_to_eat_off", "ate_in_all"}:
            assert game.eat_off_winners or len(leaders(game)) != 1
            continue
        who, when = remark.facts["who"], remark.facts.get("when", "minute 1")
        since = last if when == "the last minute" else int(when.split()[1])
        assert all(leaders(game, minute) == [who] for minute in range(since, last + 1))
        if since > 1:
            assert leaders(game, since - 1) != [who]
            table = {placing.line: placing for placing in placings(game, since - 1)}
            gap = next(iter(table.values())).total - table[who].total
            assert remark.facts.get("gap", 0) == gap
            assert place(remark.facts.get("place", "first")) == table[who].place
    assert len(kinds) == 5
