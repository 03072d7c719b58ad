"""The stables' table, and one stable's planner."""

from http import HTTPStatus

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from charts.fields import add_faults, ids
from charts.pieces.faults import RuleError
from charts.queries import one_or_404
from charts.requests import showing_rule_errors
from charts.sheets.writing import csv_download
from contests.seasons.models import Season
from contests.seasons.points_race import points_race
from contests.seasons.stables import entries, managers
from contests.seasons.stables.condition import latest_news
from contests.seasons.stables.forms import StableForm
from contests.seasons.stables.managers import stable_of
from contests.seasons.stables.models import ConditionNews, Draft, Stable
from contests.seasons.stables.models.stable import shown_in
from contests.seasons.stables.planner import Planner
from contests.seasons.stables.table import stable_rows, stable_standings
from contests.seasons.stables.views.draft import open_season_with_stables
from contests.templatetags.open_pages import fingerprint
from roster.access import Can, LeagueRequest, MemberRequest, needs


@require_safe
def stables(request: LeagueRequest, pk: int) -> HttpResponse:
    season = open_season_with_stables(request, pk)
    if season.draft.phase != Draft.Phase.DONE:
        messages.info(request, "The stables have a table once the draft is done.")
        return redirect("draft", request.slug, pk)
    table = stable_standings(season)
    context = {
        "season": season,
        "table": table,
        "mine": stable_of(request, shown_in(season)),
        "race": points_race(table, table.rounds, shorten=list) if table.rounds else "",
        "news": _news(season) if season.under_way else (),
    }
    return render(request, "stables/stables.html", context)


def _news(season: Season) -> list[ConditionNews]:
    """The stables' eaters who are not as their cards say, from the best condition down."""
    held = latest_news(season).filter(eater__holdings__season=season).select_related("eater")
    return sorted((each for each in held if each.grades), key=lambda each: -each.grades)


def stable(request: MemberRequest, pk: int, stable_id: int) -> HttpResponse:
    season = open_season_with_stables(request, pk)
    stable = one_or_404([each for each in shown_in(season) if each.pk == stable_id])
    is_mine = Can.TAKE_PART in request.can and stable_of(request, [stable]) is not None
    saved, planner = entries.entered(stable) if is_mine else None, Planner(stable)
    chosen = saved
    if request.method == "POST":
        if saved is None:
            why = "Only this stable’s manager can enter its eaters."
            raise PermissionDenied("" if request.league.archived else why)
        # Only what was changed on this page, so that an old tab undoes nothing done in another.
        shown, untouched = _choices(request, "contest-"), _choices(request, "saved-")
        choices = dict(shown.items() - untouched.items())
        chosen = {fixture: eater for fixture, eater in (saved | choices).items() if eater}
        if "suggest" in request.POST:
            chosen = planner.suggestion(chosen)
        else:
            level, text = _save(request, stable, choices)
            if request.htmx:
                return _answer_to_autosave(request, stable, shown, level, text)
            messages.add_message(request, level, text)
            if level != messages.ERROR:
                return redirect(stable)
    rows = planner.rows(chosen, saved)
    key = fingerprint(repr([is_mine, planner.gist(rows)]))
    if request.htmx and "showing" in request.GET:
        response = HttpResponse(status=HTTPStatus.NO_CONTENT)
        is_current = request.GET["showing"] == key
        return response if is_current else trigger_client_event(response, "outdated")
    context = {
        "season": season,
        "stable": stable,
        "is_mine": is_mine,
        "members": planner.members,
        "rows": rows,
        "key": key,
        "lapsed": entries.lapsed(stable).items() if is_mine else (),
    }
    return render(request, "stables/stable.html", context)


def _save(
    request: MemberRequest, stable: Stable, choices: dict[int, int | None]
) -> tuple[int, str]:
    """The level and the words of the message that says how it went."""
    try:
        late = entries.enter(stable.season, stable.pk, request.user, choices)
    except RuleError as error:
        return messages.ERROR, f"Nothing was saved. {error}"
    if late:
        return messages.WARNING, " ".join([*late, "Any other entries are saved."])
    return messages.SUCCESS, "Your entries are saved."


def _answer_to_autosave(
    request: MemberRequest, stable: Stable, shown: dict[int, int | None], level: int, text: str
) -> HttpResponse:
    """A page that no longer shows what is stored is told to load afresh, and says it there."""
    stored, is_saved = entries.entered(stable), level != messages.ERROR
    lapsed = entries.why_lapsed([stable.pk])[stable.pk]
    differs = any(stored.get(pk) != eater or lapsed.get(pk) for pk, eater in shown.items())
    if is_stale := level == messages.WARNING or (is_saved and differs):
        messages.add_message(request, level, text)
    answer = {"text": text, "is_saved": is_saved, "is_stale": is_stale}
    return render(request, "stables/stable.html#saving", answer)


def _choices(request: LeagueRequest, prefix: str) -> dict[int, int | None]:
    return {
        fixture: next(iter(ids(values)), None)
        for name, values in request.POST.lists()
        if name.startswith(prefix)
        for fixture in ids([name.removeprefix(prefix)])
    }


@require_POST
@needs(Can.TAKE_PART)
def change_manager(request: MemberRequest, pk: int, stable_id: int) -> HttpResponse:
    season = open_season_with_stables(request, pk)
    with showing_rule_errors(request):
        if request.POST.get("do") == "take over":
            managers.take_over(season, stable_id, request.user)
        else:
            managers.step_down(season, stable_id, request.user)
    if stable := season.stables.filter(pk=stable_id).first():
        return redirect(stable)
    return redirect("stables", request.slug, pk)


@needs(Can.TAKE_PART)
def edit(request: MemberRequest, pk: int) -> HttpResponse:
    """A stable's lasting name and colour."""
    is_host, league = Can.HOST in request.can, request.league
    lasting = get_object_or_404(league.stables, pk=pk)
    if not managers.changeable_by(league, request.user, is_host=is_host).contains(lasting):
        raise PermissionDenied("Only its manager can change a stable.")
    form = StableForm(
        request.POST or None, initial={"name": lasting.name, "colour": lasting.colour}
    )
    if form.is_valid():
        try:
            managers.change_stable(league, pk, request.user, is_host=is_host, **form.cleaned_data)
        except RuleError as error:
            add_faults(form, error)
        else:
            messages.success(request, "The stable is saved.")
            return redirect(lasting)
    return render(request, "stables/edit.html", {"form": form, "lasting": lasting})


@require_safe
def download(request: LeagueRequest) -> StreamingHttpResponse:
    return csv_download(f"{request.slug} stables", stable_rows(request.league))
