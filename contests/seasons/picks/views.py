"""The panel on a contest's page, and a season's table of picks."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from charts.fields import ids
from charts.pieces.faults import RuleError
from contests.access import open_contest
from contests.models import Stage
from contests.seasons.models import Fixture
from contests.seasons.picks import backing
from contests.seasons.picks.models import Pick
from contests.seasons.picks.offers import offers
from contests.seasons.picks.prices import MOST_POINTS
from contests.seasons.picks.table import picks_table, who_backed_whom
from contests.seasons.views.season import open_season
from roster.access import Can, LeagueRequest, MemberRequest
from roster.models import User

_CONTESTS_A_PAGE = 6


def panel_context(request: LeagueRequest, fixture: Fixture) -> dict[str, object]:
    contest, user = fixture.contest, request.user
    panel: dict[str, object] = {"fixture": fixture}
    is_revealed = contest.draw_count or contest.started_at or contest.is_typed
    backed = who_backed_whom([fixture])[fixture.pk] if is_revealed else []
    if contest.is_typed:
        panel["late"] = Pick.even_if_late.filter(fixture=fixture, is_late=True).count()
    is_open = contest.stage == Stage.LOCKED and not contest.is_on_paper
    if is_open and Can.TAKE_PART in request.can and isinstance(user, User):
        field = offers(fixture, user)
        panel |= {"offers": field, "mine": next((each for each in field if each.is_mine), None)}
    # Only members follow it live: a whole crowd would ask at the very same moment.
    settled = contest.stage == Stage.VOID or (is_revealed and not backed)
    return {
        "picks": panel | {"backed": backed, "follows": Can.TAKE_PART in request.can and not settled}
    }


def _open_fixture(request: LeagueRequest, pk: int, to: Can = Can.WATCH) -> Fixture:
    contest = open_contest(request, pk, to)
    return get_object_or_404(Fixture.objects.select_related("contest"), pk=contest.pk)


def _answer(request: LeagueRequest, fixture: Fixture, note: str = "") -> HttpResponse:
    if not request.htmx:
        if note:
            messages.error(request, note)
        return redirect(fixture.contest.get_absolute_url() + ("" if note else "#picks"))
    response = render(request, "picks/panel.html", panel_context(request, fixture))
    return trigger_client_event(response, "note", {"text": note}) if note else response


@require_safe
def panel(request: LeagueRequest, pk: int) -> HttpResponse:
    return _answer(request, _open_fixture(request, pk))


@require_POST
def pick(request: MemberRequest, pk: int) -> HttpResponse:
    fixture = _open_fixture(request, pk, Can.TAKE_PART)
    try:
        if "withdraw" in request.POST:
            backing.withdraw(fixture, request.user)
        elif seats := ids(request.POST.getlist("seat")):
            backing.back(fixture, request.user, seats[0])
        else:
            raise BadRequest
    except RuleError as error:
        fixture.contest.refresh_from_db()
        return _answer(request, fixture, str(error))
    return _answer(request, fixture)


@require_safe
def table(request: LeagueRequest, pk: int) -> HttpResponse:
    season = open_season(request, pk)
    fixtures = season.fixtures.in_order()
    played = fixtures.filter(pk__in=Pick.objects.revealed().values("fixture")).reverse()
    page = Paginator(played, _CONTESTS_A_PAGE).get_page(request.GET.get("page"))
    backed = who_backed_whom(list(page))
    mine = Pick.objects.standing().filter(fixture__season=season, user=request.user.pk)
    context = {
        "season": season,
        "rows": picks_table(season),
        "open": fixtures.filter(contest__stage=Stage.LOCKED, contest__on_paper_at=None),
        "used": mine.order_by("pk").values_list("entry__name", flat=True),
        "page": page,
        "played": [(fixture.contest, backed[fixture.pk]) for fixture in page],
        "most": MOST_POINTS,
    }
    return render(request, "picks/table.html", context)
