"""A contest's page and the steps around its play, which its season has a say in."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from charts.pieces.faults import RuleError
from contests.access import open_contest
from contests.forms import SourceForm, VoidForm
from contests.keypad.views import to_keypad
from contests.league.views.stakes import stakes_context
from contests.models import Stage
from contests.seasons.absences import absences
from contests.seasons.actions import cancel_contest, choose_source, lock_contest, void_contest
from contests.seasons.forms.fixture import VoidFinalForm
from contests.seasons.models import Fixture, fixture_of
from contests.seasons.picks.views import panel_context
from contests.seasons.stables.managers import stable_of
from contests.views.table import answer, page_context
from roster.access import Can, LeagueRequest, MemberRequest


@require_safe
def contest(request: LeagueRequest, pk: int) -> HttpResponse:
    contest = open_contest(request, pk)
    fixture = fixture_of(contest)
    context = page_context(request, contest) | stakes_context(contest, fixture)
    if fixture:
        context |= {
            "fixture": fixture,
            "absences": absences(fixture),
            **panel_context(request, fixture),
        }
        seated = contest.entries.filter(manager=request.user.pk or 0)
        if fixture.season.has_stables and (contest.stage == Stage.SCHEDULED or seated.exists()):
            stables = list(fixture.season.stables.select_related("manager"))
            context["my_stable"] = stable_of(request, stables)
    return render(request, "league/contest.html", context)


@require_POST
def lock(request: MemberRequest, pk: int) -> HttpResponse:
    contest = open_contest(request, pk, Can.HOST)
    form = SourceForm(request.POST)
    try:
        contest = lock_contest(pk, form.cleaned_data["source"] if form.is_valid() else None)
    except RuleError as error:
        return answer(request, contest, str(error))
    return to_keypad(request, contest) if contest.at_table else answer(request, contest)


@require_POST
def set_source(request: MemberRequest, pk: int) -> HttpResponse:
    open_contest(request, pk, Can.HOST)
    form = SourceForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    return answer(request, choose_source(pk, **form.cleaned_data))


@require_POST
def cancel(request: MemberRequest, pk: int) -> HttpResponse:
    contest = open_contest(request, pk, Can.HOST)
    try:
        cancel_contest(pk, request.user)
    except RuleError as error:
        messages.error(request, str(error))
        return redirect(contest)
    messages.success(request, f"{contest.name} is off the calendar.")
    return redirect("contests", request.slug)


def void(request: MemberRequest, pk: int) -> HttpResponse:
    contest = open_contest(request, pk, Can.HOST)
    is_final = Fixture.objects.finals().filter(contest=contest).exists()
    form = (VoidFinalForm if is_final else VoidForm)(request.POST or None)
    if form.is_valid():
        following = void_contest(pk, by=request.user, **form.cleaned_data)
        if following != contest:
            messages.info(request, "The final is void. This new one takes its place.")
        return redirect(following)
    return render(request, "league/void.html", {"contest": contest, "form": form})
