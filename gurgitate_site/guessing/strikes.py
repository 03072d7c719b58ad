"""Counting the different things that one caller has tried lately."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from gurgitate_site.models import Strike


@dataclass(frozen=True)
class Throttle:
    kind: Strike.Kind
    most: int
    reason: str

    def stops(self, caller: str) -> bool:
        return self._against(caller).filter(at__gt=_window_start()).count() >= self.most

    def count(self, caller: str, tries: Collection[str]) -> None:
        if not tries:
            return
        Strike.objects.filter(at__lte=_window_start()).delete()
        now = timezone.now()
        strikes = [
            Strike(kind=self.kind, caller=caller, digest=digest, at=now)
            for digest in sorted(map(_digest, tries))  # In one order, so that two cannot deadlock.
        ]
        Strike.objects.bulk_create(strikes, ignore_conflicts=True)

    def forgive(self, caller: str, tried: str) -> None:
        self._against(caller).filter(digest=_digest(tried)).delete()

    def _against(self, caller: str) -> QuerySet[Strike]:
        return Strike.objects.filter(kind=self.kind, caller=caller)


def _window_start() -> datetime:
    return timezone.now() - timedelta(minutes=settings.LIMITS.guess_minutes)


def _digest(tried: str) -> str:
    return salted_hmac("gurgitate.strike", ascii(tried), algorithm="sha256").hexdigest()[:32]


_LIMITS = settings.LIMITS
TOKENS = Throttle(
    Strike.Kind.TOKEN, _LIMITS.wrong_tokens, "Too many wrong links have been tried from here."
)
NAMES = Throttle(
    Strike.Kind.NAME, _LIMITS.wrong_names, "Too many names have failed to sign in from here."
)
SIGN_UPS = Throttle(
    Strike.Kind.SIGN_UP, _LIMITS.sign_ups, "Too many accounts have been made from here."
)
