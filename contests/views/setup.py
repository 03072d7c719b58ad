"""Setting a contest up."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRedirect, retarget

from charts.contents import Dish, contents
from charts.fields import add_faults, ids
from charts.pieces.faults import RuleError
from contests.access import open_contest
from contests.forms import ContestForm
from contests.lineup import Lineup
from contests.models import Contest, Stage
from contests.naming import rematch_name
from roster.access import Can, MemberRequest, needs

MakeForm: TypeAlias = Callable[
    [Contest, QueryDict | None, list[Dish], Mapping[str, object]], ContestForm
]

_SAVES = {"lock", "save"}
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
    return set_up(request, draft, str(past.food_id), [entry.eater_id for entry in past.field])


def set_up(
    request: MemberRequest,
    draft: Contest,
    food: str | None,
    seats: list[int] | None,
    make_form: MakeForm = ContestForm,
) -> HttpResponse:
    """Show or save the set-up form. With no seats given, it opens on a suggested field."""
    if draft.stage != Stage.SCHEDULED:
        messages.info(request, "The field is locked, so nothing can change now.")
        return _go(request, draft)
    box = contents(request.box)
    menu = [dish for dish in box.dishes.values() if not dish.retired or dish.id == draft.food_id]
    dish = next((d for d in menu if d.key == request.POST.get("food", food)), menu[0])
    action, typed = request.POST.get("do", ""), request.POST.dict()
    if action not in _LEAVE_THE_FIELD:
        typed["hand_picked"] = "True"  # Whoever rearranges the field means to keep it.
    form = make_form(draft, request.POST if action in _SAVES else None, menu, typed)
    form.show_food(dish)
    lineup = _lineup(request, dish, seats, keep=typed.get("hand_picked", "False") != "False")
    if form.is_valid():
        try:
            return _go(request, form.save(lineup, request.user, lock=action == "lock"))
        except RuleError as error:
            add_faults(form, error)
    bench, more = lineup.bench(request.POST.get("q", ""))
    context = {"form": form, "contest": draft, "lineup": lineup, "bench": bench, "more": more}
    if not request.htmx:
        return render(request, "contests/setup.html", context)
    if form.is_bound:
        return retarget(render(request, "contests/setup.html#form", context), "#setup")
    # The details are not sent back, so that a slow answer cannot undo what was typed since.
    return render(request, "contests/setup.html#new_field", context)


def _lineup(request: MemberRequest, dish: Dish, seats: list[int] | None, *, keep: bool) -> Lineup:
    """The field after the button that was pressed. Only a hand-picked one outlasts its food."""
    action = request.POST.get("do", "")
    if request.method == "POST":
        seats = ids(request.POST.getlist("seat"))
    lineup = Lineup(request.league, dish, seats or [])
    lineup.apply("suggest" if seats is None or (action == "food" and not keep) else action)
    return lineup


def _go(request: MemberRequest, contest: Contest) -> HttpResponse:
    url = contest.get_absolute_url()
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)
