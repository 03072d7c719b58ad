import pytest

from tests import cast


@pytest.mark.parametrize("headers", [{}, cast.HTMX])
def test_every_url_with_a_fragment_tells_caches_so(host, league, finished, headers):
    contest, home = finished.get_absolute_url(), league.get_absolute_url()
    paths = [f"{contest}replay/", f"{contest}turns/1/1/", f"{home}screen/", f"{home}contests/new/"]
    for path in paths:
        assert "HX-Request" in host.get(path, headers=headers)["Vary"]


def test_an_outsider_cannot_tell_a_hidden_league_from_none(outsider, otto, league):
    paths = [league.get_absolute_url(), "/leagues/nowhere/"]
    answers = {outsider.get(path, headers=cast.HTMX)["X-Access"] for path in paths}
    assert answers == {f'{{"account": {otto.pk}, "role": null, "archived": null}}'}
