"""Showing the results, and the switch."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from contests.spoilers import memory
from contests.spoilers.addresses import onward, unveiled
from contests.spoilers.live_results import FRESH_FOR
from contests.spoilers.missed import spoilers_of
from contests.spoilers.seen import Seen
from roster.access import LeagueRequest, enter
from roster.models import League

_SWITCHED = {
    "on": "Results that you have missed will be hidden until you ask for them.",
    "off": "Results will always be shown. To change that, go to Spoilers at the foot of a page.",
}


@require_http_methods(["GET", "HEAD", "POST"])
def spoilers(request: LeagueRequest) -> HttpResponse:
    if slug := request.GET.get("league"):
        enter(request, get_object_or_404(League.objects.select_related("box"), slug=slug))
    if request.method != "POST":
        context = {"is_on": memory.is_switched_on(request), "days": FRESH_FOR.days}
        return render(request, "spoilers/switch.html", context)
    response = (
        HttpResponseClientRefresh()
        if request.htmx
        else redirect(onward(request) or request.get_full_path())
    )
    if (switch := request.POST.get("switch")) in _SWITCHED:
        memory.keep_switch(request, response, is_on=switch == "on")
        messages.info(request, _SWITCHED[switch])
    elif slug and "show" in request.POST:
        spoilers_of(request).see(Seen.parse(request.POST["show"]))
        spoilers_of(request).keep(response)
    else:
        raise BadRequest
    return response


def without_cookies(request: HttpRequest) -> HttpResponse | None:
    """A browser that keeps no cookies can send no form, but must still get past the veil."""
    is_ours = request.resolver_match and request.resolver_match.func is spoilers
    if request.COOKIES or not is_ours or not (address := onward(request)):
        return None
    go = HttpResponseClientRedirect if "HX-Request" in request.headers else redirect
    return go(unveiled(address))
