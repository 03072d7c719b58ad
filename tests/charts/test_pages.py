from charts.pieces.amount import format_amount
from tests import cast


def test_a_food_chart_shows_all_its_cells(watcher, league):
    food = cast.food(league)
    page = watcher.get(f"/leagues/{league.slug}/charts/foods/{food.id}/").text
    assert page.count('class="heat-') == 600
    assert format_amount(food.chart.cells[0][0]) in page


def test_another_leagues_food_is_not_found(host, league, other_league):
    url = f"/leagues/{league.slug}/charts/foods/{cast.food(other_league).id}/"
    assert host.get(url).status_code == 404


def test_the_other_charts_can_be_read_by_anyone_watching(watcher, league):
    def page(name):
        return watcher.get(f"/leagues/{league.slug}/charts/{name}").text

    assert "not the publisher’s" in page("")
    assert "Post-contest" in page("events/")
    assert "LEFT+TOP" in page("push/")
    assert page("deck/").count('class="action-card') == 101


def test_only_admins_are_offered_the_editors(admin, member, league):
    for page in ("", f"foods/{cast.food(league).id}/", "events/", "push/", "deck/"):
        url = f"/leagues/{league.slug}/charts/{page}"
        assert ">Import" in admin.get(url).text
        read_only = member.get(url).text
        assert "Download CSV" in read_only
        assert ">Import" not in read_only
        assert "/edit/" not in read_only
