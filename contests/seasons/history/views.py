from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from roster.access import LeagueRequest
from roster.cards import CardReader


@require_safe
def eater(request: LeagueRequest, pk: int) -> HttpResponse:
    eater = get_object_or_404(request.league.eaters, pk=pk)
    context = {"eater": eater, "ratings": CardReader(request.league).card(eater)}
    return render(request, "history/eater.html", context)
