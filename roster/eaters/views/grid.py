"""Ratings, edited in place."""

from contextlib import suppress

from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from charts.merge import ClashError
from charts.pieces.faults import RuleError
from charts.pieces.rating import Rating
from roster.access import Can, LeagueRequest, MemberRequest, needs
from roster.eaters import editing, grid
from roster.eaters.browsing import find_eaters
from roster.eaters.editing import clean
from roster.eaters.forecasts import Forecaster, Rated


@require_safe
@never_cache
def ratings(request: LeagueRequest) -> HttpResponse:
    """Not cached, or Back would show the ratings as they were before its cells were saved."""
    forecaster = Forecaster(request.league)
    menu, editable = forecaster.box.menu, Can.EDIT in request.can
    found = find_eaters(request.league, forecaster, request.GET, per_page=60)
    rows = [
        (eater, grid.cells(forecaster, menu, eater, editable=editable)) for eater in found.eaters
    ]
    context = {"found": found, "menu": menu, "heads": grid.heads(menu, found.sort), "rows": rows}
    return render(request, "roster/eaters/ratings.html", context)


def _worth(request: LeagueRequest, key: str, typed: str) -> dict[str, object]:
    forecaster = Forecaster(request.league)
    if not (food := next((f for f in forecaster.box.menu if f.key == key), None)):
        raise Http404
    if not (text := clean(key, typed)):
        return {"rating": "", "text": "", "shade": 0}
    rating = Rating.parse(text)
    rated = Rated(food, rating, forecaster.expected(food, rating))
    return {"rating": text, "text": rated.worth, "shade": rated.shade}


@require_safe
def worth(request: LeagueRequest) -> JsonResponse:
    """What a rating would be worth, asked as it is typed."""
    try:
        return JsonResponse(
            _worth(request, request.GET.get("food", ""), request.GET.get("typed", ""))
        )
    except RuleError as error:
        return JsonResponse({"refusal": str(error)})


def _own_values(request: MemberRequest, food: str) -> set[str]:
    """The rating that the cell last knew of, and any that it sent since and got no answer to."""
    values = {request.POST.get("seen", "")}
    for text in request.POST.getlist("unanswered"):
        with suppress(RuleError):
            values.add(clean(food, text))
    return values


@require_POST
@needs(Can.EDIT)
def save_rating(request: MemberRequest, pk: int) -> JsonResponse:
    get_object_or_404(request.league.eaters, pk=pk)
    food, typed = request.POST.get("food", ""), request.POST.get("typed", "")
    try:
        _worth(request, food, typed)
        seen = _own_values(request, food)
        eater = editing.save_rating(request.league, pk, food, seen, typed, request.user)
    except ClashError as clash:
        theirs = clash.theirs[food]
        refusal = (
            f"Someone else just made this {theirs or 'empty'}. Enter keeps yours; Esc, theirs."
        )
        return JsonResponse({"refusal": refusal, "theirs": theirs})
    except RuleError as error:
        return JsonResponse({"refusal": str(error)})
    return JsonResponse(_worth(request, food, eater.ratings.get(food, "")))
