from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from charts.pieces.faults import RuleError
from roster.access import Can, LeagueRequest, MemberRequest, needs
from roster.eaters import editing as cards
from roster.eaters.browsing import find_eaters
from roster.eaters.forecasts import Forecaster
from roster.eaters.forms import EaterForm
from roster.faces.form import FaceForm
from roster.models import Eater

SHOWN_ON_A_CARD = 5


@require_safe
def eaters(request: LeagueRequest) -> HttpResponse:
    forecaster = Forecaster(request.league)
    found = find_eaters(request.league, forecaster, request.GET, per_page=24)
    shown = []
    for eater in found.eaters:
        ratings = sorted(forecaster.card(eater), key=lambda rated: rated.food is not found.food)
        shown.append((eater, ratings[:SHOWN_ON_A_CARD], len(ratings[SHOWN_ON_A_CARD:])))
    context = {"found": found, "cards": shown, "menu": forecaster.box.menu}
    return render(request, "roster/eaters/eaters.html", context)


@needs(Can.EDIT)
def edit_eater(request: MemberRequest, pk: int | None = None) -> HttpResponse:
    league = request.league
    eater = Eater(league=league) if pk is None else get_object_or_404(league.eaters, pk=pk)
    form = EaterForm(request.POST or None, eater)
    if saved := form.submit(request):
        messages.success(request, f"{saved.name} is saved.")
        return redirect("eater", league.slug, saved.pk)
    return render(request, "roster/eaters/edit_eater.html", {"form": form, "eater": eater})


@needs(Can.EDIT)
def edit_face(request: MemberRequest, pk: int) -> HttpResponse:
    eater = get_object_or_404(request.league.eaters, pk=pk)
    form = FaceForm(request.POST or None, eater)
    if saved := form.submit(request):
        messages.success(request, f"The face of {saved.name} is saved.")
        return redirect("eater", request.slug, pk)
    return render(request, "roster/eaters/edit_face.html", {"form": form, "eater": eater})


@require_POST
@needs(Can.EDIT)
def delete_eater(request: MemberRequest, pk: int) -> HttpResponse:
    try:
        cards.delete_eater(request.league, pk, request.user)
    except RuleError as error:
        messages.error(request, str(error))
        return redirect("edit-eater", request.slug, pk)
    messages.success(request, "The eater is deleted. The history keeps what was on the card.")
    return redirect("eaters", request.slug)
