"""The one guard against a double click, or a retry on a slow link, making something twice.

It wraps each view that makes something. Other actions need none: doing one of them again changes
nothing, or it names the state that it expects, as a draw does.
"""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps

from django.db import connection, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django_htmx.http import HttpResponseClientRedirect

from gurgitate_site.models import SentForm
from roster.accounts.views.signing_in import start_session
from roster.models import User

REMEMBERED_FOR = timedelta(minutes=1)


def once(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Answer a repeat of a form with the redirect that the first copy got, and run nothing."""

    @wraps(view)
    def guarded(request: HttpRequest, /, **kwargs: object) -> HttpResponseBase:
        if request.method != "POST":
            return view(request, **kwargs)
        digest, since = _digest(request), timezone.now() - REMEMBERED_FOR
        with transaction.atomic(), connection.cursor() as cursor:
            # If the first copy is still at work, this waits for it.
            cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [digest])
            if sent := SentForm.objects.filter(digest=digest, at__gt=since).first():
                return _repeat(request, sent)
            response = view(request, **kwargs)
            url = response.get("Location") or response.get("HX-Redirect")
            if not (url and isinstance(request.user, User)):
                return response  # It was refused, so it can be tried again.
            SentForm(digest=digest, url=url, user=request.user).save()
        SentForm.objects.filter(at__lt=since).delete()
        return response

    return guarded


def _repeat(request: HttpRequest, sent: SentForm) -> HttpResponse:
    if request.user != sent.user:  # It made an account, and the browser dropped that answer.
        start_session(request, sent.user)
    to_page = (
        HttpResponseClientRedirect if "HX-Request" in request.headers else HttpResponseRedirect
    )
    return to_page(sent.url)


def _digest(request: HttpRequest) -> str:
    """The fields include the CSRF token, which differs on each page, and perhaps a password."""
    files = [(file.name, file.size) for _, each in request.FILES.lists() for file in each]
    sent = repr([request.path, request.user.pk, sorted(request.POST.lists()), files])
    return salted_hmac("a sent form", sent, algorithm="sha256").hexdigest()
