"""Counting the different things that one address has tried lately."""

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

    def is_reached(self, address: str) -> bool:
        return self._against(address).filter(at__gt=_window_start()).count() >= self.most

    def count(self, address: str, tried: str) -> None:
        """Trying the same thing again does not count twice."""
        Strike.objects.filter(at__lte=_window_start()).delete()
        strike = Strike(kind=self.kind, caller=address, digest=_digest(tried), at=timezone.now())
        Strike.objects.bulk_create([strike], ignore_conflicts=True)

    def forget(self, address: str, tried: str) -> None:
        self._against(address).filter(digest=_digest(tried)).delete()

    def _against(self, address: str) -> QuerySet[Strike]:
        return Strike.objects.filter(kind=self.kind, caller=address)


def _window_start() -> datetime:
    return timezone.now() - timedelta(minutes=settings.LIMITS.throttle_minutes)


def _digest(tried: str) -> str:
    return salted_hmac("gurgitate.strike", ascii(tried), algorithm="sha256").hexdigest()[:32]


_LIMITS = settings.LIMITS
RESETS = Throttle(
    Strike.Kind.RESET, _LIMITS.reset_mails, "Too many reset links have been asked for from here."
)
NAMES = Throttle(
    Strike.Kind.NAME, _LIMITS.wrong_names, "Too many names have failed to sign in from here."
)
SIGN_UPS = Throttle(
    Strike.Kind.SIGN_UP, _LIMITS.sign_ups, "Too many accounts have been made from here."
)
