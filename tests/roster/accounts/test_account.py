import pytest
from django.test import Client

from contests import play
from contests.engine.steps import Step
from roster.models import Role, User
from tests import cast
from tests.roster.scenes import (
    CONFIRMED,
    NEW_PASSWORD,
    ROBIN,
    about,
    is_signed_in,
    link,
    logged,
    roles,
)


def test_a_weak_new_password_is_reported_under_the_first_field(member):
    weak = dict.fromkeys(NEW_PASSWORD, "password")
    form = member.post("/account/password/", CONFIRMED | weak).context["form"]
    assert form.errors == {"new_password1": ["This password is too common."]}


def test_a_new_password_signs_out_the_other_devices(max_, member):
    phone = cast.signed_in(max_)
    member.post("/account/password/", CONFIRMED | NEW_PASSWORD)
    assert User.objects.named("Max").check_password("relish-the-day")
    assert (is_signed_in(member), is_signed_in(phone)) == (True, False)


def test_an_email_can_be_added_and_taken_away(member):
    for email in ("max@example.org", ""):
        member.post("/account/email/", CONFIRMED | {"email": email})
        assert User.objects.named("Max").email == email


@pytest.mark.parametrize("page", ["password", "email", "delete"])
def test_nothing_changes_without_the_password(member, page):
    before = list(User.objects.order_by("pk").values())
    form = NEW_PASSWORD | {"email": "thief@example.org", "password": "a guess"}
    assert "That is not your password." in member.post(f"/account/{page}/", form).text
    assert list(User.objects.order_by("pk").values()) == before


def test_guesses_from_inside_an_account_are_limited_too(member):
    for _ in range(10):
        member.post("/account/delete/", {"password": "a guess"})
    assert member.post("/account/delete/", CONFIRMED).status_code == 429
    assert User.objects.named("Max")


def test_a_deleted_account_leaves_its_draws_and_not_its_name(league, hana, host, max_, contest):
    User.objects.filter(pk=max_.pk).update(email="max@example.org")
    laptop, phone = cast.signed_in(max_), cast.signed_in(max_)
    host.post(about(league, max_, "role"), {"role": "host"})
    play.advance(contest.pk, step=Step.END, seen=0, by=max_)
    draws = contest.draws.count()
    laptop.post("/account/delete/", CONFIRMED)
    max_.refresh_from_db()
    gone = f"Former member {max_.pk}"
    assert (max_.username, max_.email, max_.has_usable_password()) == (gone, "", False)
    assert logged(league) == [f"Hana changed the role of {gone}", f"{gone} left the league"]
    assert contest.draws.filter(by=max_).count() == draws
    assert not is_signed_in(phone)
    assert roles(league) == {"Hana": "host"}
    Client().post(link(league, hana), ROBIN | {"username": "Max"})
    assert User.objects.named("Max").pk != max_.pk


def test_the_log_forgets_someone_removed_before_they_deleted(league, host, max_, member):
    host.post(about(league, max_, "remove"))
    member.post("/account/delete/", CONFIRMED)
    assert logged(league)[-1] == f"Hana removed Former member {max_.pk}"


def test_nobody_can_take_a_former_members_name(league, hana, stranger):
    stranger.post(link(league, hana), ROBIN | {"username": "Former member 7"})
    assert User.objects.count() == 1


def test_the_only_host_must_hand_over_first(league, host, max_):
    assert "only host of Thursday Gluttons" in host.post("/account/delete/", CONFIRMED).text
    assert roles(league)["Hana"] == "host"
    host.post(about(league, max_, "role"), {"role": Role.HOST})
    host.post("/account/delete/", CONFIRMED)
    assert roles(league) == {"Max": "host"}


def test_a_host_who_is_alone_may_go(league, host):
    host.post("/account/delete/", CONFIRMED)
    assert (User.objects.named("Hana"), roles(league)) == (None, {})
