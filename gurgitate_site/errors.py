"""Requests that no view should have to think about."""

from collections.abc import Callable
from http import HTTPStatus
from itertools import chain

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render, resolve_url
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import trigger_client_event

from charts.pieces.faults import RuleError
from charts.writes import BusyError
from roster.accounts.views.signing_in import SIGNED_IN_FOR
from roster.models import League
from roster.refusals import page_above


class RefuseNulMiddleware:
    """Postgres cannot store or compare text with a NUL in it."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        fields = chain(request.GET.lists(), request.POST.lists(), [("", [request.path])])
        if any("\0" in text for name, values in fields for text in (name, *values)):
            raise BadRequest("A NUL character is not text.")
        return self.get_response(request)


class RefusedWriteMiddleware(MiddlewareMixin):
    """Answers for a write that was refused, or a league that was deleted, in mid-request."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        league = getattr(request, "league", None)
        can_ask = not isinstance(error, OperationalError | Http404)
        if league and can_ask and not League.objects.filter(pk=league.pk).exists():
            raise Http404 from error
        if not isinstance(error, RuleError) or request.method != "POST":
            return None
        if "HX-Request" in request.headers:
            nothing = HttpResponse(status=HTTPStatus.NO_CONTENT)
            return trigger_client_event(nothing, "note", {"text": str(error)})
        if isinstance(error, BusyError):
            return _offer_to_send_again(request, error)
        messages.error(request, str(error))
        return redirect(page_above(request.path))


def _offer_to_send_again(request: HttpRequest, error: BusyError) -> HttpResponse:
    """The page holds all that was typed, apart from passwords, which its form asks for again."""
    fields = [
        (name, values)
        for name, values in request.POST.lists()
        if name != "csrfmiddlewaretoken" and "password" not in name
    ]
    context = {"reason": str(error), "fields": fields}
    return render(request, "busy.html", context, status=HTTPStatus.CONFLICT)


class SignedOutMiddleware:
    """Takes someone who was signed out to the sign-in page, and from there back to a real page."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        target = response.get("Location", "").partition("?")[0]
        if target and target == resolve_url(settings.LOGIN_URL):
            return _to_sign_in(request, response)
        if response.status_code == HTTPStatus.METHOD_NOT_ALLOWED and request.method == "GET":
            return _not_a_page(request, response)
        return response


def _to_sign_in(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    if "HX-Request" in request.headers:
        # htmx would follow the redirect, and swap the sign-in page into a fragment.
        return HttpResponse("Sign in again.\n", "text/plain", status=HTTPStatus.UNAUTHORIZED)
    if request.method == "POST":
        messages.error(request, "You are not signed in, so nothing was changed.")
    return response


def _not_a_page(request: HttpRequest, refusal: HttpResponse) -> HttpResponse:
    page = page_above(request.path)
    if request.session.pop(SIGNED_IN_FOR, None) == request.path:
        messages.info(request, "You are signed in. What you pressed was not done: press it again.")
        return redirect(page)
    response = render(request, "405.html", {"page": page}, status=refusal.status_code)
    response["Allow"], response["Cache-Control"] = refusal["Allow"], "private, no-cache"
    return response
