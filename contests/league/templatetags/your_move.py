from django.db.models import QuerySet
from django.template import Library, RequestContext
from django.urls import reverse

from charts.queries import compiled
from contests.league.your_move import your_move
from contests.seasons.stables.models import Draft, Stable
from roster.access import Can
from roster.models import League

register = Library()
_UNFOLDED = 5


@register.inclusion_tag("league/your_move.html", takes_context=True, name="your_move")
def show_your_move(context: RequestContext) -> dict[str, object]:
    """A league's home adds its own `suggestions`."""
    reminders = your_move(context.request, context.get("suggestions") or ())
    return {
        "first": reminders[:_UNFOLDED],
        "rest": reminders[_UNFOLDED:],
        "here": context.get("league"),
    }


@register.simple_tag(takes_context=True)
def my_stable_url(context: RequestContext) -> str:
    """The visitor's stable in the season under way, or else in their last.

    Until the draft is done it is the draft room. A view that has `own_stable` spares the query.
    """
    if not context["can"].get(Can.BELONG):
        return ""
    league = context["league"]
    if own := context.get("own_stable"):
        return _address(league, own.season_id, own.pk, own.season.draft.phase)
    found = _latest_stable(league.pk, context.request.user.pk)
    return _address(league, *found[0]) if found else ""


@compiled
def _latest_stable(league: int, user: int | None) -> QuerySet[Stable, tuple[int, int, str | None]]:
    run = Stable.objects.filter(manager__league=league, manager__user=user)
    latest = run.order_by("-season__closed_at", "season")
    return latest.values_list("season", "pk", "season__draft__phase")[:1]


def _address(league: League, season: int, stable: int, phase: str | None) -> str:
    if phase != Draft.Phase.DONE:
        return reverse("draft", args=[league.slug, season])
    return reverse("stable", args=[league.slug, season, stable])
