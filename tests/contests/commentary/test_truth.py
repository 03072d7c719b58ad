"""The announcer is never wrong, and never takes anything back."""

from types import SimpleNamespace

from contests.commentary.announcer import _kept, comments
from contests.commentary.minutes import MinuteRemarks
from contests.engine.places import leaders
from tests.contests.commentary.claims import CLAIMS, Moment
from tests.contests.commentary.samples import at_every_card, both


def every_call(game, marks):
    order = MinuteRemarks(game, marks)
    return [(minute, remark) for minute in order.minutes for remark in order.remarks(minute)]


def test_every_kind_of_claim_is_made_and_is_true():
    made = set()
    for game, marks in both(100, 600):
        for minute, remark in every_call(game, marks):
            true = CLAIMS[remark.kind](Moment(game, marks, minute), SimpleNamespace(**remark.facts))
            assert true, (marks.salt, minute, remark.kind, remark.facts)
            made.add(remark.kind)
    assert made == set(CLAIMS)


def test_no_event_or_change_of_leader_goes_untold():
    for game, marks in both(100, 200):
        remarks = every_call(game, marks)
        told = [remark.facts["story"] for _, remark in remarks if "story" in remark.facts]
        assert told == [each.event.text for turn in game.turns for each in turn.drawn_events]
        announced = {
            minute: [remark.facts["who"]]
            for minute, remark in remarks
            if remark.kind in {"takes_lead", "in_front", "idle_lead", "alone"}
        }
        for minute in range(2, min(game.turns[-1].minute, game.food.minutes)):
            if len(now := leaders(game, minute)) == 1 and now != leaders(game, minute - 1):
                assert announced[minute] == now


def test_a_new_card_only_ever_adds_to_what_was_said():
    for whole, marks in both(1, 60):
        said = []
        for game in at_every_card(whole):
            before, said = said, comments(game, marks)
            _kept.cache_clear()  # What is kept must be what would be worked out afresh.
            assert said[len(said) - len(before) :] == before
            assert comments(game, marks) == said
            assert comments(game, marks, limit=6) == said[:6]
        assert len({comment.key for comment in said}) == len(said) > 3


def test_only_a_great_minute_is_cheered_and_never_from_last_place():
    cheered = 0
    for game, marks in both(100, 0):
        for minute, remark in every_call(game, marks):
            if remark.kind in {"biggest", "surge", "best_minute"}:
                moment, who = Moment(game, marks, minute), remark.facts["who"]
                assert remark.facts["amount"] >= moment.top(1) / (minute - 1)
                assert moment.table(1)[who].place < len(moment.table(1)) - 1
                assert moment.table()[who].place < len(moment.table())
                cheered += 1
    assert cheered > 100
