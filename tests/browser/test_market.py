from playwright.sync_api import expect

from contests.seasons.stables import draft, managers
from contests.seasons.stables.models import Draft
from roster.models import Eater
from tests import cast
from tests.contests.seasons.market.dealing import free, held, lock_next, url
from tests.rig.browser import COME_BACK


def test_two_managers_haggle_and_claim_on_their_phones(site, new_page, league, ada, max_):
    season = cast.season(league, draft=Draft(eaters_each=2, trade_deadline=2))
    for user in ada, max_:
        managers.name_stable(season, f"Team {user}", user)
    managers.name_stable(season, "Robots", None)
    draft.finish(season)
    names = dict(Eater.objects.values_list("pk", "name"))
    hers, his = (
        [names[pk] for pk in held(season.stables.get(manager__user=user))] for user in (ada, max_)
    )
    pages = her, him = [cast.sign_in_page(new_page(), site, user) for user in (ada, max_)]
    for page in pages:
        page.set_viewport_size({"width": 390, "height": 800})
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(site.url + url(season))

    her.get_by_label("Stable to trade with").select_option(label="Team Max (Max)")
    her.get_by_role("button", name="Offer a trade").click()
    for name in hers[1], his[0]:
        her.get_by_label(name).check()
    her.get_by_role("button", name="Send the offer").click()
    expect(her.get_by_text("Waiting for an answer")).to_be_visible()

    him.get_by_label("Stable to trade with").select_option(index=1)
    chosen = him.locator("option:checked").inner_text()
    him.evaluate(COME_BACK)
    expect(him.get_by_text("offered you")).to_be_visible()
    expect(him.locator("option:checked")).to_have_text(chosen)
    him.get_by_role("link", name="Counter").click()
    him.get_by_label(hers[1]).uncheck()
    him.get_by_label(hers[0]).check()
    him.get_by_role("button", name="Send the offer").click()
    expect(him.get_by_text("Your offer is with Team Ada.")).to_be_visible()

    her.get_by_role("button", name="Withdraw").click()
    expect(her.get_by_text("that offer was countered")).to_be_visible()
    her.get_by_role("button", name="Accept").click()
    expect(her.locator("#moves")).to_contain_text(f"traded {his[0]} to Team Ada")

    wanted = names[free(season)[0]]
    her.get_by_role("link", name=f"Claim {wanted}").click()
    her.get_by_role("radio", name=hers[1]).check()
    her.get_by_role("button", name="Make the claim").click()
    expect(her.locator("#claims")).to_contain_text(f"Sign {wanted}")
    contest = lock_next(season)
    for page in pages:
        page.evaluate(COME_BACK)
        expect(page.locator("#moves")).to_contain_text(f"claimed {wanted}")
        assert page.evaluate("document.documentElement.scrollWidth") == 390
    expect(her.locator("#claims")).to_contain_text(f"entered in {contest.name}")
