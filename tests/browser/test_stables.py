from playwright.sync_api import expect

from contests.seasons.models import Season
from contests.seasons.next_season import NextSeason
from contests.seasons.picks.models import Pick
from contests.seasons.stables import draft, managers
from contests.seasons.stables.models import Draft, SecretEntry
from tests import cast
from tests.rig.browser import COME_BACK


def test_three_people_draft_enter_pick_play_and_read_the_standings(
    site, new_page, league, hana, ada, max_
):
    pages = {str(user): cast.sign_in_page(new_page(), site, user) for user in (hana, ada, max_)}
    host, home = pages["Hana"], site.url + league.get_absolute_url()
    host.goto(f"{home}seasons/new/")
    host.get_by_label("Play with stables").check()
    host.set_viewport_size({"width": 1280, "height": 800})
    expect(host.get_by_role("button", name="Make the season")).to_be_in_viewport(ratio=1)
    host.get_by_text("The stables’ rules").click()
    host.get_by_label("Eaters in a stable").fill("2")
    host.get_by_role("button", name="Make the season").click()
    expect(host.get_by_role("button", name="Start the draft")).to_be_visible()
    for name, page in pages.items():
        page.goto(home)
        page.get_by_role(
            "link", name="Go to the draft" if page == host else "Set your queue"
        ).click()
        page.get_by_label("Stable name").fill(f"Team {name}")
        page.get_by_role("button", name="Rename my stable").click()

    host.get_by_role("button", name="Start the draft").click()
    season = Season.objects.get()
    order = [str(stable.manager.user) for stable in season.stables.all()]
    food, signed = cast.food(league), {}
    for name in [*order, *reversed(order)]:
        eater = season.eaters.rated_for(food).filter(signings=None).first()
        pages[name].get_by_role("button", name=f"Sign {eater.name}", exact=True).click()
        signed[name] = eater.name

    contest = cast.contests_of(season)[0]
    for name, page in pages.items():
        page.get_by_role("link", name="Plan my entries").click()
        page.get_by_label(f"{signed[name]} in {contest.name}").check()
        expect(page.get_by_text("Your entries are saved.")).to_be_visible()
        page.get_by_role("link", name=contest.name).click()
        expect(page.locator("#frame")).not_to_contain_text(signed["Max"])

    host.get_by_role("button", name="Lock and shuffle").click()
    for name, page in pages.items():
        expect(page.locator(".sheet tr", has_text=signed["Max"])).to_contain_text("Team Max")
        page.get_by_role("button", name=f"Back {signed[name]}").click()
        expect(page.get_by_text("Your pick is")).to_be_visible()
    assert Pick.objects.count() == 3

    def up_next():
        contest.refresh_from_db()
        return contest.field[contest.game().waiting.turn.seat].stable

    cast.step(contest, "turn")
    while (stable := up_next()) not in {"Team Ada", "Team Max"}:
        cast.step(contest, "turn")
    manager = pages[stable.removeprefix("Team ")]
    expect(manager.get_by_text("Your turn!")).to_be_visible()
    manager.get_by_role("button", name="Play my turn").click()
    expect(manager.get_by_text("Your turn!")).to_be_hidden()
    expect(host.locator("#picks")).to_contain_text("Max")

    contest.refresh_from_db()
    expect(host.locator("#seen")).to_have_value(str(contest.draw_count))
    host.get_by_role("button", name="Play to end").click()
    for page in pages.values():
        expect(page.locator(".podium")).to_be_visible()
        page.get_by_role("link", name=season.name).click()
        page.get_by_role("link", name="Stables").click()
        expect(page.locator(".standings tbody tr")).to_have_count(3)
        page.get_by_role("link", name="Picks").click()
        expect(page.locator("main")).to_contain_text("Ada")


def test_the_second_half_of_a_double_click_makes_no_pick(site, new_page, league, max_):
    season = cast.season(league, draft=Draft(eaters_each=4))
    managers.name_stable(season, "Alone", max_)
    draft.start(season)
    page = cast.sign_in_page(new_page(), site, max_)
    page.goto(f"{site.url}{season.get_absolute_url()}draft/")
    button = page.get_by_role("button", name="Let autopilot choose")
    with page.expect_navigation():
        button.click()
    button.hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.wait_for_timeout(500)
    assert season.signings.count() == 1


def test_one_tap_saves_an_entry_from_your_move_and_a_lost_one_is_sent_again(
    site, new_page, league, max_
):
    season = cast.season(league, ["Hot Dogs"] * 9, draft=Draft(eaters_each=4, starts_each=9))
    managers.name_stable(season, "Chew Crew", max_)
    draft.finish(season)
    for contest in cast.contests_of(season)[:6]:
        cast.step(cast.lock(contest), "end")
    page = cast.sign_in_page(new_page(viewport={"width": 390, "height": 700}), site, max_)
    page.goto(site.url)
    page.get_by_role("link", name="Enter an eater").click()
    expect(choice := page.get_by_role("radio").first).to_be_in_viewport()
    choice.check()
    expect(page.get_by_text("Your entries are saved.")).to_be_in_viewport()
    assert SecretEntry.objects.get().eater_id == int(choice.input_value())

    page.context.set_offline(True)
    page.get_by_role("radio", name="Autopilot").first.check()
    expect(page.get_by_text("Not saved yet")).to_be_in_viewport()
    expect(save := page.get_by_role("button", name="Save my entries")).to_be_in_viewport(ratio=1)
    with page.expect_event("requestfailed"):
        save.click()
    expect(page.get_by_text("Not saved yet")).to_be_in_viewport()
    page.context.set_offline(False)
    expect(page.get_by_text("Your entries are saved.")).to_be_in_viewport()
    expect(page.get_by_text("Not saved yet")).to_have_count(0)
    assert not SecretEntry.objects.exists()


def test_a_planner_left_open_undoes_nothing_that_was_saved_in_another(site, new_page, league, max_):
    season = cast.season(league, ["Hot Dogs"] * 2, draft=Draft(eaters_each=2, starts_each=2))
    managers.name_stable(season, "The Bibs", max_)
    draft.finish(season)
    stable = season.stables.get(manager__user=max_)
    first, second, _ = (contest.pk for contest in cast.contests_of(season))
    able = league.eaters.rated_for(cast.food(league))
    eater = stable.holdings.filter(eater__in=able).first().eater_id
    phone, laptop = (cast.sign_in_page(new_page(), site, max_) for _ in range(2))
    for page in phone, laptop:
        page.goto(site.url + stable.get_absolute_url())

    def choice(page, contest, value):
        return page.locator(f"[name=contest-{contest}][value='{value}']")

    def saved_after(page, contest, value):
        with page.expect_response(lambda response: response.request.method == "POST"):
            choice(page, contest, value).check()
        return dict(SecretEntry.objects.values_list("fixture", "eater"))

    assert saved_after(phone, first, eater) == {first: eater}
    assert saved_after(phone, first, "") == {}
    assert saved_after(phone, first, eater) == {first: eater}
    with laptop.expect_navigation():
        assert saved_after(laptop, second, eater) == {first: eater, second: eater}
    expect(choice(laptop, first, eater)).to_be_checked()
    assert saved_after(laptop, first, "") == {second: eater}

    phone.goto(site.url + season.get_absolute_url())
    phone.go_back()
    expect(choice(phone, first, "")).to_be_checked()
    expect(choice(phone, second, eater)).to_be_checked()

    cast.lock(cast.contests_of(season)[0])
    choice(laptop, first, eater).check()
    expect(laptop.locator(f"[name=contest-{first}]")).to_have_count(0)
    expect(laptop.get_by_text("has locked, so its entry was not changed")).to_be_visible()


def test_an_open_planner_follows_the_season_but_drops_no_suggestion(site, new_page, league, max_):
    season = cast.season(league, ["Hot Dogs"] * 3, draft=Draft(eaters_each=2, starts_each=3))
    managers.name_stable(season, "The Bibs", max_)
    draft.finish(season)
    first, second, *_ = cast.contests_of(season)
    page = cast.sign_in_page(new_page(), site, max_)
    page.goto(site.url + season.stables.get(manager__user=max_).get_absolute_url())
    page.get_by_role("radio").first.check()
    expect(page.get_by_text("Your entries are saved.")).to_be_visible()
    expect(page.get_by_text("2 of 3 starts free")).to_be_visible()
    with page.expect_response("**/?showing=*") as unchanged:
        page.evaluate(COME_BACK)
    assert "hx-trigger" not in unchanged.value.headers

    cast.lock(first)
    row = f"[name=contest-{second.pk}]:checked"
    page.locator(row).focus()
    with page.expect_navigation():
        page.evaluate(COME_BACK)
    expect(page.get_by_text("2 starts left")).to_be_visible()
    expect(page.locator(row)).to_be_focused()

    page.route(page.url, lambda route: route.abort(), times=1)
    page.get_by_role("radio").first.check()
    expect(page.get_by_text("Not saved yet")).to_be_visible()
    cast.step(first, "end")
    page.evaluate(COME_BACK)
    expect(page.get_by_text("its calendar has changed")).to_be_visible()
    with page.expect_event("load", timeout=5000):  # Sooner than the page would ask again.
        page.get_by_role("button", name="Save my entries").click()
    expect(page.get_by_role("radio").first).to_be_checked()

    with page.expect_navigation():
        page.get_by_role("button", name="Suggest the rest").click()
    cast.lock(second)
    page.evaluate(COME_BACK)
    expect(page.get_by_text("its calendar has changed")).to_be_visible()
    expect(page.get_by_text("Not saved yet")).to_be_visible()


def test_a_tick_for_a_keeper_moves_and_is_never_lost_in_silence(site, new_page, league, hana, max_):
    last = cast.season(league, ["Hot Dogs"], final=None, draft=Draft(eaters_each=3, keeps=1))
    managers.name_stable(last, "The Bibs", max_)
    league.eaters.update(pinned=True)
    cast.simulate(last)
    season = NextSeason(last).start(hana)
    page, questions = cast.sign_in_page(new_page(), site, max_), []
    page.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))
    page.goto(f"{site.url}{season.get_absolute_url()}draft/")
    ticks, last_box = page.locator("[name=keep]:checked"), page.locator("[name=keep]").last

    def allow(keeps):
        Draft.objects.filter(season=season).update(keeps=keeps)
        expect(page.locator("#keepers")).to_contain_text(f"Keep up to {keeps}")

    allow(0)
    expect(page.locator("#keepers")).to_be_hidden()
    allow(2)
    expect(ticks).to_have_count(2)
    last_box.check()
    expect(page.locator("#keepers:invalid")).to_be_visible()
    allow(0)
    allow(1)
    expect(ticks).to_have_count(3)
    last_box.uncheck()
    expect(ticks).to_have_count(2)
    last_box.check()
    expect(ticks).to_have_count(1)
    kept = ticks.input_value()
    season.eaters.remove(page.locator("[name=keep]").first.input_value())
    expect(page.locator("[name=keep]")).to_have_count(2)
    expect(ticks).to_have_value(kept)
    page.get_by_role("link", name="Calendar").click()
    assert len(questions) == 1
    draft.start(season)
    expect(page.get_by_text("before your change of keepers was saved")).to_be_visible()
    page.get_by_role("link", name="Calendar").click()
    page.wait_for_url("**/calendar/")
