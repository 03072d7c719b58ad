"""Setting a contest up."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeAlias

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRedirect, retarget

from charts.contents import LoadedFood, contents
from charts.fields import add_faults, ids
from charts.pieces.faults import RuleError
from contests.access import open_contest
from contests.engine.setup import LARGEST_FIELD
from contests.forms import ContestForm
from contests.keypad.views import to_keypad
from contests.lineup import Lineup
from contests.models import Contest, Source, Stage
from contests.naming import rematch_name
from contests.seasons import fixtures
from contests.seasons.actions import lock_contest
from contests.seasons.forms.fixture import FixtureForm
from contests.seasons.models import Fixture, fixture_of
from contests.seasons.views.season import open_season
from roster.access import Can, MemberRequest, needs
from roster.writes import league_write

MakeForm: TypeAlias = Callable[
    [Contest, QueryDict | None, list[LoadedFood], Mapping[str, object]], ContestForm
]

_LOCKS = {"lock": Source.CARDS, "table": Source.TABLE}
_SAVES = {*_LOCKS, "save"}
_LEAVE_THE_FIELD = {"", "food", "search", *_SAVES}


@needs(Can.HOST)
def new_contest(request: MemberRequest) -> HttpResponse:
    draft = Contest(league=request.league, date=request.league.today())
    return set_up(request, draft, request.GET.get("food"), seats=None)


def rematch(request: MemberRequest, pk: int) -> HttpResponse:
    past = open_contest(request, pk, Can.HOST)
    if request.method == "GET" and past.food.retired:
        messages.info(request, f"{past.food.name} is off the menu, so choose another food.")
    draft = Contest(league=past.league, date=past.league.today(), name=rematch_name(past.name))
    draft.food_name = past.food_name
    return set_up(request, draft, str(past.food_id), _seats_again(past))


def _seats_again(past: Contest) -> list[int]:
    """A typed field can be larger than the table, and have eaters with no card for the food."""
    if not past.is_typed:
        return [entry.eater_id for entry in past.field]
    food = contents(past.league.box).foods[past.food_id]
    able = past.entries.filter(eater__in=past.league.eaters.active().rated_for(food))
    return list(able.order_by("place", "seat").values_list("eater", flat=True)[:LARGEST_FIELD])


def edit(request: MemberRequest, pk: int) -> HttpResponse:
    contest = open_contest(request, pk, Can.HOST)
    fixture, seats = fixture_of(contest), [entry.eater_id for entry in contest.field]
    make_form = partial(FixtureForm, fixture) if fixture else ContestForm
    return set_up(request, contest, str(contest.food_id), seats, make_form)


@needs(Can.HOST)
def add_fixture(request: MemberRequest, pk: int) -> HttpResponse:
    season = open_season(request, pk)
    draft = Contest(league=request.league, starts_at=fixtures.next_slot(season))
    voided = None if season.under_way else season.void_final
    food = str(voided.contest.food_id) if voided else None
    fixture = Fixture(season=season, contest=draft, is_final=bool(voided))
    return set_up(request, draft, food, None, partial(FixtureForm, fixture))


def set_up(
    request: MemberRequest,
    draft: Contest,
    food_key: str | None,
    seats: list[int] | None,
    make_form: MakeForm = ContestForm,
) -> HttpResponse:
    """Show or save the set-up form. With no seats given, it opens on a suggested field."""
    if draft.stage != Stage.SCHEDULED:
        messages.info(request, "The field is locked, so nothing can change now.")
        return _go(request, draft)
    box = contents(request.box)
    menu = [food for food in box.foods.values() if not food.retired or food.id == draft.food_id]
    food = next((f for f in menu if f.key == request.POST.get("food", food_key)), menu[0])
    action, typed = request.POST.get("do", ""), request.POST.dict()
    if action not in _LEAVE_THE_FIELD:
        typed["hand_picked"] = "True"  # Whoever rearranges the field means to keep it.
    form = make_form(draft, request.POST if action in _SAVES else None, menu, typed)
    form.show_food(food)
    lineup = _lineup(request, form, food, seats, keep=typed.get("hand_picked", "False") != "False")
    if form.is_valid():
        stored_pk = draft.pk
        try:
            with league_write(request.league):
                form.check_unchanged()
                contest = form.save(lineup, request.user)
                if action in _LOCKS:
                    contest = lock_contest(contest.pk, _LOCKS[action])
                return (to_keypad if action == "table" else _go)(request, contest)
        except RuleError as error:
            draft.pk = stored_pk  # A new contest was rolled back.
            add_faults(form, error)
    bench, more = lineup.bench(request.POST.get("q", ""))
    context = {"form": form, "contest": draft, "lineup": lineup, "bench": bench, "more": more}
    if not request.htmx:
        return render(request, "league/setup.html", context)
    if form.is_bound:
        return retarget(render(request, "league/setup.html#form", context), "#setup")
    # The details are not sent back, so that a slow answer cannot undo what was typed since.
    return render(request, "league/setup.html#new_field", context)


def _lineup(
    request: MemberRequest,
    form: ContestForm,
    food: LoadedFood,
    seats: list[int] | None,
    *,
    keep: bool,
) -> Lineup:
    """The field after the button that was pressed. Only a hand-picked one outlasts its food."""
    action = request.POST.get("do", "")
    if request.method == "POST":
        seats = ids(request.POST.getlist("seat"))
    lineup = Lineup(request.league, food, seats or [], form.shifts(), form.held_elsewhere())
    lineup.apply("suggest" if seats is None or (action == "food" and not keep) else action)
    return lineup


def _go(request: MemberRequest, contest: Contest) -> HttpResponse:
    url = contest.get_absolute_url()
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)
