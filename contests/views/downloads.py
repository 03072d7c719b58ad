from django.http import JsonResponse, StreamingHttpResponse
from django.views.decorators.http import require_safe

from charts.sheets.writing import attachment, csv_download
from contests import exports
from contests.access import open_contest_with_sheet, open_locked_contest
from roster.access import LeagueRequest


@require_safe
def sheet(request: LeagueRequest, pk: int) -> StreamingHttpResponse:
    contest = open_contest_with_sheet(request, pk)
    return csv_download(f"{contest.name} sheet", exports.sheet_rows(contest))


@require_safe
def draws(request: LeagueRequest, pk: int) -> StreamingHttpResponse:
    contest = open_locked_contest(request, pk)
    return csv_download(f"{contest.name} draws", exports.draw_rows(contest))


@require_safe
def record(request: LeagueRequest, pk: int) -> JsonResponse:
    contest = open_locked_contest(request, pk)
    return JsonResponse(
        exports.record(contest),
        json_dumps_params={"ensure_ascii": False},
        headers=attachment(f"{contest.name} record", "json"),
    )
