import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from roster.accounts.owner import claim_path
from roster.leagues.founding import found_league
from roster.models import League, User
from tests.cast import PASSWORD

ROBIN = {"username": "Robin", "password1": PASSWORD, "password2": PASSWORD}


def test_the_one_time_link_makes_the_owner_and_signs_them_in(stranger):
    assert stranger.post(claim_path(), ROBIN).url == "/leagues/new/"
    assert User.objects.get().is_owner
    assert stranger.get("/leagues/new/").status_code == 200


def test_the_one_time_link_also_founds_a_league_that_is_named_there(stranger):
    assert "at most 60" in stranger.post(claim_path(), ROBIN | {"league": "x" * 61}).text
    assert not User.objects.exists()
    answer = stranger.post(claim_path(), ROBIN | {"league": " Bibs ", "time_zone": "Asia/Tokyo"})
    league = League.objects.get()
    assert answer.url == league.get_absolute_url()
    assert (league.name, league.time_zone, league.eaters.count()) == ("Bibs", "Asia/Tokyo", 60)
    assert User.objects.get().roles == {league.pk: "host"}


def test_the_link_refuses_the_name_of_a_league_that_the_owner_will_host(stranger):
    found_league("Demo League", None)
    answer = stranger.post(claim_path(), ROBIN | {"league": "Demo League"})
    assert "has a league with that name" in answer.text
    assert not User.objects.exists()


def test_a_double_click_on_the_link_signs_the_owner_in_though_the_first_answer_is_lost(stranger):
    path, typed = claim_path(), ROBIN | {"league": "Bibs"}
    stranger.post(path, typed)
    stranger.cookies.clear()
    home = stranger.post(path, typed).url
    assert home == League.objects.get().get_absolute_url()
    assert stranger.get(home).status_code == 200


def test_the_link_works_once(stranger):
    path = claim_path()
    stranger.post(path, ROBIN)
    stranger.post(path, ROBIN | {"username": "Second"})
    assert User.objects.count() == 1
    assert claim_path() is None


def test_a_guessed_link_makes_nobody(stranger):
    assert stranger.post(f"/welcome/{'0' * 32}/", ROBIN).status_code == 404
    assert not User.objects.exists()


def test_a_common_password_is_refused(stranger):
    response = stranger.post(
        claim_path(), ROBIN | {"password1": "password", "password2": "password"}
    )
    assert response.context["form"].errors == {"password1": ["This password is too common."]}
    assert not User.objects.exists()


def test_the_owner_hosts_a_league_that_had_no_host(stranger):
    demo = found_league("Demo", None, slug="demo")
    stranger.post(claim_path(), ROBIN)
    assert User.objects.get().roles == {demo.pk: "host"}


def test_signing_in_ignores_the_case_of_the_name_and_signing_out_ends_it(stranger, league):
    stranger.post("/sign-in/", {"username": "hANA", "password": PASSWORD})
    assert stranger.get(league.get_absolute_url()).status_code == 200
    stranger.post("/sign-out/")
    assert stranger.get(league.get_absolute_url()).status_code == 404


def test_wrong_guesses_lock_one_name_and_not_the_party(stranger, hana, otto):
    for name in ["hana", "HANA"] * 5:
        stranger.post("/sign-in/", {"username": name, "password": "wrong"})
    assert stranger.post("/sign-in/", {"username": "Hana", "password": PASSWORD}).status_code == 429
    assert stranger.post("/sign-in/", {"username": "Otto", "password": PASSWORD}).status_code == 302


def test_a_new_league_has_a_box_and_eaters_of_its_own(host, league):
    host.post("/leagues/new/", {"name": "Second Helpings", "time_zone": "Europe/Oslo"})
    new = League.objects.get(slug="second-helpings")
    assert (new.eaters.count(), new.box.foods.count(), new.time_zone) == (60, 17, "Europe/Oslo")
    assert new.box != league.box


def test_a_refused_league_says_that_its_box_must_be_chosen_again(host):
    form = {"name": "", "box": SimpleUploadedFile("box.zip", b"a box")}
    assert "Choose the file again" in host.post("/leagues/new/", form).text


def test_a_double_click_founds_one_league(host):
    urls = {host.post("/leagues/new/", {"name": "Twice"}).url for _ in range(2)}
    assert urls == {"/leagues/twice/"}


@pytest.mark.parametrize(
    ("name", "slug"),
    [("New", "new-2"), ("Demo", "demo-2"), ("🌭", "league"), ("Otto’s Own", "ottos-own-2")],
)
def test_every_name_gets_a_free_address(host, other_league, name, slug):
    assert host.post("/leagues/new/", {"name": name}).url == f"/leagues/{slug}/"
