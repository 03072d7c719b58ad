"""A contest's page and the steps around its play, which its season has a say in."""

from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from charts.pieces.faults import RuleError
from contests.access import open_contest
from contests.forms import VoidForm
from contests.models import Contest, Stage
from contests.seasons import fixtures, starts
from contests.seasons.absences import absences
from contests.seasons.forms.fixture import FixtureForm, VoidFinalForm
from contests.seasons.models import Fixture
from contests.seasons.picks.views import panel_context
from contests.seasons.stables.chores import stable_of
from contests.seasons.views.season import open_season
from contests.views.setup import set_up
from contests.views.table import answer, page_context
from roster.access import Can, LeagueRequest, MemberRequest, needs


@require_safe
def contest(request: LeagueRequest, pk: int) -> HttpResponse:
    context = page_context(request, open_contest(request, pk))
    if fixture := starts.fixture_of(pk):
        context |= {
            "fixture": fixture,
            "absences": absences(fixture),
            **panel_context(request, fixture),
        }
        if fixture.season.has_stables:
            stables = list(fixture.season.stables.select_related("manager"))
            context["my_stable"] = stable_of(request, stables)
    return render(request, "seasons/contest.html", context)


@require_POST
def lock(request: MemberRequest, pk: int) -> HttpResponse:
    contest = open_contest(request, pk, Can.HOST)
    try:
        return answer(request, starts.lock(contest))
    except RuleError as error:
        return answer(request, contest, str(error))


def edit(request: MemberRequest, pk: int) -> HttpResponse:
    contest = open_contest(request, pk, Can.HOST)
    food, seats = str(contest.food_id), [entry.eater_id for entry in contest.field]
    if fixture := starts.fixture_of(pk):
        return set_up(request, contest, food, seats, partial(FixtureForm, fixture))
    return set_up(request, contest, food, seats)


@needs(Can.HOST)
def add_fixture(request: MemberRequest, pk: int) -> HttpResponse:
    season = open_season(request, pk)
    draft = Contest(league=request.league, starts_at=fixtures.next_slot(season))
    voided = season.fixtures.filter(is_final=True, contest__stage=Stage.VOID)
    food = voided.values_list("contest__food", flat=True).first()
    fixture = Fixture(season=season, contest=draft, is_final=bool(food) and not season.under_way)
    return set_up(request, draft, str(food), None, partial(FixtureForm, fixture))


@require_POST
def cancel(request: MemberRequest, pk: int) -> HttpResponse:
    contest = open_contest(request, pk, Can.HOST)
    try:
        fixtures.cancel(contest, request.user)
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
        following = fixtures.void(contest, by=request.user, **form.cleaned_data)
        if following != contest:
            messages.info(request, "The final is void. This new one takes its place.")
        return redirect(following)
    return render(request, "contests/void.html", {"contest": contest, "form": form})
