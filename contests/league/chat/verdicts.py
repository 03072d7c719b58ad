"""What a service's answer means for the message, and for those behind it."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from email.utils import parsedate_to_datetime
from enum import Enum, auto

from django.utils import timezone

from contests.league.chat.models import Chat
from contests.league.chat.services import FORMATS
from contests.league.chat.transport import Answer, NoAnswer

GAP = timedelta(seconds=1)
"""Between two messages to one chat. It is Slack's limit, and inside Discord's."""
LONGEST_QUIET = timedelta(days=1)
_PLAIN_WORDS = re.compile(r"[A-Za-z_ .]{2,80}")


class Then(Enum):
    DONE = auto()
    TRY_AGAIN = auto()
    GIVE_UP = auto()
    STOP_THE_CHAT = auto()


@dataclass(frozen=True)
class Verdict:
    then: Then
    why: str = ""
    quiet_for: timedelta = GAP
    is_in_doubt: bool = False


def judge(chat: Chat, answer: Answer | NoAnswer) -> Verdict:
    if isinstance(answer, NoAnswer):
        then = Then.STOP_THE_CHAT if answer.is_forbidden else Then.TRY_AGAIN
        return Verdict(then, answer.why, is_in_doubt=answer.may_have_arrived)
    status, quiet = answer.status, _quiet_asked_for(answer)
    if 200 <= status < 300:
        return Verdict(Then.DONE, quiet_for=quiet)
    code = f"({status}{_own_words(chat, answer)})"
    if status in FORMATS[chat.service].gone:
        why = f"The service says that the webhook is gone or closed {code}."
        return Verdict(Then.STOP_THE_CHAT, why, quiet)
    if status == 429:
        return Verdict(Then.TRY_AGAIN, f"The service asked the site to slow down {code}.", quiet)
    if status == 408 or status >= 500:
        why = f"The service had a fault {code}."
        # A gateway that gave up waiting may have passed the message on.
        return Verdict(Then.TRY_AGAIN, why, quiet, is_in_doubt=status == 504)
    if 300 <= status < 400:
        why = f"The address redirects {code}, and the site follows no redirect."
        return Verdict(Then.GIVE_UP, f"{why} Give the address that it leads to.", quiet)
    return Verdict(Then.GIVE_UP, f"The service refused the message {code}.", quiet)


def _own_words(chat: Chat, answer: Answer) -> str:
    """Only a short phrase, since an error page may quote the address that was asked for."""
    words = FORMATS[chat.service].reason(answer.body).strip().removesuffix(".")
    pieces = re.findall(r"\w{10,}", chat.address)
    is_safe = _PLAIN_WORDS.fullmatch(words) and not any(piece in words for piece in pieces)
    return f": {words}" if is_safe else ""


def _quiet_asked_for(answer: Answer) -> timedelta:
    asked = answer.headers.get("Retry-After", "")
    if not asked and answer.headers.get("X-RateLimit-Remaining") == "0":
        asked = answer.headers.get("X-RateLimit-Reset-After", "")
    wait = GAP
    with suppress(ValueError, TypeError, OverflowError):
        if re.fullmatch(r"[0-9.]+", asked):
            wait = timedelta(seconds=min(float(asked), LONGEST_QUIET.total_seconds()))
        else:
            wait = parsedate_to_datetime(asked) - timezone.now()
    return min(max(wait, GAP), LONGEST_QUIET)
