from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client

from roster.leagues.settings import change_settings
from roster.models import League
from tests.access.pages import Page


@pytest.fixture
def settings_form(league, host):
    page = Page("/", host.get(f"/leagues/{league.slug}/settings/").text)
    return next(form for _, form, _ in page.posts() if "visibility" in form)


def sees(client, league, **query):
    return client.get(league.get_absolute_url(), query).status_code == 200


def test_a_new_league_is_seen_by_members_and_link_holders_only(
    league, member, watcher, stranger, outsider
):
    seen = [sees(client, league) for client in (member, watcher, stranger, outsider)]
    assert seen == [True, True, False, False]


def test_the_404_offers_to_sign_in_and_names_no_league(league, stranger):
    page = stranger.get(league.get_absolute_url()).text
    assert "/sign-in/?next=/leagues/thursday-gluttons/" in page
    assert league.name not in page


def test_one_leagues_token_does_not_open_another(league, other_league, stranger):
    assert not sees(stranger, league, watch=other_league.watch_token)


def test_a_revoked_link_stops_working_even_where_it_is_remembered(league, host, watcher):
    old = league.watch_token
    for _ in range(2):
        host.post(f"/leagues/{league.slug}/settings/revoke/", {"seen": old})
    league.refresh_from_db()
    assert not sees(watcher, league, watch=old)
    assert sees(watcher, league, watch=league.watch_token)
    assert league.box.changes.count() == 1


@pytest.mark.parametrize(
    ("visibility", "expected"),
    [("public", [True, True]), ("link", [True, False]), ("members", [False, False])],
)
def test_the_host_chooses_who_can_watch(league, host, watcher, settings_form, visibility, expected):
    host.post(
        f"/leagues/{league.slug}/settings/",
        settings_form | {"visibility": visibility, "time_zone": "new york"},
    )
    clients = [watcher, Client()]
    assert [sees(client, league) for client in clients] == expected
    assert [league.slug in client.get("/").text for client in clients] == expected
    league.refresh_from_db()
    assert league.time_zone == "America/New_York"


def test_an_admin_cannot_change_the_settings(league, admin, settings_form):
    response = admin.post(
        f"/leagues/{league.slug}/settings/", settings_form | {"visibility": "public"}
    )
    league.refresh_from_db()
    assert (response.status_code, league.visibility) == (403, "link")


def test_an_old_tab_cannot_reopen_a_league_unawares(league, hana, host, settings_form):
    def save(**changes):
        return host.post(f"/leagues/{league.slug}/settings/", settings_form | changes)

    change_settings(league, {"visibility": "members"}, hana)
    save(name="Renamed")
    assert "just made this “Members only”" in save(visibility="public").text
    league.refresh_from_db()
    assert (league.name, league.visibility) == ("Renamed", "members")


def test_a_setting_can_be_put_back_from_the_page_that_changed_it(league, host, settings_form):
    """As after Back. The browser's token tells one sending of the page from another."""
    for visibility in ("public", "link"):
        form = settings_form | {"visibility": visibility, "csrfmiddlewaretoken": "one-page"}
        host.post(f"/leagues/{league.slug}/settings/", form)
        assert League.objects.get().visibility == visibility


def test_members_only_retires_the_watch_link_for_good(league, host, watcher, settings_form):
    old = league.watch_token
    host.post(f"/leagues/{league.slug}/settings/", settings_form | {"visibility": "members"})
    League.objects.update(visibility="link")
    league.refresh_from_db()
    assert not sees(watcher, league, watch=old)
    assert sees(watcher, league, watch=league.watch_token)


def test_upgrading_retires_the_link_of_a_league_that_is_already_closed(league, other_league):
    League.objects.filter(pk=league.pk).update(visibility="members")
    import_module("roster.migrations.0003_retire_closed_watch_links").retire_links(apps, None)
    tokens = set(League.objects.values_list("watch_token", flat=True))
    assert (league.watch_token in tokens, other_league.watch_token in tokens) == (False, True)


def test_revoking_from_an_old_page_does_not_claim_to_have_made_a_new_link(league, host):
    revoke, seen = f"/leagues/{league.slug}/settings/revoke/", {"seen": league.watch_token}
    assert "Here is the new one" in host.post(revoke, seen, follow=True).text
    assert "had already been revoked" in host.post(revoke, seen, follow=True).text


def test_another_site_on_the_same_host_does_not_overwrite_the_cookie(league, watcher, settings):
    """The other site has a secret of its own, and a league with the same id."""
    ours, secret = league.watch_token, settings.SECRET_KEY
    settings.SECRET_KEY = secret[::-1]
    League.objects.update(watch_token="theirs")
    assert sees(watcher, league, watch="theirs")
    settings.SECRET_KEY = secret
    League.objects.update(watch_token=ours)
    assert sees(watcher, league)


def test_a_cookie_from_the_first_release_works_even_after_it_is_overwritten(league, stranger):
    for token in (league.watch_token, "another-sites"):
        stranger.cookies[f"watch_{league.pk}"] = token
        assert sees(stranger, league)
        assert league.name in stranger.get("/").text


def test_the_front_page_describes_a_league_and_not_its_setting(league, stranger):
    League.objects.update(visibility="public")
    page = stranger.get("/").text
    assert ("Anyone can watch" in page, "listed on the front page" in page) == (True, False)
