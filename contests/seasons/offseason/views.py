"""The off-season's pages."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_safe

from charts.fields import ids
from contests.seasons.offseason.report import report_on
from roster.access import Can, LeagueRequest, MemberRequest, needs
from roster.eaters.ages import set_pinned
from roster.models.eater import EaterQuerySet

MOST_LISTED = 100


@require_safe
def report(request: LeagueRequest, pk: int) -> HttpResponse:
    season = get_object_or_404(request.league.seasons.select_related("off_season"), pk=pk)
    context = {
        "season": season,
        "report": report_on(season) if hasattr(season, "off_season") else None,
        "next_season": request.league.seasons.own().filter(pk__gt=pk).order_by("pk").first(),
    }
    return render(request, "offseason/report.html", context)


@needs(Can.EDIT)
def who_ages(request: MemberRequest) -> HttpResponse:
    eaters = request.league.eaters.active().matching(request.GET.get("q", ""))
    if request.method == "POST":
        _pin_or_unpin(request, eaters)
        return redirect(request.get_full_path())
    listed = eaters.order_by("key").only("league", "name", "hometown", "age")
    groups = [
        (pinned, group[:MOST_LISTED], group.count())
        for pinned in (False, True)
        for group in [listed.filter(pinned=pinned)]
    ]
    return render(request, "offseason/who_ages.html", {"groups": groups, "most": MOST_LISTED})


def _pin_or_unpin(request: MemberRequest, found: EaterQuerySet) -> None:
    ticked, pinned = ids(request.POST.getlist("eater")), request.POST.get("to") != "age"
    if not ticked and "all" not in request.POST:
        messages.error(request, "Nobody was ticked, so nothing was changed.")
        return
    eaters = found if "all" in request.POST else found.filter(pk__in=ticked)
    if count := set_pinned(request.league, eaters, request.user, pinned=pinned):
        done = "Pinned" if pinned else "Unpinned"
        messages.success(request, f"{done} {count:,} eater{pluralize(count)}.")
    else:
        messages.info(request, "Nothing was left to change.")
