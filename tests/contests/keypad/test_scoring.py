import json
from random import Random

import pytest
from django.core.management import call_command
from django.db import DatabaseError, transaction
from django.urls import reverse

from charts.pieces.card import DECK_SIZE
from charts.pieces.faults import RuleError
from contests import exports, play
from contests.engine import meaning
from contests.engine.game import Game
from contests.engine.odds import chances
from contests.engine.steps import Step
from contests.keypad.display import Display
from contests.models import ChartSet, Contest, Stage
from contests.table.frames import frame
from tests import cast
from tests.contests.keypad.table import Keypad, Reply, at_table, tops


def results(contest):
    return list(contest.entries.order_by("seat").values_list("name", "place", "total", "status"))


def stored_draws(contest):
    fields = ("number", "entry__seat", "minute", "purpose", "card", "meaning")
    return list(contest.draws.order_by("number").values_list(*fields))


def stored_odds(contest):
    return dict(contest.odds.values_list("drawn", "chances"))


def replayed(contest, tmp_path, capsys):
    (file := tmp_path / "record.json").write_text(json.dumps(exports.record(contest)))
    call_command("replay", file)
    return capsys.readouterr()


def test_a_contest_entered_card_by_card_equals_the_sealed_one_with_those_cards(
    league, host, tmp_path, capsys
):
    sealed = cast.step(cast.locked(league, size=7), "end")
    keypad = Keypad(host, table := at_table(cast.scheduled(league, size=7)))
    *cards, last = tops(sealed, sealed.cards())
    assert len(cards) > DECK_SIZE
    assert "event" in cards
    keypad.press("start")
    keypad.play(cards[:30])
    keypad.press(cards[40], cards[41], "back", "back")
    reply = keypad.play([*cards[30:], last])
    assert (table.stage, keypad.entered) == (Stage.RUNNING, cards)
    keypad.press(reply.answers["Finish the contest"])

    table = Contest.objects.get(pk=table.pk)
    assert table.stage == Stage.FINISHED
    assert results(table) == results(sealed)
    assert stored_draws(table) == stored_draws(sealed)
    assert exports.sheet_rows(table) == exports.sheet_rows(sealed)
    record = exports.record(table)
    assert (record["source"], {"seed", "seal"} & record.keys()) == ("table", set())
    ours, theirs = (replayed(each, tmp_path, capsys) for each in (table, sealed))
    assert ours.out == theirs.out
    assert "real cards, so the record has no seed" in ours.err
    for page in ("contest", "replay", "print-sheet", "draws-csv"):
        text = cast.body(host.get(reverse(page, args=[table.pk])))
        assert results(table)[0][0] in text
        assert "seed, revealed" not in text
    keypad.press("back")
    assert keypad.entered == [*cards, last]


def test_the_last_card_can_be_taken_back_and_those_before_it_too(keypad):
    cards = [str(top) for top in range(1, 40)]
    reply = keypad.press(*cards[:20])
    while not reply.question:
        reply = keypad.press(cards[keypad.contest.draw_count])
    drawn = keypad.contest.draw_count
    assert reply.question == f"Finish with {cards[drawn]}?"
    keypad.press("back", "back")
    assert (keypad.contest.stage, keypad.entered) == (Stage.RUNNING, cards[: drawn - 2])
    assert {place for _, place, _, _ in results(keypad.contest)} == {None}


def test_presses_that_are_sent_again_count_once(keypad):
    keypad.press("5", "6", "back", seen=1, keys=["a", "b", "c"])
    reply = keypad.press("5", "6", "back", "7", seen=1, keys=["a", "b", "c", "d"])
    assert (keypad.entered, reply.question) == (["5", "7"], None)
    assert reply.state["done"] == ["a", "b", "c", "d"]


def test_a_page_that_missed_a_take_back_and_another_card_enters_nothing(keypad):
    seen = keypad.press("5").state["seen"]
    keypad.press("back", "6")
    assert keypad.press("7", seen=seen).question == "The score has changed."
    assert keypad.entered == ["6"]


@pytest.mark.parametrize(
    ("slip", "question"),
    [
        ("5", "The deck has already given 5."),
        ("101", "No card has 101 at the top."),
        ("0", "No card has 0 at the top."),
        ("five", "“five” is not a card."),
        ("start", "The contest has already started."),
    ],
)
def test_a_question_holds_the_cards_behind_it(keypad, slip, question):
    assert keypad.press("5", "6", slip, "7").question == question
    assert keypad.entered == ["5", "6"]


def test_an_early_reshuffle_reaches_the_odds_the_record_and_the_replay(keypad, tmp_path, capsys):
    contest, cards = keypad.contest, [str(top) for top in range(1, 17)]
    reply = keypad.press(*cards, "3")
    before = stored_odds(contest)
    keypad.press(reply.answers["We reshuffled"], "4")
    assert keypad.entered == [*cards, "3", "4"]
    assert keypad.press("3").question == "The deck has already given 3."
    assert exports.record(contest)["reshuffles"] == [16]
    odds = stored_odds(contest)
    assert odds[16] != before[16]
    assert odds[18] == chances(contest.game(), [16]) != chances(contest.game())
    printed = replayed(contest, tmp_path, capsys).out.splitlines()[1:]
    assert [line.split(",")[-1] for line in printed] == [f"{each:.4f}" for each in odds[18]]

    keypad.press("back", "back", "back")
    assert (keypad.entered, contest.reshuffles) == (cards, [])
    assert stored_odds(contest) == before


def test_a_take_back_is_public_and_leaves_no_trace_in_the_odds_or_the_frame(league, host, watcher):
    keypad = Keypad(host, contest := at_table(cast.scheduled(league)))
    keypad.press("start", "1", "2")
    first = frame(contest).html, stored_odds(contest)
    keypad.press("back")
    said = f"Taken back: 2, drawn for {contest.field[0].name} in minute 1."
    assert list(stored_odds(contest)) == [0]
    assert said in watcher.get(contest.get_absolute_url()).text
    keypad.press("4")
    assert frame(contest).html != first[0]
    assert stored_odds(contest)[2] == chances(contest.game()) != first[1][2]
    fair = watcher.get(reverse("fair", args=[contest.pk])).text
    assert said in fair
    assert "no seed and no seal" in fair
    assert keypad.press("back", "back", "back").question == "There is no card to take back."
    assert contest.stage == Stage.RUNNING


def test_a_loaded_deck_asks_only_what_tells_its_cards_apart(keypad):
    contest = keypad.contest
    faces = [(7, 1, "+1"), (7, 2, "+1"), (8, 3, "+1"), (8, 3, "-2"), (9, 4, "MAX"), (9, 4, "MAX")]
    faces += [(10, 5, "+1"), (10, 5, "+2"), (10, 6, "+1")]
    faces += [(50, 25, "MIN")] * (DECK_SIZE - 1 - len(faces))
    deck = ["EVENT", *(dict(zip(("event", "eat", "mod"), face, strict=True)) for face in faces)]
    loaded = ChartSet.objects.create(digest="loaded", data=contest.chart_set.data | {"deck": deck})
    Contest.objects.filter(pk=contest.pk).update(chart_set=loaded)

    def choices(top):
        reply = keypad.press(top)
        offered = [label for label, _ in reply.state["faces"][top]]
        assert offered == list(reply.answers)[:-1]
        return offered

    assert choices("7") == ["EAT 1", "EAT 2"]
    assert choices("8") == ["MOD +1", "MOD -2"]
    assert choices("10") == ["EAT 5, MOD +1", "EAT 5, MOD +2", "EAT 6, MOD +1"]
    reply = keypad.press(keypad.press("7").answers["EAT 2"], "7", "9", "9", "9")
    assert contest.cards() == [2, 1, 5, 6]
    assert reply.question == "The deck has already given 9."
    assert keypad.press("11").question == "No card has 11 at the top."


def test_the_prompts_ahead_come_true_whatever_numbers_are_turned(league):
    contest, random = at_table(cast.scheduled(league, "Cannoli", size=3)), Random(4)
    setup, checked = contest.setup(), 0
    for _ in range(4):
        whole = Game(setup, random.sample(range(DECK_SIZE), DECK_SIZE))
        shown = [Display(contest, Game(setup, whole.cards[:n]), n) for n in range(len(whole.cards))]
        draws = list(meaning.draws(whole))
        for at, display in enumerate(shown):
            for ahead, prompt in enumerate(display.prompts, at):
                assert prompt == shown[ahead].prompts[0]
                assert prompt["who"] == whole.lines[draws[ahead].turn.seat].name
                checked += 1
                if not draws[ahead].face:
                    break
    assert checked > 1000


def test_an_event_is_read_out_even_from_the_start_of_a_long_queue(keypad):
    reply = keypad.press("event", *map(str, range(1, 15)))
    assert keypad.contest.game().turns[0].drawn_events[0].event.text in reply.page


def test_plain_forms_enter_cards_and_answer_questions(keypad, host):
    address = reverse("press", args=[keypad.contest.pk])
    for _ in range(2):
        page = host.post(address, {"seen": 1, "number": "57"}, follow=True).text
    assert "nothing was entered" in page
    reply = Reply(host.post(address, {"seen": 2, "number": "57"}).text)
    assert (
        host.post(address, {"seen": 2, "press": reply.answers["Entered twice"]}).status_code == 302
    )
    host.post(address, {"seen": 2, "number": "", "press": reply.answers["We reshuffled"]})
    assert keypad.entered == ["57", "57"]


def test_a_sealed_contest_takes_no_chosen_card_and_cannot_be_wound_back(host, contest):
    cast.step(contest, "turn")
    assert Keypad(host, contest).post("back").status_code == 204
    with pytest.raises(RuleError, match="sealed"):
        play.advance(contest.pk, step=Step.CARD, seen=contest.draw_count, by=None, card=5)
    for change in (
        {"draw_count": 1},
        {"reshuffles": [1]},
        {"source": "table", "secret_seed": None},
    ):
        with pytest.raises(DatabaseError), transaction.atomic():
            Contest.objects.filter(pk=contest.pk).update(**change)
    assert contest.draws.count() == contest.draw_count > 1
