"""Setting a contest up."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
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

_SAVES = {"lock", "save"}


@needs(Can.HOST)
def new_contest(request: MemberRequest) -> HttpResponse:
    draft = Contest(league=request.league, made_by=request.user, date=request.league.today())
    return _set_up(request, draft, request.GET.get("food"), seats=None)


def rematch(request: MemberRequest, pk: int) -> HttpResponse:
    past = open_contest(request, pk, Can.HOST)
    name = f"{past.name.removesuffix(': the rematch')[:67]}: the rematch"
    draft = Contest(league=past.league, made_by=request.user, date=past.league.today(), name=name)
    return _set_up(request, draft, str(past.food_id), [entry.eater_id for entry in past.field])


def edit_contest(request: MemberRequest, pk: int) -> HttpResponse:
    contest = open_contest(request, pk, Can.HOST)
    if contest.stage != Stage.SCHEDULED:
        messages.info(request, "The field is locked, so nothing can change now.")
        return redirect(contest)
    return _set_up(request, contest, str(contest.food_id), [e.eater_id for e in contest.field])


def _set_up(
    request: MemberRequest, draft: Contest, food: str | None, seats: list[int] | None
) -> HttpResponse:
    menu = contents(request.box).menu
    dish = next((d for d in menu if d.key == request.POST.get("food", food)), menu[0])
    action = request.POST.get("do", "")
    if request.method == "POST":
        seats = ids(request.POST.getlist("seat"))
    lineup = Lineup(request.league, dish, seats or [])
    lineup.apply("suggest" if seats is None else action)
    if action == "food" and not all(rated for _, rated in lineup.seated()):
        lineup.apply("suggest")
    initial = {"name": draft.name, "date": draft.date, **request.POST.dict(), "food": dish.key}
    form = ContestForm(request.POST if action in _SAVES else None, menu, initial)
    if form.is_valid():
        try:
            return _go(request, _save(draft, form, lineup, lock=action == "lock"))
        except RuleError as error:
            add_faults(form, error)
    bench, more = lineup.bench(request.POST.get("q", ""))
    form.fields["name"].widget.attrs["placeholder"] = _usual_name(dish)
    context = {"form": form, "contest": draft, "lineup": lineup, "bench": bench, "more": more}
    return render(request, f"contests/setup.html{'#form' if request.htmx else ''}", context)


def _usual_name(dish: Dish) -> str:
    return f"{dish.name} Showdown"


@transaction.atomic
def _save(draft: Contest, form: ContestForm, lineup: Lineup, *, lock: bool) -> Contest:
    typed = form.cleaned_data
    draft.name = typed["name"] or _usual_name(lineup.dish)
    draft.date, draft.form_key = typed["date"], typed["form_key"]
    contest = seating.schedule(draft, lineup.dish, lineup.eaters())
    return seating.lock_field(contest.pk) if lock else contest


def _go(request: MemberRequest, contest: Contest) -> HttpResponse:
    url = contest.get_absolute_url()
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


@require_POST
def cancel(request: MemberRequest, pk: int) -> HttpResponse:
    contest = open_contest(request, pk, Can.HOST)
    try:
        seating.cancel(contest, request.user)
    except RuleError as error:
        messages.error(request, str(error))
        return redirect(contest)
    messages.success(request, f"{contest.name} is off the calendar.")
    return redirect("contests", request.slug)
