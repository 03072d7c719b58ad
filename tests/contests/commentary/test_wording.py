"""How it reads."""

import re
from collections import Counter
from dataclasses import replace

import pytest

from contests.commentary.announcer import Marks, comments
from contests.commentary.minutes import MinuteRemarks
from contests.commentary.phrasing import ASIDES, LONGEST, SCRIPT, Phrasing
from contests.commentary.words import listed, sentence
from tests.contests.commentary.samples import both, ordinary
from tests.contests.commentary.test_truth import every_call
from tests.stacked import entry, event, last_turn, play, turn

NO_MARKS = Marks(None, (None, None), "salt")
WORDINGS = [each for part in SCRIPT.values() for each in part.says] + [
    each for jokes in ASIDES.values() for each in jokes
]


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
        remarks |= {remark.kind: (game, remark) for _, remark in every_call(game, marks)}
    for kind, (game, remark) in remarks.items():
        phrasing = Phrasing(game, ["Al"] * len(game.lines))
        for variant in range(len(SCRIPT[kind].says)):
            assert not re.search(r"[{}]|  ", phrasing.say(remark, variant))


def test_lines_are_short_and_keys_are_html_ids():
    for game, marks in both(100, 0):
        for comment in comments(game, marks):
            assert re.fullmatch(r"[a-z][a-z0-9-]*", comment.key)
            assert comment.tone in {"event", "big", ""}
            assert comment.tone == "event" or len(comment.text) <= LONGEST


def test_an_ordinary_minute_gets_two_to_four_lines_beside_events_and_records():
    for game, marks in both(100, 0):
        for minute in range(1, game.food.minutes):
            remarks = MinuteRemarks(game, marks).remarks(minute)
            usual = [c for c in remarks if "story" not in c.facts and c.kind != "past_record"]
            assert len(remarks) >= 2
            assert minute == 1 or len(usual) <= 4


def test_a_wording_or_joke_is_rarely_heard_twice_in_a_contest():
    patterns = {each: re.sub(r"\\{\w+\\}", ".+", re.escape(each)) for each in WORDINGS}
    lines = repeats = 0
    for game, marks in both(100, 0):
        used = Counter()
        for (_, remark), comment in zip(
            every_call(game, marks), reversed(comments(game, marks)), strict=True
        ):
            part = SCRIPT[remark.kind]
            used[next(each for each in part.says if re.match(patterns[each], comment.text))] += 1
            used.update(joke for joke in ASIDES.get(part.asides, []) if joke in comment.text)
            lines += 1
        repeats += used.total() - len(used)
    assert repeats / lines < 0.02


def test_another_seal_words_the_same_contest_differently():
    game, marks = ordinary(0)
    one, other = comments(game, marks), comments(game, replace(marks, salt="another"))
    assert sum(a == b for a, b in zip(one, other, strict=True)) < len(one) / 3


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
