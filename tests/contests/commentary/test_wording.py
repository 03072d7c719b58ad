"""How it reads."""

import re
from collections import Counter
from dataclasses import replace

import pytest

from charts.names import fold
from charts.starter import box
from contests.commentary.announcer import Marks, comments
from contests.commentary.briefing import Briefing, PointsTable, Profile, Row
from contests.commentary.minutes import MinuteRemarks
from contests.commentary.phrasing import LONGEST
from contests.commentary.script import ASIDES, FOODS, SCRIPT, founder
from contests.commentary.words import listed, sentence
from tests.contests.commentary.hearing import JOKES, REPORTS, heard_in
from tests.contests.commentary.samples import at_every_card, both, ordinary
from tests.contests.commentary.test_truth import every_call
from tests.stacked import entry, event, last_turn, play, turn

NO_MARKS = Marks(None, (None, None), "salt")
WORDINGS = JOKES | REPORTS


def test_the_contest_is_introduced_before_its_first_card():
    record, welcome = comments(play(), replace(NO_MARKS, record=7600))
    assert all(words in welcome.text for words in ("two eaters", "two minutes", "Buns"))
    assert "76.00 buns" in record.text


def test_an_event_is_told_with_its_story_and_what_it_does():
    slow = entry("pace", 60, minutes=2, text="Drops {a} <fork>")
    latest = comments(play(event(), minutes=5, events={"pre": [slow]}), NO_MARKS)[0]
    assert latest.tone == "event"
    assert re.fullmatch(r"Ada: Drops \{a} <fork>\. .*40%.* for two minutes\.", latest.text)


def test_a_record_passed_and_then_lost_is_never_awarded():
    cards = [turn(), turn(25), event(), last_turn(), last_turn()]
    game = play(*cards, events={"post": [entry("disqualify")]})
    marks = Marks(2210, (None, None), "salt")
    named = {(remark.kind, str(remark.facts.get("total"))) for _, remark in every_call(game, marks)}
    assert {("past_record", "2225"), ("ruled_out", "4450"), ("record", "4426")} <= named
    assert "Bo" in comments(game, marks)[0].text


def test_every_wording_can_be_filled_in_from_its_remark():
    remarks = {}
    for game, marks in both(100, 600):
        remarks |= {remark.kind: remark for _, remark in every_call(game, marks)}
    for kind, remark in remarks.items():
        facts = dict.fromkeys([*remark.facts, "food", "unit", "stable", "nickname"], "x")
        for wording in (*SCRIPT[kind].says, *SCRIPT[kind].jokes):
            assert not re.search(r"[{}]|  ", wording.format_map(facts))


def test_every_starter_food_and_eater_has_lines_of_its_own():
    assert set(FOODS) == {fold(food.chart.name) for food in box.FOODS}
    assert all(founder(eater.name, eater.bio) for eater in box.EATERS)
    assert not founder(box.EATERS[0].name, "A league’s own idea.")


def test_no_joke_is_in_the_script_twice():
    listed_jokes = [each for part in SCRIPT.values() for each in part.jokes]
    listed_jokes += [each for jokes in ASIDES.values() for each in jokes]
    assert len(listed_jokes) == len(set(listed_jokes) - REPORTS)


def test_twelve_contests_of_one_field_and_food_hear_no_joke_thrice():
    game, marks = ordinary(0)
    characters = {eater.name: eater.bio for eater in box.EATERS}
    hearings = Counter()
    for number in range(12):
        profiles = [Profile(character=characters[e.name], starts=number) for e in game.lines]
        said = comments(game, marks, Briefing(number, number, profiles=profiles))
        hearings.update({joke for comment in said for joke in heard_in(comment.text, JOKES)})
    assert max(hearings.values()) == 2


def test_a_character_is_quoted_as_it_was_typed():
    profiles = [Profile(character="Likes {who} & <b>")] * 2
    said = comments(play(turn(), turn()), NO_MARKS, Briefing(profiles=profiles))
    assert any("“Likes {who} & <b>.”" in comment.text for comment in said)


def test_lines_are_short_and_keys_are_html_ids():
    for game, marks in both(100, 0):
        for comment in comments(game, marks):
            assert re.fullmatch(r"[a-z][a-z0-9-]*", comment.key)
            assert comment.tone in {"event", "big", ""}
            assert comment.tone == "event" or len(comment.text) <= LONGEST


def test_an_ordinary_minute_gets_two_to_four_lines_beside_events_and_records():
    beside = {"past_record", "dish", "nickname"}
    for game, marks in both(100, 0):
        for minute in range(1, game.food.minutes):
            remarks = MinuteRemarks(game, marks).remarks(minute)
            usual = [c for c in remarks if "story" not in c.facts and c.kind not in beside]
            assert len(remarks) >= 2
            assert minute == 1 or len(usual) <= 4


def test_the_season_and_the_food_each_get_a_turn_as_the_newest_line():
    """The big screen shows no other, so a line that arrives under another is never seen."""
    whole, marks = ordinary(0)
    table = PointsTable([Row("Ada", 12), Row("Bo", 10)])
    briefing = Briefing(season="Spring", number=2, contests=9, is_major=True, eaters=table)
    newest = set()
    for game in at_every_card(whole):
        order = MinuteRemarks(game, marks, briefing)
        newest |= {remark.kind for remark in order.remarks(order.minutes[-1])[-1:]}
    assert {"round", "major", "table_led", "dish"} <= newest


def test_no_joke_is_heard_twice_in_a_contest():
    for game, marks in both(30, 0):
        jokes = [joke for each in comments(game, marks) for joke in heard_in(each.text, JOKES)]
        assert len(jokes) == len(set(jokes)) > 8


def test_another_seal_and_hand_word_the_same_contest_differently():
    game, marks = ordinary(0)
    one = comments(game, marks, Briefing(hand=0))
    other = comments(game, replace(marks, salt="another"), Briefing(hand=1, serving=1))
    assert sum(a == b for a, b in zip(one, other, strict=False)) < len(one) / 3


def test_no_wording_assumes_a_gender():
    gendered = (
        r"\b(s?he|hi[ms]|hers?|(him|her)self|(wo|gentle)?m[ae]n|lad(y|ies)|king|queen|guys?)\b"
    )
    assert not [each for each in WORDINGS if re.search(gendered, each, re.IGNORECASE)]


@pytest.mark.parametrize(
    ("names", "spoken"),
    [("A", "A"), ("AB", "A and B"), ("ABC", "A, B and C"), ("ABCDE", "A, B and three others")],
)
def test_a_long_list_of_names_is_cut_short(names, spoken):
    assert listed(list(names)) == spoken


@pytest.mark.parametrize(
    ("story", "told"), [("Naps\nbriefly", "Naps briefly."), ("Says “no!”", "Says “no!”")]
)
def test_a_story_is_one_line_with_one_full_stop(story, told):
    assert sentence(story) == told
