"""Where a visitor's switch and seen results are kept: on their account, or else in cookies.

A signed-in visitor's cookies are read too, and then moved to the account. That is how a page's
script reports a finish, and how what was seen before signing in reaches other devices.
"""

from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.crypto import salted_hmac

from contests.spoilers.live_results import FRESH_FOR
from contests.spoilers.seen import Seen
from roster.accounts.lifecycle import AccountDeletedError, account_write
from roster.models import League, User

_LONGEST_COOKIE = timedelta(days=400)


def _cookie_name(subject: str) -> str:
    """Browsers share cookies between the ports of a host, so no two sites may use one name."""
    return f"spoilers_{salted_hmac('spoilers', subject).hexdigest()[:12]}"


def seen_cookie(league: League) -> str:
    return _cookie_name(f"{league.pk} {league.founded_at.timestamp()}")


def _switch_cookie() -> str:
    return _cookie_name("switch")


def _set_cookie(response: HttpResponseBase, name: str, value: str, lasts: timedelta) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, max_age=lasts, secure=secure, samesite="Lax")


def _drop_cookie(request: HttpRequest, response: HttpResponseBase, name: str) -> None:
    if request.COOKIES.get(name):
        response.delete_cookie(name, samesite="Lax")


def _on_account(user: object, league: League) -> Seen:
    return Seen.parse(user.results_seen.get(str(league.pk), "") if isinstance(user, User) else "")


def recall_seen(request: HttpRequest, league: League) -> Seen:
    in_cookie = Seen.parse(request.COOKIES.get(seen_cookie(league), ""))
    return in_cookie | _on_account(request.user, league)


def keep_seen(request: HttpRequest, response: HttpResponseBase, league: League, seen: Seen) -> None:
    """Writes only what has changed."""
    name = seen_cookie(league)
    if not isinstance(request.user, User):
        if seen != recall_seen(request, league):
            _set_cookie(response, name, str(seen), FRESH_FOR)
        return
    if seen != (before := _on_account(request.user, league)):
        with suppress(AccountDeletedError), account_write(request.user) as user:
            now = _on_account(user, league)  # Another device may have added to it meanwhile.
            added = Seen(now.until, now.contests - before.contests)
            user.results_seen[str(league.pk)] = str(seen | added)
            user.save(update_fields=["results_seen"])
    _drop_cookie(request, response, name)


def is_switched_on(request: HttpRequest) -> bool:
    return not request.COOKIES.get(_switch_cookie()) and getattr(
        request.user, "veils_results", True
    )


def keep_switch(request: HttpRequest, response: HttpResponseBase, *, is_on: bool) -> None:
    if isinstance(request.user, User):
        User.objects.filter(pk=request.user.pk).update(veils_results=is_on)
    if is_on or isinstance(request.user, User):
        _drop_cookie(request, response, _switch_cookie())
    else:
        _set_cookie(response, _switch_cookie(), "off", _LONGEST_COOKIE)


def renew_switch(request: HttpRequest, response: HttpResponseBase) -> None:
    """No browser keeps a cookie for good, so each visit sets it again."""
    if request.COOKIES.get(_switch_cookie()):
        keep_switch(request, response, is_on=False)
