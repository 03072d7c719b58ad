"""Spreadsheets in and out."""

from django.contrib import messages
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from charts.fields import MOST_FAULTS_SHOWN
from charts.names import tidy
from charts.pieces.faults import RuleError
from charts.sheets.reading import read_sheets
from charts.sheets.writing import attachment, csv_download
from charts.uploads import keep_file
from roster.access import Can, LeagueRequest, MemberRequest, needs, require
from roster.transfer import archive
from roster.transfer.importing import run_import
from roster.transfer.roster_sheet import roster_rows

MOST_CHANGES_SHOWN = 100


def spreadsheets(request: LeagueRequest) -> HttpResponse:
    into, refusal = tidy(request.GET.get("into", ""))[:40], ""
    if request.method == "POST":
        require(request, Can.EDIT)
        try:
            if "file" not in request.FILES:
                raise RuleError("Choose a file first.")
            upload = keep_file(request.box, request.FILES.getlist("file")[0])
            query = {"into": into} if into else None
            return redirect(reverse("import-preview", args=[request.slug, upload.pk], query=query))
        except RuleError as error:
            refusal = str(error)
    return render(request, "roster/spreadsheets.html", {"into": into, "refusal": refusal})


@needs(Can.EDIT)
def preview(request: MemberRequest, pk: str) -> HttpResponse:
    """A POST applies the import, but only if it still does just what the preview showed."""
    if not (upload := request.box.uploads.filter(pk=pk).first()):
        messages.info(request, "That file is no longer waiting. Choose it again.")
        return redirect("import", request.slug)
    into, seen = tidy(request.GET.get("into", ""))[:40], request.POST.get("digest")
    context: dict[str, object] = {"upload": upload, "into": into}
    try:
        outcome = run_import(
            request.league,
            read_sheets(upload.name, bytes(upload.data)),
            request.user,
            into=into,
            approve=lambda outcome: seen is not None and seen == outcome.digest,
        )
    except RuleError as error:
        context |= {"faults": error.faults[:MOST_FAULTS_SHOWN], "fault_count": len(error.faults)}
    else:
        if seen and (outcome.applied or not outcome.changes):
            done = f"{outcome.summary()}." if outcome.changes else "Everything in it is in place."
            messages.success(request, f"{upload.name} is imported. {done}")
            return redirect("history", request.slug)
        context |= {"outcome": outcome, "changes": outcome.changes[:MOST_CHANGES_SHOWN]}
    return render(request, "roster/import_preview.html", context)


@require_safe
def roster_csv(request: LeagueRequest) -> StreamingHttpResponse:
    return csv_download(f"{request.slug} roster", roster_rows(request.league))


@require_safe
def box_zip(request: LeagueRequest) -> HttpResponse:
    headers = attachment(f"{request.slug} box", "zip")
    return HttpResponse(archive.pack(request.league), "application/zip", headers=headers)
