from playwright.sync_api import expect

from roster.faces.parts import Face
from tests import cast
from tests.browser.test_broadcast import visit
from tests.browser.test_contest import caught_up

# Counts the sounds that are started, and stands in for voices, of which a test's browser has none.
LISTEN = """
    window.sounds = 0;
    window.spoken = [];
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (at) { sounds++; start.call(this, at); };
    speechSynthesis.speak = (line) => spoken.push(line.text);
"""
OFF_THE_STAGE = """() => {
    const stage = document.getElementById("long-table").getBoundingClientRect();
    return [...document.querySelectorAll(".counter, .counter b, .place-card")].filter(each => {
        const own = each.getBoundingClientRect();
        const isOutside = own.left < stage.left || own.right > stage.right || own.top < stage.top;
        return isOutside || own.bottom > stage.bottom || each.scrollWidth > each.clientWidth + 1;
    }).map(each => each.outerHTML);
}"""
COVERED_COUNTERS = """() => [...document.querySelectorAll(".counter")].filter(each => {
    const own = each.getBoundingClientRect();
    return document.elementFromPoint(own.left + own.width / 4, own.bottom - 1)?.closest(".sitter");
}).map(each => each.textContent)"""
SAME_AS_FRESH = """async () => {
    const html = await (await fetch(location.href)).text();
    const fresh = new DOMParser().parseFromString(html, "text/html");
    const parts = ["long-table", "felt", "sheet", "broadcast"];
    return parts.filter(id => !fresh.getElementById(id).isEqualNode(document.getElementById(id)));
}"""


def test_a_spectator_sees_each_card_as_a_newcomer_would_and_hears_it_after_one_tap(
    new_page, site, league
):
    contest = cast.locked(league, "Cannoli", size=3)
    page = new_page(viewport={"width": 1440, "height": 900})
    page.add_init_script(LISTEN)
    visit(page, site, league, contest.get_absolute_url())
    expect(page.locator(".introduced")).to_have_count(1)
    for step in ("card", "card", "turn", "minute"):
        caught_up(page, cast.step(contest, step))
        assert page.evaluate(SAME_AS_FRESH) == []
    assert page.evaluate("[sounds, spoken]") == [0, []]
    page.get_by_role("button", name="Sound").click()
    caught_up(page, cast.step(contest, "end"))
    assert page.evaluate(SAME_AS_FRESH) == []
    assert page.evaluate("sounds") > 0
    assert page.evaluate("spoken.pop()").endswith(page.text_content(".commentary li span"))


def test_twelve_eaters_fit_from_a_phone_to_a_television_and_can_keep_still(new_page, site, league):
    contest = cast.locked(league, "Gyoza", size=12)
    for step in ["minute"] * 5 + ["turn"]:
        cast.step(contest, step)
    page = new_page(reduced_motion="reduce")
    screen = f"{league.get_absolute_url()}screen/"
    for path, sizes in [
        (screen, [(1280, 720), (3840, 2160)]),
        (contest.get_absolute_url(), [(1280, 800), (320, 568), (390, 844)]),
    ]:
        visit(page, site, league, path).evaluate("document.fonts.ready")
        for width, height in sizes:
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(OFF_THE_STAGE) == [], width
            assert page.evaluate(COVERED_COUNTERS) == [], width
        assert page.evaluate("document.getAnimations().length") == 0
    expect(page.locator(".sheet tbody tr").nth(3)).to_be_in_viewport(ratio=0.3)


def test_an_admin_puts_a_face_together_by_eye(new_page, site, league, hana):
    eater = league.eaters.get(name="Otis Vandersloot")
    wanted = str(Face.parse(eater.face)._replace(skin="mint"))
    page = cast.sign_in_page(new_page(), site, hana)
    page.goto(f"{site.url}/leagues/{league.slug}/eaters/{eater.pk}/face/")
    page.get_by_role("button", name="Skin").click()
    page.get_by_label("Mint").check()
    assert wanted in page.get_by_alt_text("The face as chosen").get_attribute("src")
    page.get_by_role("button", name="Save face").click()
    expect(page.locator(f'img[src*="{wanted}"].face')).to_be_visible()
