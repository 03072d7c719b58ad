from functools import partial
from importlib import import_module

import pytest
from django.apps import apps
from django.core.management import call_command
from django.test import Client

from roster.models import User
from tests import cast
from tests.roster.scenes import CONFIRMED, ROBIN, at_once, is_signed_in, link, roles

LIKE_BIG_TOM = [
    *("big tom", "BigTom", " Big \u00a0 Tom ", "Big\tTom", "\uff22ig Tom"),
    *("Big\u200b Tom", "Big\u200d Tom", "Big Tom\u3164", "Big\u00ad Tom\ufe0f", "\u202eBig Tom"),
]


def signs_in(name, password=cast.PASSWORD):
    client = Client()
    client.post("/sign-in/", {"username": name, "password": password})
    return is_signed_in(client)


@pytest.mark.parametrize(
    "name", ["Big Tom", "राहुल", "O’Brien", "山田 太郎", "علی\u200cرضا", "a.b@c"]
)
def test_a_name_in_any_script_joins_signs_in_and_gets_a_reset_link(league, hana, name, capsys):
    Client().post(link(league, hana), ROBIN | {"username": name})
    assert name in roles(league)
    assert signs_in(name)
    for words in ([name], name.split()):
        call_command("reset-link", *words)
        assert f"Give this link to {name} alone" in capsys.readouterr().err


def test_a_name_is_kept_without_hidden_characters(league, hana, stranger):
    stranger.post(link(league, hana), ROBIN | {"username": " \u202eBig\u200b \n Tom\u3164"})
    assert "Big Tom" in roles(league)


@pytest.mark.parametrize(
    ("name", "twins"),
    [("Big Tom", LIKE_BIG_TOM), ("Éloïse O’Straße", ["e\u0301loïse o'STRASSE"])],
)
def test_a_look_alike_is_taken_and_signs_in_to_the_first(league, hana, name, twins):
    cast.account(name)
    url, theirs = link(league, hana), {"password1": "not-his-own", "password2": "not-his-own"}
    for twin in twins:
        assert signs_in(twin)
        assert Client().post(url, theirs | {"username": twin}).text.count("name is taken") == 1


def test_two_look_alikes_racing_make_one_account(transactional_db, league, hana):
    url, names = link(league, hana), ("Big Tom", "bigtom")
    at_once(*(partial(Client().post, url, ROBIN | {"username": name}) for name in names))
    assert User.objects.count() == 2


def test_guesses_under_look_alikes_are_counted_together(db):
    cast.account("Big Tom")
    for twin in LIKE_BIG_TOM:
        signs_in(twin, "a guess")
    assert not signs_in("Big Tom")


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("<b>Tom", "can’t hold “&lt;”"),
        ("\u3164", "required"),
        ("\u200d", "needs a letter"),
        ("former  MEMBER 7", "uses that name itself"),
        ("x" * 31, "at most 30"),
    ],
)
def test_a_refused_name_is_told_why(league, hana, stranger, name, reason):
    assert reason in stranger.post(link(league, hana), ROBIN | {"username": name}).text
    assert User.objects.count() == 1


def test_look_alikes_from_before_an_upgrade_keep_their_own_accounts(db):
    names = ["Straße", "Strasse"]
    User.objects.bulk_create(User(username=name) for name in names)
    import_module("roster.migrations.0002_account_name_keys").give_keys(apps, None)
    found = [User.objects.named(name).username for name in ("straße", "strasse", "Stra sse")]
    assert found == [*names, "Straße"]


def test_deleting_an_account_frees_its_look_alikes(member):
    member.post("/account/delete/", CONFIRMED)
    assert cast.account("M a x") == User.objects.named("Max")
