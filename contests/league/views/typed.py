"""Typing a result in: the form, the check, and the save."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from charts.fields import add_faults
from charts.pieces.faults import RuleError
from contests.access import open_contest
from contests.models import Contest
from contests.seasons import typed_results
from contests.seasons.forms.typed_result import ResultForm
from contests.seasons.models import fixture_of
from contests.typed.changes import NO_CHANGE
from roster.access import Can, MemberRequest, needs
from roster.writes import league_write

_OVERTAKEN = (
    "Someone saved this contest’s result after you opened the page. Lines that you did not "
    "change now have their figures, and the rest would correct theirs."
)


@needs(Can.HOST)
def new_result(request: MemberRequest) -> HttpResponse:
    return _type_in(request, None)


def result(request: MemberRequest, pk: int) -> HttpResponse:
    """A contest's first result, or once it has one, a correction."""
    contest = open_contest(request, pk, Can.HOST)
    if request.method != "POST":
        if why := typed_results.why_not_typed(contest):
            messages.info(request, why)
            return redirect(contest)
        if typed_results.waits_for_its_field(fixture := fixture_of(contest)):
            context = {"contest": contest, "fixture": fixture}
            return render(request, "typed/field_first.html", context)
    return _type_in(request, contest)


@require_POST
def on_paper(request: MemberRequest, pk: int) -> HttpResponse:
    contest = open_contest(request, pk, Can.HOST)
    try:
        act = typed_results.leave_paper if "undo" in request.POST else typed_results.play_on_paper
        act(pk, request.user)
    except RuleError as error:
        messages.error(request, str(error))
    return redirect(contest)


def _form(request: MemberRequest, contest: Contest | None) -> ResultForm:
    sent, league = request.POST if request.method == "POST" else None, request.league
    if not contest:
        draft = Contest(league=league, date=league.today(), made_by=request.user)
        return ResultForm(draft, None, sent)
    return ResultForm(contest, fixture_of(contest), sent)


def _type_in(request: MemberRequest, contest: Contest | None) -> HttpResponse:
    def afresh() -> ResultForm:
        return _form(request, contest and open_contest(request, contest.pk, Can.HOST))

    if request.POST.get("do") != "save":
        return _show(request, _form(request, contest))
    try:
        with league_write(request.league):  # So that what is saved is what has just been read.
            form = afresh()
            if form.is_valid() and form.digest == request.POST.get("checked"):
                return redirect(_save(request, form))
    except RuleError as error:
        form = afresh()
        add_faults(form, error)
    if not form.errors and not form.was_overtaken:
        form.notes.append("This has changed since you checked it, so it is not saved yet.")
    return _show(request, form)


def _save(request: MemberRequest, form: ResultForm) -> Contest:
    contest, new, by = form.contest, form.submission, request.user
    if contest.is_typed:
        reason = form.cleaned_data["reason"]
        return typed_results.correct_result(contest.pk, new, reason=reason, by=by)
    return typed_results.save_result(contest, new, by)


def _show(request: MemberRequest, form: ResultForm) -> HttpResponse:
    is_checked = request.POST.get("do") not in {"paste", "change"} and form.is_valid()
    if form.was_overtaken:
        if form.is_saved_already:
            messages.info(request, "That result is already saved.")
            return redirect(form.contest)
        form.notes.append(_OVERTAKEN)
    # An eat-off is ticked on the check, so a tie at the top gets there with nothing changed.
    if is_checked and form.contest.is_typed and not form.changes and not form.level():
        form.add_error(None, NO_CHANGE)
        is_checked = False
    context = {"form": form, "contest": form.contest, "fixture": form.fixture}
    return render(request, f"typed/{'check' if is_checked else 'form'}.html", context)
