"""Settings and set-up, sent twice from one page, as they are after the Back button."""

from django.urls import reverse

from tests import cast


def opened(client, url):
    """What a browser would send from the page."""
    values = {field.name: field.value() for field in client.get(url).context["form"]}
    filled = {name: value for name, value in values.items() if value is not None}
    return filled | {"csrfmiddlewaretoken": "one page"}


def test_a_setting_is_put_back_from_the_page_that_changed_it(host, league):
    url = reverse("settings", args=[league.slug])
    page = opened(host, url)
    for name in ("Oops", league.name):
        host.post(url, page | {"name": name})
        league.refresh_from_db()
        assert league.name == name


def test_a_seasons_name_and_eater_are_put_back_from_the_page_that_changed_them(host, league):
    season = cast.season(league)
    url = reverse("edit-season", args=[league.slug, season.pk])
    page = opened(host, url)
    for name, eaters in (("Oops", page["eaters"][1:]), (season.name, page["eaters"])):
        host.post(url, page | {"name": name, "eaters": eaters})
        season.refresh_from_db()
        assert (season.name, {eater.pk for eater in season.eaters.all()}) == (name, set(eaters))
