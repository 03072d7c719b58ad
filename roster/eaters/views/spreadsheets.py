"""Spreadsheets in and out."""

from collections.abc import Callable
from typing import TypeAlias
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from charts.fields import MOST_FAULTS_SHOWN
from charts.models import Upload
from charts.names import tidy
from charts.pieces.faults import RuleError
from charts.sheets.encodings import offered
from charts.sheets.notes import MOST_CASES_SHOWN
from charts.sheets.reading import read_sheets
from charts.sheets.sheet import Sheet, encoding_guess
from charts.sheets.writing import attachment, csv_download
from charts.uploads import keep_file
from roster.access import Can, LeagueRequest, MemberRequest, require
from roster.eaters.imports import archive
from roster.eaters.imports.importing import Outcome, run_import
from roster.eaters.imports.roster_sheet import roster_rows

PER_PAGE = 100

OtherKind: TypeAlias = Callable[[MemberRequest, Upload, list[Sheet]], HttpResponse | None]
"""A floor above answers for a kind of file that only it knows, and gives None for any other."""


def _target(request: LeagueRequest) -> dict[str, str]:
    """The one food or chart whose Import link led here, if any."""
    target = {key: tidy(request.GET.get(key, ""))[:40] for key in ("into", "kind")}
    return {key: value for key, value in target.items() if value}


def spreadsheets(request: LeagueRequest) -> HttpResponse:
    target, refusal = _target(request), ""
    if request.method == "POST":
        require(request, Can.EDIT)
        try:
            if "file" not in request.FILES:
                raise RuleError("Choose a file first.")
            upload = keep_file(request.box, request.FILES.getlist("file")[0])
            return redirect(reverse("import-preview", args=[request.slug, upload.pk], query=target))
        except RuleError as error:
            refusal = str(error)
    return render(
        request, "roster/eaters/spreadsheets.html", {"target": target, "refusal": refusal}
    )


def preview(request: MemberRequest, pk: UUID, other_kind: OtherKind) -> HttpResponse:
    """For someone who can edit. A POST applies the import, if it still does what was shown."""
    if not (upload := request.box.uploads.filter(pk=pk).first()):
        messages.info(request, "That file is no longer waiting. Choose it again.")
        return redirect("import", request.slug)
    target, seen = _target(request), request.POST.get("digest")
    context: dict[str, object] = {"upload": upload, "target": target}
    try:
        sheets = read_sheets(upload.name, bytes(upload.data), offered(request.GET.get("encoding")))
        if response := other_kind(request, upload, sheets):
            return response
        context["doubt"] = encoding_guess(sheets)
        outcome = run_import(
            request.league,
            sheets,
            request.user,
            **target,
            approve=lambda outcome: seen is not None and seen == outcome.digest,
        )
    except RuleError as error:
        context |= {"faults": error.faults[:MOST_FAULTS_SHOWN], "fault_count": len(error.faults)}
    else:
        if seen and (outcome.applied or not outcome.changes):
            done = f"{outcome.summary()}." if outcome.changes else "Nothing was left to change."
            messages.success(request, f"{upload.name} is imported. {done}")
            return redirect("history", request.slug)
        context |= _shown(request, outcome)
    return render(request, "roster/eaters/import_preview.html", context)


def _shown(request: MemberRequest, outcome: Outcome) -> dict[str, object]:
    return {
        "outcome": outcome,
        "notes": list(outcome.notes.sentences(MOST_CASES_SHOWN)),
        "page": Paginator(outcome.listed(), PER_PAGE).get_page(request.GET.get("page")),
    }


@require_safe
def roster_csv(request: LeagueRequest) -> StreamingHttpResponse:
    return csv_download(f"{request.slug} roster", roster_rows(request.league))


@require_safe
def box_zip(request: LeagueRequest) -> HttpResponse:
    headers = attachment(f"{request.slug} box", "zip")
    return HttpResponse(archive.pack(request.league), "application/zip", headers=headers)
