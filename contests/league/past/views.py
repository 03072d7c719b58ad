"""The preview of any import, which past results have a page of their own for."""

from collections.abc import Sequence
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from charts.fields import MOST_FAULTS_SHOWN
from charts.models import Upload
from charts.names import tidy
from charts.pieces.faults import RuleError
from charts.requests import showing_rule_errors
from charts.sheets.notes import MOST_CASES_SHOWN
from charts.sheets.sheet import Sheet, encoding_guess
from contests.access import open_contest
from contests.league.past import jobs, reenacting
from contests.league.past.forms import ReadingForm, reading_in
from contests.league.past.headings import holds_results
from contests.league.past.importing import import_results, is_long
from contests.league.past.models import ImportJob
from roster.access import Can, MemberRequest, needs
from roster.eaters.views import spreadsheets

_SEASONS_SHOWN = 20


@needs(Can.EDIT)
def preview(request: MemberRequest, pk: UUID) -> HttpResponse:
    if _jobs(request).filter(pk=pk).exclude(due_at=None).exists():
        return redirect("import-progress", request.slug, pk)
    if "long" in request.POST:  # The preview knew, which spares this request reading the file.
        return _start_job(request, pk)
    return spreadsheets.preview(request, pk, other_kind=_preview_results)


def _preview_results(
    request: MemberRequest, upload: Upload, sheets: Sequence[Sheet]
) -> HttpResponse | None:
    """None if the file is of another kind."""
    query = request.GET
    if query.get("into") or not holds_results(request.league, sheets, query.get("kind", "")):
        return None
    refusal = ""
    if digest := _digest(request):
        try:
            return _apply(request, upload, sheets, digest)
        except RuleError as error:
            refusal = str(error.faults[0])
    form = ReadingForm(request.league, sheets, request.GET)
    context = {
        "upload": upload,
        "form": form,
        "is_long": is_long(sheets),
        "doubt": encoding_guess(sheets),
        "refusal": "" if form.faults else refusal,
        "faults": form.faults[:MOST_FAULTS_SHOWN],
        "fault_count": len(form.faults),
    }
    if plan := form.plan:
        context |= {
            "plan": plan,
            "seasons": plan.seasons[:_SEASONS_SHOWN],
            "more_seasons": len(plan.seasons[_SEASONS_SHOWN:]),
            "notes": list(plan.notes.sentences(MOST_CASES_SHOWN)),
            "page": Paginator(plan.contests, spreadsheets.PER_PAGE).get_page(
                request.GET.get("page")
            ),
        }
    return render(request, "past/preview.html", context)


def _apply(
    request: MemberRequest, upload: Upload, sheets: Sequence[Sheet], digest: str
) -> HttpResponse:
    """Import the file, but only if that still does just what the preview showed."""
    if is_long(sheets):
        return _start_job(request, upload.pk)
    plan = import_results(
        request.league, sheets, reading_in(request.GET), request.user, shown=digest
    )
    return _done(request, upload, plan.summary())


def _start_job(request: MemberRequest, pk: UUID) -> HttpResponse:
    with showing_rule_errors(request):
        jobs.start(request.league, pk, request.GET, _digest(request), request.user)
    return redirect("import-progress", request.slug, pk)


def _digest(request: MemberRequest) -> str:
    return tidy(request.POST.get("digest", ""))[:64]


def _done(request: MemberRequest, upload: Upload, summary: str) -> HttpResponse:
    messages.success(request, f"{upload.name} is imported. {summary}.")
    return redirect("contests", request.slug)


def _jobs(request: MemberRequest) -> QuerySet[ImportJob]:
    return ImportJob.objects.filter(upload__box=request.box)


@require_safe
@needs(Can.EDIT)
def progress(request: MemberRequest, pk: UUID) -> HttpResponse:
    if not (
        job := _jobs(request).select_related("upload").defer("upload__data").filter(pk=pk).first()
    ):
        return redirect("import-preview", request.slug, pk)
    if request.htmx and not job.due_at:
        return HttpResponseClientRefresh()
    if job.summary:
        return _done(request, job.upload, job.summary)
    return render(request, "past/progress.html", {"job": job})


@require_POST
def reenact(request: MemberRequest, pk: int) -> HttpResponse:
    real = open_contest(request, pk, Can.HOST)
    with showing_rule_errors(request):
        return redirect(reenacting.reenact(pk, request.user))
    return redirect(real)
