"""A league's messages through a stop, a crash and a restore, with two processes sending."""

import os
import signal

from contests.league.chat.models import Message
from tests import cast
from tests.contests.league.chat.chatting import connect, skip_waits
from tests.contests.league.chat.stand_in import SECRET, StandIn, answer, hang
from tests.rig.server import Server, gurgitate, make_tables, wait_for


def test_a_crash_loses_no_message_and_repeats_only_the_one_in_doubt(transactional_db, league):
    def sent():
        return [each.json["data"]["text"].removesuffix(" is over.") for each in service.received]

    with StandIn() as service:
        connect(league, service.address(), "json")
        for name in "ABC":
            cast.step(cast.locked(league, size=2, name=name), "end")
        service.script += [answer(204), hang]
        env = {"GURGITATE_CHAT_HOSTS": service.host}
        with Server.on_test_database("--workers", "2", env=env) as server:
            wait_for(lambda: len(sent()) == 2, "the message that hangs")
            for worker in server.workers:
                os.kill(worker, signal.SIGKILL)
            skip_waits()
            wait_for(lambda: not Message.objects.waiting().exists(), "the new workers to send")
    assert sent() == ["A", "B", "B", "C"]
    assert {message.state for message in Message.objects.all()} == {"sent"}
    assert SECRET not in server.output


def test_a_restored_backup_sends_nothing_that_was_waiting_in_it(data_folder):
    def run(*arguments):
        done = gurgitate(*arguments, GURGITATE_DATA_DIR=data_folder)
        assert done.returncode == 0, done.stderr
        return done.stdout

    prepare = """if True:
        from contests.league.chat.actions import send_test
        from roster.leagues.founding import found_league
        from tests import cast
        from tests.contests.league.chat.chatting import SITE, connect
        send_test(connect(found_league("Gluttons", cast.account("Hana"))).league, SITE)
    """
    backup = data_folder / "site.dump"
    make_tables(GURGITATE_DATA_DIR=data_folder)
    run("shell", "-v0", "-c", prepare)
    run("backup", backup)
    run("restore", "--replace", backup)
    assert run("shell", "-v0", "-c", "print(Message.objects.get().state)") == "dropped\n"
