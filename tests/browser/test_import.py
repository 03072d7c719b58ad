import pytest
from playwright.sync_api import expect

from tests import cast


@pytest.mark.parametrize("scripts", [True, False])
def test_a_roster_is_imported_in_the_encoding_chosen(site, new_page, league, ada, scripts):
    page = cast.sign_in_page(new_page(java_script_enabled=scripts), site, ada)
    page.goto(f"{site.url}/leagues/{league.slug}/eaters/spreadsheets/")
    data = "name;hometown\nBožena Řízek;Třebíč".encode("cp1250")
    page.set_input_files("#file", {"name": "club.csv", "mimeType": "text/csv", "buffer": data})
    page.get_by_role("button", name="Preview the import").click()
    expect(page.get_by_text("is read as Windows-1252")).to_be_visible()
    page.get_by_label("Read it as").select_option("Windows-1250")
    if not scripts:
        page.get_by_role("button", name="Update the preview").click()
    expect(page.get_by_text("“Božena Řízek”, “Třebíč”")).to_be_visible()
    page.get_by_role("button", name="Apply all of it").click()
    expect(page.get_by_text("club.csv is imported.")).to_be_visible()
    assert league.eaters.get(name="Božena Řízek").hometown == "Třebíč"


def test_real_history_is_imported_and_replayed_with_the_cards(site, new_page, league, hana):
    page = cast.sign_in_page(new_page(), site, hana)
    page.goto(f"{site.url}/leagues/{league.slug}/eaters/spreadsheets/")
    data = b"year,name,total\n2001,Matt Stone,9\n2001,Bo Logna,4\n2002,Matthew Stone,8"
    page.set_input_files("#file", {"name": "club.csv", "mimeType": "text/csv", "buffer": data})
    page.get_by_role("button", name="Preview the import").click()
    page.get_by_label("What was eaten").select_option("Ribs")
    page.get_by_label("Matthew Stone is Matt Stone").check()
    expect(page.get_by_text("2 contests, 3 results, 2 new eaters")).to_be_visible()
    page.get_by_role("button", name="Apply all of it").click()
    page.get_by_role("link", name="Ribs 2001").click()
    page.get_by_role("button", name="Replay with the cards").click()
    page.get_by_role("button", name="Play to end").click()
    expect(page.locator("#comparison tbody tr").first).to_contain_text("9.00 1st")
