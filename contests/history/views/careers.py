from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from charts.contents import contents
from charts.names import tidy
from charts.queries import compiled, one_or_404
from charts.views.browse import get_food
from contests.history import record_tables, rivals
from contests.history.awards import seasons_won, trophy_shelf
from contests.history.career import career
from contests.history.records import RecordBook
from contests.history.views.tabs import tabs
from contests.seasons.models import Award, Season
from contests.seasons.offseason.card_changes import earlier_cards
from contests.seasons.stables.models import Holding
from roster.access import LeagueRequest
from roster.eaters.forecasts import Forecaster
from roster.models import Eater

RIVALS_ON_A_CAREER = 5


@require_safe
def eater(request: LeagueRequest, pk: int) -> HttpResponse:
    eater, titles = one_or_404(_eaters(request.league.pk, pk)), _titles(pk)
    eater.league = request.league
    for season in titles:
        season.league = request.league
    context = {
        "eater": eater,
        "colour": next(iter(_colour(eater.pk)), None),
        "ratings": Forecaster(request.league).card(eater),
        "titles": titles,
        "shelf": trophy_shelf(_awards(pk)),
        "career": career(eater, RecordBook(request.league), request.GET.get("page")),
        "rivals": rivals.most_met(eater, RIVALS_ON_A_CAREER),
        "earlier_cards": earlier_cards(eater, request.box),
    }
    return render(request, "history/eater.html", context)


@compiled
def _eaters(league: int, pk: int) -> QuerySet[Eater]:
    return Eater.objects.filter(league=league, pk=pk)


@compiled
def _titles(eater: int) -> QuerySet[Season]:
    return Season.objects.filter(champions__eater=eater).in_order()


@compiled
def _awards(eater: int) -> QuerySet[Award, tuple[str, int, str]]:
    return seasons_won(Award.objects.filter(eater=eater))


@compiled
def _colour(eater: int) -> QuerySet[Holding, int]:
    """That of the stable which signed them last, in a season under way."""
    held = Holding.objects.filter(eater=eater, season__closed_at=None).order_by("-pk")
    return held.values_list("stable__league_stable__colour", flat=True)[:1]


@require_safe
def find_rival(request: LeagueRequest, pk: int) -> HttpResponse:
    eater = get_object_or_404(request.league.eaters, pk=pk)
    if words := tidy(request.GET.get("q", "")):
        others = request.league.eaters.exclude(pk=pk).matching(words).order_by("key")
        found = rivals.against(eater, list(others[: rivals.PER_PAGE]))
        if len(found) == 1:
            return redirect("head-to-head", request.slug, pk, found[0][0].pk)
    else:
        found = rivals.most_met(eater, rivals.PER_PAGE)
    context = {"eater": eater, "words": words, "rivals": found, "most": rivals.PER_PAGE}
    return render(request, "history/rivals.html", context)


@require_safe
def head_to_head(request: LeagueRequest, pk: int, rival_pk: int) -> HttpResponse:
    eater = get_object_or_404(request.league.eaters, pk=pk)
    rival = get_object_or_404(request.league.eaters.exclude(pk=pk), pk=rival_pk)
    rivalry = rivals.rivalry(eater, rival, request.GET.get("page"))
    context = {"eater": eater, "rival": rival, "rivalry": rivalry}
    return render(request, "history/head_to_head.html", context)


@require_safe
def records(request: LeagueRequest) -> HttpResponse:
    book, box = RecordBook(request.league), contents(request.box)
    context = {
        "records": record_tables.standing_records(book, box),
        "unclaimed": record_tables.unclaimed(book, box),
        "tabs": tabs(request.league),
    }
    return render(request, "history/records.html", context)


@require_safe
def food_records(request: LeagueRequest, pk: int) -> HttpResponse:
    food = get_food(request, pk)
    book = RecordBook(request.league)
    stories = [record_tables.story(book, record) for record in book.on(pk)]
    return render(request, "history/food_records.html", {"food": food, "stories": stories})
