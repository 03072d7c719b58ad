from django.template import Library
from django.urls import reverse

from contests.models import Contest
from roster.access import LeagueRequest
from roster.sharing import absolute, watch_url

register = Library()


@register.simple_tag
def poster_url(request: LeagueRequest, contest: Contest | None = None) -> str:
    """The address of this page's picture. A chat fetches it with no cookie, so it has the token."""
    if not (league := getattr(request, "league", None)):
        return absolute(request, reverse("site-preview"))
    if contest:
        return watch_url(request, reverse("contest-preview", args=[contest.pk]))
    return watch_url(request, reverse("league-preview", args=[league.slug]))
