"""Setting a contest up."""

from collections.abc import Callable
from typing import TypeAlias

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRedirect

from charts.contents import Dish, contents
from charts.fields import add_faults, ids
from charts.pieces.faults import RuleError
from contests import seating
from contests.access import open_contest
from contests.forms import ContestForm
from contests.lineup import Lineup
from contests.models import Contest, Stage
from roster.access import Can, MemberRequest, needs

MakeForm: TypeAlias = Callable[[QueryDict | None, list[Dish], dict[str, object]], ContestForm]

_SAVES = {"lock", "save"}


@needs(Can.HOST)
def new_contest(request: MemberRequest) -> HttpResponse:
    draft = Contest(league=request.league, date=request.league.today())
    return set_up(request, draft, request.GET.get("food"), seats=None)


def rematch(request: MemberRequest, pk: int) -> HttpResponse:
    past = open_contest(request, pk, Can.HOST)
    if request.method == "GET" and past.food.retired:
        messages.info(request, f"{past.food.name} is off the menu, so choose another food.")
    name = f"{past.name.removesuffix(': the rematch')[:67]}: the rematch"
    draft = Contest(league=past.league, date=past.league.today(), name=name)
    return set_up(request, draft, str(past.food_id), [entry.eater_id for entry in past.field])


def set_up(
    request: MemberRequest,
    draft: Contest,
    food: str | None,
    seats: list[int] | None,
    make_form: MakeForm = ContestForm,
) -> HttpResponse:
    """With no seats given, the form opens on a suggested field."""
    if draft.stage != Stage.SCHEDULED:
        messages.info(request, "The field is locked, so nothing can change now.")
        return _go(request, draft)
    box = contents(request.box)
    menu = [dish for dish in box.dishes.values() if not dish.retired or dish.id == draft.food_id]
    dish = next((d for d in menu if d.key == request.POST.get("food", food)), menu[0])
    action = request.POST.get("do", "")
    if request.method == "POST":
        seats = ids(request.POST.getlist("seat"))
    lineup = Lineup(request.league, dish, seats or [])
    lineup.apply("suggest" if seats is None else action)
    if action == "food" and not all(rated for _, rated in lineup.seated()):
        lineup.apply("suggest")
    initial = {"name": draft.name, "date": draft.date, **request.POST.dict(), "food": dish.key}
    form = make_form(request.POST if action in _SAVES else None, menu, initial)
    if form.is_valid():
        try:
            return _go(request, form.save(draft, lineup, request.user, lock=action == "lock"))
        except RuleError as error:
            add_faults(form, error)
    bench, more = lineup.bench(request.POST.get("q", ""))
    form.fields["name"].widget.attrs["placeholder"] = seating.usual_name(dish)
    context = {"form": form, "contest": draft, "lineup": lineup, "bench": bench, "more": more}
    return render(request, f"contests/setup.html{'#form' if request.htmx else ''}", context)


def _go(request: MemberRequest, contest: Contest) -> HttpResponse:
    url = contest.get_absolute_url()
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)
