from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from roster.access import AccountRequest, Can, LeagueRequest, MemberRequest, needs
from roster.accounts.lifecycle import account_write
from roster.leagues.forms.league import NewLeagueForm, SettingsForm, time_zones
from roster.leagues.settings import revoke_watch_link as revoke
from roster.sharing import qr_code, watch_url


@login_required
def new_league(request: AccountRequest) -> HttpResponse:
    form = NewLeagueForm(request.POST or None, request.FILES or None)
    if form.is_bound:
        with account_write(request.user):
            if league := form.save(request.user):
                return redirect(league)
    return render(request, "roster/leagues/new_league.html", {"form": form})


@needs(Can.HOST)
def settings(request: MemberRequest) -> HttpResponse:
    form = SettingsForm(request.POST or None, request.league, request.user)
    if form.submit(request):
        messages.success(request, " ".join(["Settings saved.", *form.consequences]))
        return redirect("settings", request.slug)
    context = {
        "form": form,
        "zones": sorted(zone for zone in time_zones() if "/" in zone),
        "share_url": watch_url(request, request.league.get_absolute_url()),
    }
    return render(request, "roster/leagues/settings.html", context)


@require_POST
@needs(Can.HOST)
def revoke_watch_link(request: MemberRequest) -> HttpResponse:
    if revoke(request.league, request.POST.get("seen", ""), request.user):
        messages.success(request, "The old watch link no longer works. Here is the new one.")
    else:
        messages.info(request, "That watch link had already been revoked, and no longer works.")
    return redirect("settings", request.slug)


@require_safe
def league_qr(request: LeagueRequest) -> HttpResponse:
    return qr_code(watch_url(request, request.league.get_absolute_url()))
