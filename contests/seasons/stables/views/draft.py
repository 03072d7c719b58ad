"""The draft room."""

from http import HTTPStatus

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from charts.fields import add_faults, ids
from charts.pieces.faults import RuleError
from charts.queries import compiled, one_or_404
from charts.requests import showing_rule_errors
from contests.seasons.models import Season
from contests.seasons.stables import draft, joining, managers, queues
from contests.seasons.stables.forms import SigningForm, StableNameForm
from contests.seasons.stables.room import Room
from contests.spoilers.missed import spoilers_of
from roster.access import Can, LeagueRequest, MemberRequest, needs, require


def open_season_with_stables(request: LeagueRequest, pk: int) -> Season:
    season = one_or_404(_with_stables(request.league.pk, pk))
    season.league = request.league
    return season


@compiled
def _with_stables(league: int, pk: int) -> QuerySet[Season]:
    return Season.objects.select_related("draft").filter(league=league, pk=pk, has_stables=True)


@require_safe
def room(request: LeagueRequest, pk: int) -> HttpResponse:
    return _room(request, open_season_with_stables(request, pk), StableNameForm())


def _room(request: LeagueRequest, season: Season, form: StableNameForm) -> HttpResponse:
    member = None
    if Can.TAKE_PART in request.can:
        member = request.league.memberships.filter(user=request.user.pk).first()
    shown = Room(season, member, spoilers_of(request))
    if request.htmx and request.GET.get("showing") == shown.key:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    may_sign = not shown.draft.is_paused or Can.HOST in request.can
    context = {
        "season": season,
        "form": form,
        "room": shown,
        "draft": shown.draft,
        "mine": shown.mine,
        "up": shown.up,
        "signs_own": shown.up and shown.up == shown.mine and may_sign,
    }
    return render(request, f"stables/draft.html{'#room' if request.htmx else ''}", context)


@require_POST
@needs(Can.TAKE_PART)
def keep(request: MemberRequest, pk: int) -> HttpResponse:
    season, eaters = open_season_with_stables(request, pk), set(ids(request.POST.getlist("keep")))
    with showing_rule_errors(request):
        draft.choose_keepers(season, request.user, sorted(eaters))
        messages.success(request, "Your keepers are saved." if eaters else "You will keep nobody.")
    return redirect("draft", request.slug, pk)


@require_POST
@needs(Can.TAKE_PART)
def name_stable(request: MemberRequest, pk: int) -> HttpResponse:
    season, form = open_season_with_stables(request, pk), StableNameForm(request.POST)
    if form.is_valid():
        if on_autopilot := form.cleaned_data["autopilot"]:
            require(request, Can.HOST)
        try:
            manager = None if on_autopilot else request.user
            managers.name_stable(season, form.cleaned_data["name"], manager)
            return redirect("draft", request.slug, pk)
        except RuleError as error:
            add_faults(form, error)
    return _room(request, season, form)


@require_POST
@needs(Can.TAKE_PART)
def remove_stable(request: MemberRequest, pk: int, stable_id: int) -> HttpResponse:
    season = open_season_with_stables(request, pk)
    with showing_rule_errors(request):
        managers.remove_stable(season, stable_id, request.user, is_host=Can.HOST in request.can)
    return redirect("draft", request.slug, pk)


@require_POST
@needs(Can.TAKE_PART)
def ask_for_stable(request: MemberRequest, pk: int) -> HttpResponse:
    with showing_rule_errors(request):
        stable = joining.ask_for_stable(open_season_with_stables(request, pk), request.user)
        messages.success(request, f"You run {stable.name}.")
    return redirect("draft", request.slug, pk)


@require_POST
@needs(Can.TAKE_PART)
def sign(request: MemberRequest, pk: int) -> HttpResponse:
    season, form = open_season_with_stables(request, pk), SigningForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    seen, eater = form.cleaned_data["seen"], form.cleaned_data["eater"]
    with showing_rule_errors(request):
        draft.sign(season, seen, eater, request.user, is_host=Can.HOST in request.can)
    return redirect("draft", request.slug, pk)


@require_POST
@needs(Can.TAKE_PART)
def queue(request: MemberRequest, pk: int) -> HttpResponse:
    """htmx gets the room back, so that a phone keeps its place in the list."""
    season, refusal = open_season_with_stables(request, pk), ""
    try:
        _change_queue(request, season)
    except RuleError as error:
        refusal = str(error)
    if request.htmx:
        response = _room(request, open_season_with_stables(request, pk), StableNameForm())
        return trigger_client_event(response, "note", {"text": refusal}) if refusal else response
    if refusal:
        messages.error(request, refusal)
    return redirect(
        reverse("draft", args=[request.slug, pk], fragment=None if refusal else "queue")
    )


def _change_queue(request: MemberRequest, season: Season) -> None:
    sent = request.POST
    pressed = next((name for name in ("add", "drop", "put", "at_once") if name in sent), "")
    match pressed, ids(sent.get(pressed, "").split("-")):
        case "add", [eater]:
            queues.add(season, request.user, eater)
        case "drop", [eater]:
            queues.drop(season, request.user, eater)
        case "put", [eater, other]:
            queues.put_before(season, request.user, eater, other)
        case "at_once", _:
            queues.set_at_once(season, request.user, at_once=sent["at_once"] == "yes")
        case _:
            raise BadRequest
