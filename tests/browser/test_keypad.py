from uuid import uuid4

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from contests.models import ChartSet, Contest, Stage
from tests import cast
from tests.contests.keypad.table import at_table, tops

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True}
PRESSES = "**/keypad/press/"


@pytest.fixture
def contest(league):
    return at_table(cast.scheduled(league, "Cannoli", size=2))


@pytest.fixture
def open_keypad(new_page, site, hana, contest):
    def open_page(**options):
        page = cast.sign_in_page(new_page(**PHONE, **options), site, hana)
        page.goto(site.url + reverse("keypad", args=[contest.pk]))
        tap(page, "Start")
        return page

    return open_page


def tap(page, *keys):
    for key in keys:
        page.get_by_role("button", name=key, exact=True).tap()


def enter(page, *numbers):
    page.keyboard.type("".join(f"{number}\n" for number in numbers))


def entered(page, contest):
    expect(page.locator("#waiting")).to_be_empty()
    contest.refresh_from_db()
    return tops(contest, contest.cards())


def load_deck(contest, *faces):
    """The EVENT card, then these, then as many with 1 at the top as fill the deck."""
    faces += ((1, 1, "MAX"),) * (100 - len(faces))
    deck = ["EVENT", *({"event": top, "eat": eat, "mod": mod} for top, eat, mod in faces)]
    data = contest.chart_set.data | {"deck": deck}
    Contest.objects.update(chart_set=ChartSet.objects.create(digest=uuid4().hex, data=data))


def lose_one_answer(page):
    arrived = []

    def lose(route):
        arrived.append(route.fetch())
        route.abort()

    with page.expect_event("requestfailed", lambda _: bool(arrived)):
        page.route(PRESSES, lose, times=1)


def test_cards_typed_ahead_outlast_a_lost_answer_a_reload_and_a_question(open_keypad, contest):
    page = open_keypad()
    entered(page, contest)
    page.route(PRESSES, lambda route: route.abort())
    tap(page, "5", "7", "Enter", "100")
    enter(page, 3)
    expect(page.locator("#prompt")).to_contain_text(f"{contest.field[1].name} EAT card")
    enter(page, 57, 9)
    expect(page.locator("#waiting")).to_have_text("No connection: 57, 100, 3, 57, 9")
    lose_one_answer(page)
    assert Contest.objects.get().draw_count == 3
    page.reload()
    page.unroute(PRESSES)
    expect(page.locator("#question")).to_contain_text("already given 57")
    tap(page, "EVENT", "8", "Enter", "Take back")
    expect(page.locator("#waiting")).to_have_text("Held: 57, 9, EVENT")
    tap(page, "A slip: enter it again")
    enter(page, 75)
    assert entered(page, contest) == ["57", "100", "3", "75", "9", "event"]
    page.keyboard.type("tte4\n")
    assert entered(page, contest) == ["57", "100", "3", "75", "event", "4"]
    expect(page.locator("#announced")).to_contain_text(
        contest.game().turns[-1].drawn_events[0].event.text
    )
    for part in ("#prompt", "#last-card", "#keys"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)

    enter(page, *range(10, 45))
    expect(page.locator("#question")).to_contain_text("Finish with")
    assert Contest.objects.get().stage == Stage.RUNNING
    tap(page, "Finish the contest")
    expect(page.locator("#waiting")).to_contain_text("Not entered")
    assert Contest.objects.get().stage == Stage.FINISHED


def test_the_right_number_typed_after_a_slip_can_take_its_place(open_keypad, contest):
    page = open_keypad()
    entered(page, contest)
    enter(page, 14, 14)
    expect(page.locator("#question")).to_contain_text("already given 14")
    enter(page, 41)
    tap(page, "A slip: it was 41")
    enter(page, 77)
    assert entered(page, contest) == ["14", "41", "77"]


def test_many_cards_with_one_number_are_all_in_view_and_never_run_into_the_next(
    open_keypad, contest
):
    sevens = [(7, eat, mod) for eat in (21, 3, 12) for mod in ("MAX", "+1")]
    load_deck(contest, *sevens, (100, 1, "+1"), (100, 2, "+1"), (71, 1, "+1"))
    page = open_keypad()
    entered(page, contest)
    tap(page, "7")
    choices = page.locator("#face button")
    expect(choices).to_have_text([f"EAT {e}, MOD {m}" for e in (3, 12, 21) for m in ("+1", "MAX")])
    for choice in choices.all():
        expect(choice).to_be_in_viewport(ratio=0.99)
    page.keyboard.type("\n1001\n")
    expect(page.locator("#waiting")).to_have_text("Held: 7, 100, 1")
    tap(page, "EAT 3, MOD MAX", "EAT 2")
    entered(page, contest)
    assert contest.cards() == [3, 8, 10]


def test_a_repeated_top_number_takes_three_taps_even_with_no_connection(open_keypad, contest):
    load_deck(contest, (57, 3, "+1"), (57, 4, "+1"), (57, 5, "+1"))
    page = open_keypad()
    entered(page, contest)
    page.context.set_offline(True)
    tap(page, "5", "7", "EAT 4")
    tap(page, "5", "7", "EAT 3")
    tap(page, "5", "7")
    page.context.set_offline(False)
    entered(page, contest)
    assert contest.cards() == [2, 1]
    expect(page.locator("#face button")).to_have_text(["EAT 3", "EAT 4", "EAT 5"])
    tap(page, "We reshuffled early")
    expect(page.locator("#display")).to_contain_text("reshuffled early, after card 2")
    page.keyboard.type("57b")
    entered(page, contest)
    assert (contest.cards(), contest.reshuffles) == ([2, 1, 2], [2])


def test_open_pages_follow_the_scorekeeping_to_a_member_and_back(
    open_keypad, new_page, site, max_, contest
):
    hers, his = open_keypad(), cast.sign_in_page(new_page(**PHONE), site, max_)
    his.goto(site.url + contest.get_absolute_url())
    expect(his.locator("#your-score")).to_be_hidden()
    hers.get_by_label("Hand the scorekeeping to").select_option(label="Max")
    tap(hers, "Hand over")
    his.get_by_role("link", name="Open the keypad").tap()
    tap(his, "5", "Enter")
    assert entered(his, contest) == ["5"]
    his.route(PRESSES, lambda route: route.abort())
    tap(his, "6", "Enter")
    tap(hers, "Take the scorekeeping back")
    expect(hers.locator("#last-card")).to_contain_text("5")
    his.unroute(PRESSES)
    expect(his.locator("#waiting")).to_have_text("Not entered: 6")
    expect(his.locator("#keys")).to_be_hidden()


def test_the_keypad_works_without_javascript(open_keypad, contest):
    page = open_keypad(java_script_enabled=False)
    for number in ("5", "5"):
        page.get_by_label("Number at the top").fill(number)
        with page.expect_navigation():
            page.keyboard.press("Enter")
    tap(page, "We reshuffled", "EVENT")
    expect(page.locator("#last-card")).to_contain_text("EVENT")
    assert entered(page, contest) == ["5", "5", "event"]
