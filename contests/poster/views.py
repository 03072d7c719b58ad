"""Pictures for links to a contest, to a league and to the site."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import conditional_page, require_safe

from charts.pictures import picture_for
from charts.starter.tables import read_table
from contests.access import open_contest
from contests.poster.drawing import Diner, Poster, contest_poster, draw
from roster.access import LeagueRequest

_ON_SHOW = 8


def _png(image: bytes) -> HttpResponse:
    return HttpResponse(image, "image/png")


def _for_no_contest(title: str) -> bytes:
    lines = ("The card game of competitive eating", "Every card and every bite, live")
    founders = read_table("faces")[:_ON_SHOW]
    field = tuple(Diner(row["name"], colour=seat) for seat, row in enumerate(founders))
    return draw(Poster(title, lines, picture_for("Hot Dogs"), field))


@require_safe
@conditional_page
def of_contest(request: LeagueRequest, pk: int) -> HttpResponse:
    return _png(contest_poster(open_contest(request, pk)))


@require_safe
@conditional_page
def of_league(request: LeagueRequest) -> HttpResponse:
    """The contest that is on, or else the next, or else the last."""
    contests = request.league.contests.all()
    contest = (
        contests.in_play().first() or contests.upcoming().first() or contests.finished().last()
    )
    return _png(contest_poster(contest) if contest else _for_no_contest(request.league.name))


@require_safe
@conditional_page
def of_site(_request: HttpRequest) -> HttpResponse:
    return _png(_for_no_contest("Pull up a chair"))
