import re

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from roster.accounts.lifecycle import reset_path
from roster.models import User
from tests import cast
from tests.roster.accounts.mail_server import mail_server
from tests.roster.scenes import CONFIRMED, NEW_PASSWORD, is_signed_in

PUBLIC = "https://eat.example.org"


def resets(link):
    """Whether following the link sets a password and signs in."""
    client = Client()
    client.post(client.get(link, follow=True).request["PATH_INFO"], NEW_PASSWORD)
    return is_signed_in(client)


@pytest.fixture
def by_mail(settings, max_):
    settings.RESET_BY_MAIL, settings.PUBLIC_URL = True, PUBLIC
    User.objects.filter(pk=max_.pk).update(email="max@example.org")


def test_the_owners_link_works_once_and_ends_other_sessions(owner, max_, member):
    link = owner.post(f"/site/accounts/{max_.pk}/reset-link/").context["link"]
    Client().get(link, follow=True)  # A chat app's preview must not use it up.
    assert [resets(link), resets(link)] == [True, False]
    assert User.objects.named("Max").check_password("relish-the-day")
    assert not is_signed_in(member)


def test_a_link_expires(settings, max_):
    settings.PASSWORD_RESET_TIMEOUT = -1
    assert not resets(reset_path(max_))


def test_a_link_does_not_revive_a_deleted_account(max_, member):
    link = reset_path(max_)
    member.post("/account/delete/", CONFIRMED)
    assert not resets(link)
    assert not User.objects.get(pk=max_.pk).has_usable_password()


def test_a_reset_lifts_a_lockout(max_, stranger):
    for _ in range(10):
        stranger.post("/sign-in/", {"username": "max", "password": "a guess"})
    assert resets(reset_path(max_))
    stranger.post("/sign-in/", {"username": "max", "password": "relish-the-day"})
    assert is_signed_in(stranger)


def test_the_command_prints_a_link_or_names_the_mistake(max_, capsys):
    call_command("reset-link", "max")
    assert resets(capsys.readouterr().out.strip())
    with pytest.raises(CommandError, match="no account called “Moe”"):
        call_command("reset-link", "Moe")


def test_one_mail_is_sent_with_the_public_address_in_it(by_mail, stranger, mailoutbox):
    for _ in range(2):
        stranger.post("/reset/", {"email": "MAX@example.org"}, headers={"host": "localhost"})
    [mail] = mailoutbox
    assert "localhost" not in mail.body
    assert resets(re.search(rf"{PUBLIC}(\S+)", mail.body)[1])


def test_an_unknown_address_gets_the_same_answer(by_mail, stranger, mailoutbox):
    assert "on its way" in stranger.post("/reset/", {"email": "a@example.org"}, follow=True).text
    assert not mailoutbox


@pytest.fixture
def server(by_mail, settings):
    with mail_server() as started:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = started.server_address
        yield started


def answer(address):
    page = Client().post("/reset/", {"email": address}, follow=True).text
    return cast.without_tokens(page).replace(address, "")


@pytest.mark.parametrize("stage", ["greeting", "MAIL", "RCPT", "DATA"])
def test_a_mail_that_failed_says_so_and_can_be_asked_for_again_at_once(server, stage):
    server.refuses = stage
    page = answer("max@example.org")
    assert ("No mail was sent" in page, "on its way" in page) == (True, False)
    server.refuses = None
    assert "on its way" in answer("max@example.org")
    assert len(server.mails) == 1


@pytest.mark.parametrize("stage", [None, "greeting", "MAIL", "RCPT"])
def test_the_answer_does_not_tell_who_has_an_account(server, stage):
    server.refuses = stage
    assert answer("moe@example.org") == answer("max@example.org") == answer("max@example.org")
    assert len(server.mails) == (0 if stage else 1)


def test_without_mail_the_page_says_whom_to_ask(by_mail, settings, stranger, mailoutbox):
    settings.RESET_BY_MAIL = False
    assert "sends no mail" in stranger.post("/reset/", {"email": "max@example.org"}).text
    assert not mailoutbox
