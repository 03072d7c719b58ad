"""The site's front page."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from contests.league.glances import glances
from contests.practice import showcase
from contests.spoilers.missed import leagues_with_missed
from contests.views.listing import SHOWN
from roster.access import leagues_of
from roster.models import League, Visibility


@require_safe
def front_page(request: HttpRequest) -> HttpResponse:
    mine = list(leagues_of(request).order_by("archived", "name"))
    public = League.objects.filter(visibility=Visibility.PUBLIC, archived=False)
    others = public.exclude(pk__in=[league.pk for league in mine]).order_by("name")
    page = Paginator(others, SHOWN).get_page(request.GET.get("page"))
    leagues = [*mine, *page]
    tiles = glances(leagues, hidden=leagues_with_missed(request, leagues))
    context = {
        "mine": [tile for tile in tiles if tile.league in mine],
        "public": [tile for tile in tiles if tile.league not in mine],
        "page": page,
        "showcase": showcase.opening(),
    }
    return render(request, "home.html", context)
