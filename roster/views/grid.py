"""Ratings, edited in place."""

from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from charts.merge import ClashError
from charts.pieces.faults import RuleError
from charts.pieces.rating import Rating
from roster import grid
from roster.access import Can, LeagueRequest, MemberRequest, needs
from roster.browsing import find_eaters
from roster.cards import CardReader, Rated
from roster.eaters import clean, save_eater


@require_safe
def ratings(request: LeagueRequest) -> HttpResponse:
    reader = CardReader(request.league)
    menu, editable = reader.box.menu, Can.EDIT in request.can
    found = find_eaters(request.league, reader, request.GET, per_page=60)
    rows = [(eater, grid.cells(reader, menu, eater, editable=editable)) for eater in found.eaters]
    context = {"found": found, "menu": menu, "heads": grid.heads(menu, found.sort), "rows": rows}
    return render(request, "roster/ratings.html", context)


def _worth(request: LeagueRequest, food: str, typed: str) -> dict[str, object]:
    reader = CardReader(request.league)
    if not (dish := next((d for d in reader.box.menu if d.key == food), None)):
        raise Http404
    if not (text := clean(food, typed)):
        return {"rating": "", "text": "", "shade": 0}
    rating = Rating.parse(text)
    rated = Rated(dish, rating, reader.expected(dish, rating))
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


@require_POST
@needs(Can.EDIT)
def save_rating(request: MemberRequest, pk: int) -> JsonResponse:
    get_object_or_404(request.league.eaters, pk=pk)
    food, seen, typed = (request.POST.get(name, "") for name in ("food", "seen", "typed"))
    try:
        _worth(request, food, typed)
        eater = save_eater(request.league, pk, {food: seen}, {food: typed}, request.user)
    except ClashError as clash:
        theirs = clash.theirs[food]
        refusal = (
            f"Someone else just made this {theirs or 'empty'}. Enter keeps yours; Esc, theirs."
        )
        return JsonResponse({"refusal": refusal, "theirs": theirs})
    except RuleError as error:
        return JsonResponse({"refusal": str(error)})
    return JsonResponse(_worth(request, food, eater.ratings.get(food, "")))
