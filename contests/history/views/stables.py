"""The stables' and managers' pages."""

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from contests.history import dealings
from contests.history.awards import seasons_won, trophy_shelf
from contests.history.finishes import (
    Finish,
    Owner,
    Tally,
    all_time_table,
    by_manager,
    by_stable,
    finishes,
)
from contests.history.picks import best_picks
from contests.history.results import edition
from contests.history.stable_rivals import rivals_of
from contests.history.views.tabs import tabs
from contests.seasons.stables.models import LeagueStable, Stable
from roster.access import Can, LeagueRequest
from roster.models import League, User

SEASONS_A_PAGE = 10


@require_safe
def all_time(request: LeagueRequest) -> HttpResponse:
    found, lasting = finishes(request.league), _lasting(request.league)
    context = {
        "stables": [(n, lasting[pk], tally) for n, pk, tally in all_time_table(found, by_stable)],
        "managers": all_time_table(found, by_manager),
        "tabs": tabs(request.league),
    }
    return render(request, "history/all_stables.html", context)


@require_safe
def stable(request: LeagueRequest, pk: int) -> HttpResponse:
    found, lasting = finishes(request.league), _lasting(request.league)
    if not (stable := lasting.get(pk)):
        raise Http404
    if stable.manager:
        may_edit = Can.TAKE_PART in request.can and stable.manager.user_id == request.user.pk
    else:
        may_edit = Can.HOST in request.can
    context = {
        **_past(request, pk, found, by_stable, lasting),
        "stable": stable,
        "may_edit": may_edit,
    }
    return render(request, "history/stable.html", context)


@require_safe
def manager(request: LeagueRequest, pk: int) -> HttpResponse:
    league = request.league
    found, picks = finishes(league), best_picks(league.pk, pk)
    stepped_down = Stable.objects.filter(season__league=league, ever_run_by=pk)
    runs = league.stables.filter(manager__user=pk).first()
    # Any other account is none of this league's business, and its name must not leak.
    if not (picks or runs or pk in map(by_manager, found) or stepped_down.exists()):
        raise Http404
    person = get_object_or_404(User, pk=pk)
    context = {
        **_past(request, pk, found, by_manager, {}),
        "person": person,
        "runs": runs,
        "picks": picks,
        "shelf": trophy_shelf(seasons_won(person.awards.filter(season__league=league))),
    }
    return render(request, "history/manager.html", context)


def _lasting(league: League) -> dict[int, LeagueStable]:
    own = Stable.objects.filter(league_stable=OuterRef("pk"), season__is_imported=False)
    stables = league.stables.annotate(is_only_imported=~Exists(own))
    return {stable.pk: stable for stable in stables.select_related("manager__user")}


def _past(
    request: LeagueRequest,
    key: int,
    found: list[Finish],
    owner: Owner,
    lasting: dict[int, LeagueStable],
) -> dict[str, object]:
    """What a stable's page and a manager's have in common. A stable's rivals are in `lasting`."""
    results = edition(request.league)
    own = [finish for finish in found if owner(finish) == key]
    return {
        "tally": Tally(own),
        "page": Paginator(own, SEASONS_A_PAGE).get_page(request.GET.get("page")),
        "signings": dealings.best_signings(own, results),
        "rivals": [(lasting.get(r.key), r) for r in rivals_of(key, found, owner, results)],
        "trades": dealings.latest_trades(own, found),
        "most_trades": dealings.LATEST_TRADES,
        "tabs": tabs(request.league),
    }
