"""The clock's job of sending messages.

Only the first waiting message of each chat is ever tried, which keeps their order. A process claims
it by moving its due time on, and commits that before it connects. So nothing is locked while a
service is slow, and if the process dies the message falls due again.
"""

import logging
import threading
import time
from contextlib import closing, suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from subprocess import SubprocessError

from django.db import OperationalError, connection
from django.db.models import F, Q
from django.utils import timezone
from requests import Request

from contests.league.chat import transport
from contests.league.chat.models import Chat, Kind, Message, MessageQuerySet, State
from contests.league.chat.news import compose
from contests.league.chat.post import Post, StaleError
from contests.league.chat.services import FORMATS
from contests.league.chat.verdicts import LONGEST_QUIET, Then, Verdict, judge
from roster.notify import wake_clock

logger = logging.getLogger(__name__)

CLAIMED_FOR = timedelta(seconds=45)
BACK_OFF = [timedelta(seconds=each) for each in (5, 15, 45, 120, 300, 600)]
QUICK_DOUBTS, SLOW_BACK_OFF, MOST_DOUBTS = 5, timedelta(minutes=30), 12
"""A service that takes messages and never answers must not get the same one for days. So tries
that may have arrived are few, and the later ones are spread out to outlast a long outage."""
THREAD_NAME = "chat"
_OWN_FAULT = "A fault in the site stopped it. The site’s log has more."
_drawing = threading.Lock()
"""Pictures are drawn one at a time, since each takes a process and a database connection."""


def tick() -> datetime | None:
    """Start on each chat's first message if it is due, and say when the next falls due."""
    waiting = Message.objects.sendable().select_related("chat__league")
    # A host's test does not wait behind the messages whose failure it is looking into.
    in_order = waiting.alias(is_news=~Q(kind=Kind.TEST)).order_by("chat_id", "is_news", "pk")
    times = []
    for message in in_order.distinct("chat_id"):
        times.append(due := _due(message))
        if due <= timezone.now():
            _start(message)
    return min(times, default=None)


def _due(message: Message) -> datetime:
    """A time further ahead than any wait was set before the machine's clock was put back."""
    now = timezone.now()
    times = (message.due_at, message.chat.quiet_until)
    return max((each for each in times if each <= now + LONGEST_QUIET), default=now)


def _start(message: Message) -> None:
    as_read = Message.objects.waiting().filter(pk=message.pk, due_at=message.due_at)
    if message.doubts >= MOST_DOUBTS:
        why = f"{message.note} It may have arrived all the same, so it was not tried again."
        as_read.update(state=State.FAILED, note=why.strip())
        return
    try:
        post = compose(message)
    except StaleError as stale:
        as_read.drop(f"{message.note} {stale}".strip())
    except OperationalError:
        raise
    except Exception:
        logger.exception("Chat message %d could not be put into words.", message.pk)
        as_read.update(state=State.FAILED, note=_OWN_FAULT)
    else:
        if as_read.update(due_at=timezone.now() + CLAIMED_FOR, tries=F("tries") + 1):
            # A thread each, so that a service that hangs delays no other league.
            threading.Thread(target=_deliver, args=(message, post), name=THREAD_NAME).start()


def _deliver(message: Message, post: Post) -> None:
    """`message` is as it was before the claim."""
    try:
        request = _request(message, post)
        # A picture can take a while, and the message may have been called off meanwhile.
        going = {"doubts": F("doubts") + 1, "text": post.text}
        if not _claimed(message).update(due_at=timezone.now() + CLAIMED_FOR, **going):
            return
        connection.close()
        verdict = judge(message.chat, transport.send(request))
    except Exception as error:
        # Only its class, since its text and its causes may quote the address.
        logger.error("Sending chat message %d raised %s.", message.pk, type(error).__name__)
        verdict = Verdict(Then.TRY_AGAIN, _OWN_FAULT, is_in_doubt=True)
    finally:
        connection.close()
    # To lose the verdict would send the message twice, so a short outage is waited out.
    for _ in range(5):
        with suppress(OperationalError), closing(connection):
            _record(message, verdict, has_picture=bool(post.picture))
            return
        time.sleep(1)


def _request(message: Message, post: Post) -> Request:
    request = partial(FORMATS[message.chat.service].request, message.chat, message)
    if post.picture:
        try:
            with _drawing, closing(connection):
                return request(post)
        except SubprocessError:
            logger.exception("The picture for chat message %d could not be drawn.", message.pk)
    return request(replace(post, picture=None))


def _claimed(message: Message) -> MessageQuerySet:
    """Empty if it has been dropped, or its claim ran out and another process took it."""
    return Message.objects.waiting().filter(pk=message.pk, tries=message.tries + 1)


def _record(message: Message, verdict: Verdict, *, has_picture: bool) -> None:
    now, then = timezone.now(), verdict.then
    # What an old address said must not stop the new one that a host has given since.
    chat = Chat.objects.filter(pk=message.chat_id, key=message.chat.key)
    chat.update(quiet_until=now + verdict.quiet_for)
    if then is Then.STOP_THE_CHAT:
        chat.update(stopped=verdict.why)
    elif then is Then.DONE and message.kind == Kind.TEST:
        _carry_on(message.chat)
        chat.update(stopped="")
    stored, this_try = Message.objects.filter(pk=message.pk), _claimed(message)
    doubts = message.doubts + verdict.is_in_doubt
    failure = {"note": verdict.why, "doubts": doubts}
    if then is Then.DONE:
        stored.update(state=State.SENT, note="", doubts=message.doubts)
    elif then is Then.GIVE_UP and has_picture:
        # Slack refuses a whole message if it cannot fetch the picture.
        this_try.update(without_picture=True, due_at=now, **failure)
    elif then is not Then.GIVE_UP and message.kind != Kind.TEST:
        this_try.update(due_at=now + _back_off(message.tries, doubts), **failure)
    else:
        this_try.update(state=State.FAILED, **failure)
    wake_clock(Message)


def _back_off(earlier_tries: int, doubts: int) -> timedelta:
    if doubts >= MOST_DOUBTS:
        return timedelta()  # It is about to be given up, and must not hold the others back.
    if doubts > QUICK_DOUBTS:
        return SLOW_BACK_OFF
    return BACK_OFF[min(earlier_tries, len(BACK_OFF) - 1)]


def _carry_on(chat: Chat) -> None:
    """The service works, so cut any back-off short. A claim is shorter, and is left alone."""
    soon = timezone.now() + CLAIMED_FOR
    chat.messages.waiting().filter(due_at__gt=soon).update(due_at=timezone.now())
