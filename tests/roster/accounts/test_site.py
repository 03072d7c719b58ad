import pytest

from roster.accounts.owner import owner as site_owner
from roster.accounts.owner import sign_up_is_open
from roster.accounts.views.site import PER_PAGE
from roster.leagues.founding import found_league
from roster.models import User
from tests.roster.scenes import CONFIRMED, ROBIN


def test_sign_up_is_by_invitation_and_says_so(stranger):
    for url in ("/", "/sign-in/"):
        page = stranger.get(url).text
        assert "by invitation" in page
        assert "/sign-up/" not in page
    assert stranger.post("/sign-up/", ROBIN).status_code == 403
    assert not User.objects.exists()


def test_signing_in_points_to_the_printed_link_until_there_is_an_owner(stranger):
    page = stranger.get("/sign-in/").text
    assert "no owner yet" in page
    assert "/welcome/" not in page
    User.objects.create_user("Olive", is_owner=True)
    assert "no owner yet" not in stranger.get("/sign-in/").text


def test_the_owner_opens_sign_up_and_closes_it(owner, stranger):
    owner.post("/site/sign-up/", {"sign_up": "open"})
    for url in ("/", "/sign-in/"):
        assert 'href="/sign-up/"' in stranger.get(url).text
    assert "Name your league" in stranger.post("/sign-up/", ROBIN, follow=True).text
    owner.post("/site/sign-up/", {"sign_up": "closed"})
    assert not sign_up_is_open()


def test_a_host_has_none_of_the_owners_powers(owner, host, max_):
    assert host.get("/site/").status_code == 404
    assert host.post(f"/site/accounts/{max_.pk}/reset-link/").status_code == 404
    assert host.post("/site/sign-up/", {"sign_up": "open"}).status_code == 404
    host.post("/site/hand-over/", CONFIRMED | {"heir": "Max"})
    assert (site_owner().username, sign_up_is_open()) == ("Olive", False)


def test_a_stranger_is_asked_to_sign_in(stranger):
    assert stranger.get("/site/").url == "/sign-in/?next=/site/"


def test_accounts_are_searched_and_paged(owner):
    User.objects.bulk_create(User(username=f"Eater{n:02}") for n in range(PER_PAGE + 1))
    page = owner.get("/site/", {"q": "eater", "page": 2}).context["page"]
    assert [each.username for each in page] == [f"Eater{PER_PAGE}"]
    assert "No account matches" in owner.get("/site/", {"q": "%"}).text


def test_the_owner_must_hand_the_site_over_before_going(owner, otto):
    assert "/site/hand-over/" in owner.post("/account/delete/", CONFIRMED).text
    assert site_owner().username == "Olive"
    for _ in range(2):
        assert owner.post("/site/hand-over/", CONFIRMED | {"heir": "otto"}).url == "/account/"
    owner.post("/account/delete/", CONFIRMED)
    assert (site_owner(), User.objects.named("Olive")) == (otto, None)


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ({"heir": "Nobody"}, "no account called “Nobody”"),
        ({"heir": "Olive"}, "That is you."),
        ({"heir": "Otto", "password": "a guess"}, "not your password"),
    ],
)
def test_a_mistaken_handover_changes_nothing(owner, otto, typed, error):
    assert error in owner.post("/site/hand-over/", CONFIRMED | typed).text
    assert site_owner().username == "Olive"


def test_the_owner_adopts_only_a_league_with_no_host(owner, league, host):
    stray = found_league("Strays", None)
    assert host.post(f"/site/leagues/{stray.pk}/adopt/").status_code == 404
    page = owner.get("/site/").text
    assert [f"/{each.pk}/adopt/" in page for each in (stray, league)] == [True, False]
    assert "has a host" in owner.post(f"/site/leagues/{league.pk}/adopt/", follow=True).text
    for _ in range(2):
        assert owner.post(f"/site/leagues/{stray.pk}/adopt/").url == stray.get_absolute_url()
    assert site_owner().roles == {stray.pk: "host"}


def test_leagues_are_searched_in_a_fixed_number_of_queries(owner, host, django_assert_num_queries):
    for number in range(PER_PAGE + 1):
        found_league(f"Stray {number:02}", None, fill=lambda _: None)
    assert 'href="/site/leagues/"' in owner.get("/site/").text
    assert host.get("/site/leagues/").status_code == 404
    with django_assert_num_queries(5):
        assert "Stray 00" in owner.get("/site/leagues/").text
    page = owner.get("/site/leagues/", {"q": "stray", "page": 2}).context["page"]
    assert [each.name for each in page] == [f"Stray {PER_PAGE}"]
