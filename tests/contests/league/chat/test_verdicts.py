from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.http import http_date

from contests.league.chat.models import Chat
from contests.league.chat.transport import Answer
from contests.league.chat.verdicts import Then, judge
from tests.contests.league.chat.stand_in import PATHS, SECRET


def verdict(service, status, body=b"", headers=None):
    chat = Chat(service=service, address=f"https://chat.example{PATHS[service]}")
    return judge(chat, Answer(status, headers or {}, body))


@pytest.mark.parametrize(
    ("service", "gone"), [("discord", {401, 404}), ("slack", {403, 404, 410}), ("json", {410})]
)
def test_each_service_stops_for_good_only_where_its_documentation_says(service, gone):
    thens = {status: verdict(service, status).then for status in range(200, 600)}

    def statuses(then):
        return {status for status in thens if thens[status] is then}

    assert statuses(Then.STOP_THE_CHAT) == gone
    assert statuses(Then.DONE) == set(range(200, 300))
    assert statuses(Then.TRY_AGAIN) == {408, 429, *range(500, 600)}


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({}, 1),
        ({"Retry-After": "64.5"}, 64.5),
        ({"Retry-After": "9" * 400}, 86_400),
        ({"Retry-After": "soon"}, 1),
        ({"Retry-After": "1.2.3"}, 1),
        ({"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "2.5"}, 2.5),
        ({"X-RateLimit-Remaining": "4", "X-RateLimit-Reset-After": "2.5"}, 1),
    ],
)
def test_the_site_keeps_quiet_for_as_long_as_it_is_asked(headers, seconds):
    assert verdict("discord", 429, headers=headers).quiet_for == timedelta(seconds=seconds)


def test_retry_after_may_be_a_date():
    later = http_date(timezone.now().timestamp() + 7200)
    assert verdict("json", 503, headers={"Retry-After": later}).quiet_for > timedelta(hours=1)


def test_a_host_reads_a_services_short_reason_and_no_other_body():
    assert "(404: Unknown Webhook)" in verdict("discord", 404, b'{"message":"Unknown Webhook"}').why
    assert "(410: channel_is_archived)" in verdict("slack", 410, b"channel_is_archived").why
    assert "(400)" in verdict("slack", 400, f"No route for {SECRET}".encode()).why
    assert "(400)" in verdict("discord", 400, b"[" * 4096).why
    assert "(400)" in verdict("json", 400, b"private words").why
