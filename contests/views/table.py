"""The contest's page, and what a host does there."""

from http import HTTPStatus

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from contests import autoplay, play, presence
from contests.access import open_contest
from contests.forms import AdvanceForm, PaceForm
from contests.models import Contest
from contests.table.frames import frame
from roster.access import Can, LeagueRequest, MemberRequest
from roster.models import Pace
from roster.sharing import qr_code, watch_url


def page_context(request: LeagueRequest, contest: Contest) -> dict[str, object]:
    share_url = watch_url(request, contest.get_absolute_url())
    return {
        "contest": contest,
        "frame": frame(contest),
        "share_url": share_url,
        "paces": Pace.values,
    }


@require_safe
def qr(request: LeagueRequest, pk: int) -> HttpResponse:
    return qr_code(watch_url(request, open_contest(request, pk).get_absolute_url()))


def answer(request: LeagueRequest, contest: Contest, note: str = "") -> HttpResponse:
    """The table as it now stands: a frame for htmx, or the page for a plain form."""
    if not request.htmx:
        if note:
            messages.warning(request, note)
        return redirect(contest)
    response = HttpResponse(frame(contest).html)
    return trigger_client_event(response, "note", {"text": note}) if note else response


@require_POST
def set_pace(request: MemberRequest, pk: int) -> HttpResponse:
    open_contest(request, pk, Can.HOST)
    form = PaceForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    return answer(request, autoplay.set_pace(pk, **form.cleaned_data))


@require_POST
def advance(request: MemberRequest, pk: int) -> HttpResponse:
    contest = open_contest(request, pk, Can.TAKE_PART)
    own_only = Can.HOST not in request.can
    if own_only and not contest.entries.filter(manager=request.user).exists():
        raise PermissionDenied("Only a host, or the manager of an eater in this contest, can draw.")
    form = AdvanceForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    try:
        return answer(
            request, play.advance(pk, by=request.user, own_only=own_only, **form.cleaned_data)
        )
    except play.NotYourTurnError:
        return answer(request, contest, "The next card is not yours to draw.")
    except play.AlreadyDrawnError:
        note = "The table had moved on, so no card was drawn. This is how it stands now."
        return answer(request, open_contest(request, pk), note)


@require_POST
def report_presence(request: MemberRequest, pk: int) -> HttpResponse:
    open_contest(request, pk, Can.TAKE_PART)
    presence.report(pk, request.user, is_here="is_here" in request.POST)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)
