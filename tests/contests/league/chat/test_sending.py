"""The clock's job, with real threads and commits, against a stand-in."""

import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.utils import timezone

from contests.league.chat import actions, results, sending, transport
from contests.league.chat.models import Chat, Kind, Message, Service
from contests.league.chat.outbox import write
from tests import cast
from tests.contests.league.chat.chatting import (
    SITE,
    connect,
    send_all,
    skip_waits,
    tick,
    wait_for_senders,
)
from tests.contests.league.chat.stand_in import SECRET, answer, hang, hang_up
from tests.rig.server import wait_for

pytestmark = pytest.mark.django_db(transaction=True)


def play(league, name="First"):
    return cast.step(cast.locked(league, size=2, name=name), "end")


def texts(stand_in):
    return [each.json["data"]["text"] for each in stand_in.received]


def states():
    return list(Message.objects.order_by("pk").values_list("state", flat=True))


def test_failures_back_off_in_order_and_a_rate_limit_is_obeyed(league, stand_in):
    connect(league, stand_in.address(), "json")
    play(league), play(league, "Second")
    stand_in.script += [answer(500), answer(503), answer(429, Retry_After=900)]
    for wait in sending.BACK_OFF[:2]:
        skip_waits()
        before = timezone.now()
        tick()
        assert before + wait <= sending.tick() <= timezone.now() + wait
    skip_waits()
    tick()
    assert "slow down (429)" in Message.objects.earliest("pk").note
    actions.send_test(league, SITE)
    assert sending.tick() > timezone.now() + timedelta(seconds=800)
    assert len(stand_in.received) == 3

    send_all()
    assert texts(stand_in)[3:] == [
        "The news of Thursday Gluttons will come here.",
        "First is over.",
        "Second is over.",
    ]
    ids = [each.headers["webhook-id"] for each in stand_in.received]
    assert ids[0] == ids[1] == ids[4] != ids[5]
    assert states() == ["sent"] * 3


def test_a_service_that_hangs_holds_nothing_and_delays_no_draw_or_other_league(
    league, other_league, stand_in
):
    for each in (league, other_league):
        connect(each, stand_in.address(), "json")
    play(league)
    stand_in.script.append(hang)
    sending.tick()
    wait_for(lambda: stand_in.received, "the first message")
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT FROM pg_stat_activity WHERE datname = current_database() "
            "AND backend_type = 'client backend' AND state <> 'idle' AND pid <> pg_backend_pid()"
        )
        assert cursor.rowcount == 0

    play(league, "Second"), play(other_league, "Elsewhere")
    sending.tick()
    wait_for(lambda: states() == ["waiting", "waiting", "sent"], "the other league’s message")
    stand_in.released.set()
    wait_for_senders()
    send_all()
    assert texts(stand_in) == ["First is over.", "Elsewhere is over.", "Second is over."]


def test_clocks_that_race_send_each_message_once_and_a_rollback_sends_none(league, stand_in):
    chat, line = connect(league, stand_in.address(), "json"), threading.Barrier(4)
    with transaction.atomic():
        play(league, "Undone")
        transaction.set_rollback(True)
    contest = play(league)
    for _ in range(5):
        write(chat, Kind.RESULT, contest.pk, contest.name)

    def race(_):
        line.wait()
        sending.tick()
        connection.close()

    with ThreadPoolExecutor(4) as clocks:
        while Message.objects.waiting().exists():
            skip_waits()
            list(clocks.map(race, range(4)))
            wait_for_senders()
    in_order = Message.objects.order_by("pk").values_list("uuid", flat=True)
    assert [each.headers["webhook-id"] for each in stand_in.received] == [*map(str, in_order)]
    assert texts(stand_in) == ["First is over."] * 6


def test_a_message_in_doubt_is_repeated_only_so_often_and_a_refused_one_not_at_all(
    league, stand_in
):
    connect(league, stand_in.address(), "json")
    play(league), play(league, "Second"), play(league, "Third")
    stand_in.script += [answer(500)] * 2 + [hang_up] * sending.MOST_DOUBTS + [answer(400)] * 2
    send_all()
    assert states() == ["failed", "failed", "sent"]
    first, second, _ = Message.objects.order_by("pk")
    assert "may have arrived" in first.note
    assert second.note == "The service refused the message (400)."
    assert texts(stand_in).count("First is over.") == 2 + sending.MOST_DOUBTS


def test_a_result_outlasts_three_hours_of_a_service_that_never_answers(league, stand_in):
    connect(league, stand_in.address(), "json")
    play(league)
    stand_in.script += [hang_up] * sending.MOST_DOUBTS
    outage = timedelta()
    while outage < timedelta(hours=3):
        skip_waits()
        tick()
        assert states() == ["waiting"]
        outage += Message.objects.get().due_at - timezone.now()
    stand_in.script.clear()
    send_all()
    assert states() == ["sent"]


def test_a_deleted_webhook_stops_the_chat_and_its_news_waits_for_a_test(league, host, stand_in):
    connect(league, stand_in.address("slack"), "slack")
    play(league), play(league, "Second")
    stand_in.script.append(answer(404, b"no_service"))
    send_all()
    Message.objects.filter(title="Second").update(made_at=timezone.now() - timedelta(days=4))
    play(league, "Third")
    skip_waits()
    tick()
    assert states() == ["waiting", "dropped", "waiting"]
    assert len(stand_in.received) == 1
    assert "chat has stopped" in host.get(league.get_absolute_url()).text
    for page in ("settings/", "settings/chat/"):
        assert "(404: no_service)" in host.get(f"{league.get_absolute_url()}{page}").text

    actions.send_test(league, SITE)
    send_all()
    assert states() == ["sent", "dropped", "sent", "sent"]


def test_an_old_addresss_last_word_does_not_stop_the_new_one(league, hana, stand_in):
    connect(league, stand_in.address(), "json")
    play(league)
    stand_in.script.append(lambda h: (h.server.released.wait(), answer(410)(h)))
    sending.tick()
    wait_for(lambda: stand_in.received, "the message")
    actions.connect(league, stand_in.address("slack"), Service.SLACK, SITE, hana)
    stand_in.released.set()
    wait_for_senders()
    send_all()
    assert not Chat.objects.get().stopped
    assert "First is over." in stand_in.received[-1].json["text"]


def test_a_result_goes_without_a_picture_that_cannot_be_fetched_or_drawn(
    league, hana, stand_in, monkeypatch
):
    connect(league, stand_in.address("slack"), "slack")
    stand_in.script.append(answer(400, b"invalid_blocks"))
    play(league)
    send_all()
    assert [b"preview.png" in each.body for each in stand_in.received] == [True, False]

    connect(league, stand_in.address("discord"))
    play(league)
    send_all()
    assert stand_in.received[-1].parts["files[0]"].startswith(b"\x89PNG")

    def fail(_contest):
        raise subprocess.TimeoutExpired("drawing", 30)

    monkeypatch.setattr(results, "contest_poster", fail)
    play(league)
    send_all()
    assert [*stand_in.received[-1].parts] == ["payload_json"]
    assert states() == ["sent", "sent"]


def test_a_fault_in_sending_logs_nothing_of_the_address(league, stand_in, monkeypatch, caplog):
    def fail(request):
        raise RuntimeError(request.url)

    connect(league, stand_in.address(), "json")
    monkeypatch.setattr(transport, "send", fail)
    actions.send_test(league, SITE)
    tick()
    assert "RuntimeError" in caplog.text
    assert SECRET not in caplog.text + Message.objects.get().note
