"""The scorekeeper's page. Its script and its plain forms post the same fields."""

import json
from itertools import zip_longest

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from charts.fields import ids
from contests.access import open_contest
from contests.keypad import presses, scorekeeper, scoring
from contests.keypad.display import Display
from contests.keypad.presses import QuestionError
from contests.models import Contest
from contests.play import AlreadyDrawnError
from contests.table.frames import frame
from roster.access import Can, MemberRequest, role_in

MOST_PRESSES = 20
"""In one request."""
_LONGEST_KEY = 32


def to_keypad(request: MemberRequest, contest: Contest) -> HttpResponse:
    url = reverse("keypad", args=[contest.pk])
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


@require_safe
def keypad(request: MemberRequest, pk: int) -> HttpResponse:
    return _show(request, open_contest(request, pk, Can.TAKE_PART), request.GET)


@require_POST
def press(request: MemberRequest, pk: int) -> HttpResponse:
    """Act on each press in order, as far as the first that raises a question."""
    contest = open_contest(request, pk, Can.TAKE_PART)
    if not _keeps_score(request, contest):
        raise PermissionDenied(f"{contest.scorekeeper or 'A host'} keeps this score.")
    sent, question = request.POST, None
    texts, keys = sent.getlist("press") or sent.getlist("number"), sent.getlist("key")
    if len(keys) > len(texts) or any(len(key) > _LONGEST_KEY for key in keys):
        raise BadRequest
    waiting = list(zip_longest(texts, keys, fillvalue=""))[:MOST_PRESSES]
    try:
        for seen, (text, key) in enumerate(waiting, _count(sent, "seen")):
            if text not in presses.FOR_THE_PAGE:
                scoring.press(pk, text, seen=seen, by=request.user, key=key)
    except QuestionError as error:
        question = error
    except AlreadyDrawnError:
        if request.htmx:
            detail = "Another page entered something before your held cards arrived."
            question = QuestionError(
                "The score has changed.", detail, presses.DROP_ALL, presses.ANYWAY
            )
        else:
            messages.warning(request, "The score had moved on, so nothing was entered.")
    if not (question or request.htmx):
        return to_keypad(request, contest)
    return _show(request, open_contest(request, pk), sent, question)


@require_POST
def hand_over(request: MemberRequest, pk: int) -> HttpResponse:
    open_contest(request, pk, Can.HOST)
    to = next(iter(ids(request.POST.getlist("to"))), None)
    return to_keypad(request, scorekeeper.hand_over(pk, to))


def _count(sent: QueryDict, name: str, otherwise: int = 0) -> int:
    return next(iter(ids(sent.getlist(name))), otherwise)


def _keeps_score(request: MemberRequest, contest: Contest) -> bool:
    return scorekeeper.keeps_score(contest, request.user, role_in(request, contest.league))


def _show(
    request: MemberRequest, contest: Contest, sent: QueryDict, question: QuestionError | None = None
) -> HttpResponse:
    is_open = contest.at_table and not contest.is_over
    if not (is_open or request.htmx):
        return redirect(contest)
    display = None
    if is_open and contest.is_locked:
        display = Display(contest, contest.game(), _count(sent, "shown", contest.draw_count))
    may_press = bool(display) and _keeps_score(request, contest)
    answered = contest.actions.filter(number__gt=_count(sent, "seen", contest.action_count))
    state = {
        "revision": contest.revision,
        "seen": contest.action_count,
        "drawn": contest.draw_count,
        "stage": contest.stage if is_open else "over",
        "mayPress": may_press,
        "done": list(answered.order_by("number").values_list("key", flat=True)[:MOST_PRESSES]),
        **(display.for_script() if display else {}),
    }
    context: dict[str, object] = {
        "contest": contest,
        "display": display,
        "is_open": is_open,
        "may_press": may_press,
        "question": question if may_press else None,
        "state": json.dumps(state, separators=(",", ":")),
    }
    if request.htmx:
        return render(request, "contests/keypad/display.html", context)
    members = contest.league.memberships.exclude(user=request.user).select_related("user")
    context |= {"frame": frame(contest), "members": members.order_by("user__username")}
    return render(request, "contests/keypad/keypad.html", context)
