from functools import partial

from django.http import HttpResponse, StreamingHttpResponse
from django.views.decorators.http import require_safe

from charts.sheets.writing import csv_download
from contests.access import open_contest
from contests.league import exports
from contests.league.calendar_feed import calendar_file
from contests.models import Contest
from roster.access import LeagueRequest
from roster.sharing import watch_url


@require_safe
def league_results(request: LeagueRequest) -> StreamingHttpResponse:
    rows = exports.league_result_rows(request.league)
    return csv_download(f"{request.slug} results", rows)


@require_safe
def contest_results(request: LeagueRequest, pk: int) -> StreamingHttpResponse:
    contest = open_contest(request, pk)
    rows = exports.result_rows(Contest.objects.filter(pk=pk))
    return csv_download(f"{contest.name} results", rows)


@require_safe
def standings(request: LeagueRequest) -> StreamingHttpResponse:
    return csv_download(f"{request.slug} standings", exports.standing_rows(request.league))


@require_safe
def calendar(request: LeagueRequest) -> HttpResponse:
    feed = calendar_file(request.league, partial(watch_url, request))
    return HttpResponse(feed, "text/calendar; charset=utf-8")
