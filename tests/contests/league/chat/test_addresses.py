"""Reading a pasted address, which looks no name up and opens no socket."""

import socket

import pytest
from django.core.exceptions import ImproperlyConfigured

from charts.pieces.faults import RuleError
from contests.league.chat.addresses import read_address, service_of
from contests.league.chat.models import Chat
from gurgitate_site.environment import chat_hosts
from tests.contests.league.chat.stand_in import SECRET


@pytest.fixture(autouse=True)
def _no_network(monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: pytest.fail("It was looked up."))


@pytest.mark.parametrize(
    ("address", "service"),
    [
        ("https://discord.com/api/webhooks/123/a-b_C", "discord"),
        ("https://canary.discord.com/api/v10/webhooks/123/abc?thread_id=9", "discord"),
        ("https://hooks.slack.com/services/T01/B02/xyz", "slack"),
        ("https://bot.example:8443/api/webhooks/league", "json"),
        ("https://bot.example", "json"),
    ],
)
def test_the_service_is_told_from_the_address(address, service):
    assert service_of(read_address(address)) == service


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("http://bot.example/{}", "must begin with https"),
        ("bot.example/{}", "not a webhook’s address"),
        ("file:///{}", "not a webhook’s address"),
        ("https://me:{}@bot.example/", "not a webhook’s address"),
        ("https://bot.example\\@other.example/{}", "not a webhook’s address"),
        ("https://bot.example:99999/{}", "not a webhook’s address"),
        ("https://[bot/{}", "not a webhook’s address"),
        ("https://bot.example/a b{}", "not a webhook’s address"),
        ("https://discord.com/channels/1/{}", "a link to Discord, but not"),
        ("https://app.slack.com/client/{}", "a link to Slack, but not"),
    ],
)
def test_a_bad_address_is_refused_with_its_cause_and_is_not_quoted(address, cause):
    with pytest.raises(RuleError, match=cause) as refusal:
        read_address(address.format(SECRET))
    assert SECRET not in str(refusal.value)


def test_plain_http_is_only_for_a_host_that_the_owner_names(settings, monkeypatch):
    monkeypatch.setenv("GURGITATE_CHAT_HOSTS", "Bot.example:8065, [::1]")
    settings.CHAT_HOSTS = chat_hosts()
    assert read_address("http://BOT.example:8065/x")
    assert read_address("http://[::1]:7/x")
    for other in ("http://bot.example/x", "http://bot.example.other.example:8065/x"):
        with pytest.raises(RuleError):
            read_address(other)
    monkeypatch.setenv("GURGITATE_CHAT_HOSTS", "http://bot.example")
    with pytest.raises(ImproperlyConfigured, match="GURGITATE_CHAT_HOSTS"):
        chat_hosts()


def test_a_secret_subdomain_is_not_shown():
    assert Chat(address=f"https://{SECRET}.m.hooks.example/").domain == "hooks.example"
