import pytest
from playwright.sync_api import expect

from tests import cast
from tests.rig.server import wait_for

RESULTS = "name,heat,final\nQuilla Voss,1,76.8\nQuila Voss,2,78\nBo Logna,3,DQ"


@pytest.mark.parametrize("scripts", [True, False])
def test_pasted_results_become_a_card(site, new_page, league, ada, scripts):
    page = cast.sign_in_page(new_page(java_script_enabled=scripts), site, ada)

    def update():
        if not scripts:
            page.get_by_role("button", name="Update the preview").click()

    page.goto(f"{site.url}/leagues/{league.slug}/eaters/rate/")
    page.get_by_label("Or paste them").fill(RESULTS)
    page.get_by_role("button", name="Preview the ratings").click()
    page.get_by_label("Totals are under").select_option("final")
    update()
    expect(page.get_by_text("above the chart")).to_have_count(2)
    expect(page.get_by_text("row 4 (Bo Logna, “DQ”)")).to_be_visible()
    page.get_by_label("Quilla Voss is Quila Voss").check()
    update()
    expect(page.get_by_text("above the chart")).to_have_count(1)
    page.get_by_label("Contest length").fill("12")
    page.keyboard.press("Enter")
    expect(page.get_by_role("cell", name="64.50")).to_be_visible()
    page.get_by_role("button", name="Apply 1 rating").dblclick()
    expect(page.get_by_text("The ratings for Hot Dogs are saved.").first).to_be_visible()
    assert league.eaters.get(name__endswith="Voss").ratings == {cast.food(league).key: "B-C"}


def test_the_preview_mends_an_encoding_and_a_blank_name(site, new_page, league, ada):
    page = cast.sign_in_page(new_page(), site, ada)
    page.goto(f"{site.url}/leagues/{league.slug}/eaters/rate/")
    data = "name,total\nRenée Müller,64\n,65".encode("mac-roman")
    file = {"name": "fair.csv", "mimeType": "text/csv", "buffer": data}
    page.get_by_label("A file of results").set_input_files(file)
    page.get_by_role("button", name="Preview the ratings").click()
    expect(page.get_by_text("“RenŽe MŸller”")).to_be_visible()
    page.get_by_label("Read it as").select_option(label="Renée Müller · Mac-Roman (Western)")
    expect(page.get_by_role("rowheader", name="Renée Müller")).to_be_visible()
    page.get_by_label("A blank name is the same as above").check()
    expect(page.get_by_role("cell", name="64.50")).to_be_visible()
    page.get_by_role("button", name="Apply 1 rating").click()
    expect(page.get_by_text("The ratings for Hot Dogs are saved.")).to_be_visible()
    assert league.eaters.get(name="Renée Müller").ratings == {cast.food(league).key: "B-C"}


def test_a_choice_made_before_the_scripts_have_come_is_followed(site, new_page, league, ada):
    page, held = cast.sign_in_page(new_page(), site, ada), []
    page.goto(f"{site.url}/leagues/{league.slug}/eaters/rate/")
    page.get_by_label("Or paste them").fill(RESULTS)
    page.route("**/js/site.js*", lambda route: held.append(route))  # noqa: PLW0108 - not a builtin
    page.get_by_role("button", name="Preview the ratings").click()
    page.get_by_label("Totals are under").select_option("final")
    [script] = wait_for(lambda: page.title() and held, "the script to be asked for")
    script.continue_()
    expect(page.get_by_text("above the chart")).to_have_count(2)
