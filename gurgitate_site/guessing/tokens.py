"""A token is judged by itself and not by the page asked for, so a count tells of no league."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.tokens import default_token_generator
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest

from gurgitate_site import addresses, logs
from gurgitate_site.guessing.strikes import TOKENS
from roster.accounts.owner import is_claim
from roster.middleware import is_sealed
from roster.models import Invite, League


def _is_invite(token: str, **_: Any) -> bool:
    return Invite.objects.filter(token=token).exists()


def _is_reset(token: str, uidb64: str) -> bool:
    view = PasswordResetConfirmView()
    return bool(default_token_generator.check_token(view.get_user(uidb64), token))


IS_RIGHT: dict[str, Callable[..., bool]] = {
    "claim": is_claim,
    "join": _is_invite,
    "sign-in-to-join": _is_invite,
    "reset-password": _is_reset,
}


def guesser(request: HttpRequest) -> str:
    """Someone who is signed in answers for their own guesses, and not for their neighbours'."""
    user = getattr(request, "user", None)
    return f"account {user.pk}" if user and user.pk else addresses.of_request(request)


def stops_link(request: HttpRequest, url_name: str, parts: dict[str, Any]) -> bool:
    if url_name == "reset-password" and parts["token"] == PasswordResetConfirmView.reset_url_token:
        return False  # The real token has been shown already, and is in the session.
    if TOKENS.stops(guesser(request)):
        return True
    if not IS_RIGHT[url_name](**parts):
        TOKENS.count(guesser(request), [parts["token"]])
    return False


def sets_aside_watch_tokens(request: HttpRequest) -> bool:
    """After too many wrong ones, a request goes on without those that it has not shown before."""
    cookies = {name: text for name, text in request.COOKIES.items() if name.startswith("watch_")}
    proven = {name: text for name, text in cookies.items() if is_sealed(request, name)}
    tries = {*request.GET.getlist("watch"), *cookies.values()} - {"", *proven.values()}
    if not tries:
        return False
    if len(tries) <= TOKENS.most and not TOKENS.stops(guesser(request)):
        leagues = League.objects.filter(watch_token__in=[t for t in tries if t.isprintable()])
        TOKENS.count(guesser(request), tries - {*leagues.values_list("watch_token", flat=True)})
        return False
    query = request.GET.copy()
    query.pop("watch", None)
    request.GET = query  # type: ignore[assignment]
    for name in cookies.keys() - proven.keys():
        del request.COOKIES[name]
    return True


def screen_stream(request: HttpRequest) -> bool:
    if is_stopped := sets_aside_watch_tokens(request):
        logs.refused("a stream’s watch token", guesser(request), TOKENS.reason)
    return is_stopped
