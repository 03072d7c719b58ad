import re
from html import unescape

from django.test import Client

from contests.league import archiving
from roster.leagues.settings import revoke_watch_link
from tests import cast
from tests.access.table import DOORS
from tests.access.world import undone
from tests.roster.scenes import about, people


def test_signing_in_after_any_refused_button_ends_on_a_page(world):
    world.hana.is_owner = True
    world.hana.save()
    buttons = [door for door in DOORS if door.read == "-" and door.name != "sign-out"]
    assert len(buttons) > 15
    for door in buttons:
        with undone(client := world.client("watcher")):
            refusal = client.post(world.path(door))
            offered = refusal.get("Location") or re.findall('/sign-in/[^"]*', refusal.text)[-1]
            account = {"username": "Hana", "password": cast.PASSWORD}
            landed = client.post(unescape(offered), account, follow=True)
        assert (landed.status_code, "was not done" in landed.text) == (200, True), door.name


def test_a_buttons_address_opened_by_hand_leads_to_its_page(league, host):
    page = host.get(f"/leagues/{league.slug}/settings/revoke/")
    assert (page.status_code, page["Allow"]) == (405, "POST")
    assert f'href="/leagues/{league.slug}/settings/">Go to its page' in page.text


def test_a_form_sent_while_signed_out_says_that_it_was_not_saved(league, stranger):
    assert "nothing was changed" in stranger.post("/account/email/", follow=True).text
    assert "Nothing was changed" in stranger.post(people(league)).text


def test_a_refusal_gives_its_own_reason_even_in_an_archived_league(
    league, hana, host, member, watcher, outsider
):
    outsider.get(league.get_absolute_url(), {"watch": league.watch_token})
    settings = f"/leagues/{league.slug}/settings/"
    reasons = {
        watcher: "You are not signed in",
        outsider: "is not a member",
        member: "Only a host can do this, and your role here is member",
    }
    assert all(reason in client.get(settings).text for client, reason in reasons.items())
    assert "role here is member" in member.get(f"/leagues/{league.slug}/charts/foods/new/").text
    archiving.archive(league, hana)
    reasons[host] = "until you bring it back"
    assert all(reason in client.get(settings).text for client, reason in reasons.items())


def test_those_who_lost_access_are_told_what_they_lost(
    league, hana, host, max_, member, admin, watcher, contest
):
    host.post(about(league, max_, "remove"))
    admin.post(f"/account/leave/{league.pk}/")
    reasons = {member: "no longer in", admin: "no longer in", watcher: "watch link has ended"}
    for url in (league.get_absolute_url(), contest.get_absolute_url()):
        for client, reason in reasons.items():
            page = client.get(url)
            assert (page.status_code, reason in page.text) == (404, True)


def test_to_everyone_else_a_private_league_looks_like_none(league, hana, outsider):
    revoke_watch_link(league, league.watch_token, hana)
    guesser = Client()
    guesser.cookies[f"watch_{league.pk}"] = "a-guess"
    for client in (Client(), outsider, guesser):
        for query in ({}, {"watch": "a-guess"}):
            real, unreal = (
                cast.without_tokens(client.get(f"/leagues/{slug}/", query).text).replace(slug, "")
                for slug in (league.slug, "no-such-league")
            )
            assert real == unreal
