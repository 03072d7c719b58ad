from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from contests.league import archiving
from roster.access import AccountRequest, Can, MemberRequest, needs
from roster.accounts.views.site import owner_only
from roster.leagues.forms.people import DeleteLeagueForm
from roster.models import League


@require_POST
@needs(Can.ARCHIVE)
def archive(request: MemberRequest) -> HttpResponse:
    archiving.archive(request.league, request.user)
    return redirect(request.league)


@require_POST
@needs(Can.ARCHIVE)
def bring_back(request: MemberRequest) -> HttpResponse:
    archiving.bring_back(request.league, request.user)
    messages.success(request, "The league is back. Anything paused or overdue waits for a host.")
    return redirect(request.league)


@owner_only
def delete_league(request: AccountRequest, pk: int) -> HttpResponse:
    """Its address has no slug, since the owner need not be able to watch the league."""
    if not (league := League.objects.filter(pk=pk).first()):
        messages.info(request, "That league has already been deleted.")
        return redirect("site")
    form = DeleteLeagueForm(league, request.POST or None)
    if form.is_valid():
        archiving.delete_for_good(league)
        messages.success(request, f"{league} has been deleted.")
        return redirect("site")
    return render(request, "league/delete_league.html", {"form": form, "target": league})
