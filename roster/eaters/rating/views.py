from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from charts.pieces.faults import RuleError
from charts.sheets.notes import MOST_CASES_SHOWN
from roster.access import Can, MemberRequest, needs
from roster.eaters.rating.forms import PreviewForm, ResultsForm
from roster.eaters.rating.plan import Plan
from roster.eaters.rating.saving import receipt

PER_PAGE = 200


@needs(Can.EDIT)
def rate(request: MemberRequest, pk: UUID | None = None) -> HttpResponse:
    form = ResultsForm(request.box, request.POST or None, request.FILES or None)
    if upload := form.save():
        query = {"food": form.cleaned_data["food"]}
        return redirect(reverse("rate-preview", args=[request.slug, upload.pk], query=query))
    if pk and (earlier := request.box.uploads.filter(pk=pk).first()):
        form.refill(earlier, request.GET.get("food", ""))
    return render(request, "roster/eaters/rate.html", {"form": form})


@needs(Can.EDIT)
def preview(request: MemberRequest, pk: UUID) -> HttpResponse:
    try:
        if not (upload := request.box.uploads.filter(pk=pk).first()):
            raise RuleError("Those results are no longer kept. Upload or paste them again.")
        form = PreviewForm(request.GET, request.league, upload)
    except RuleError as error:
        messages.error(request, str(error))
        return redirect("rate", request.slug)
    if request.method == "POST" and _apply(request, form):
        return redirect(
            reverse("eaters", args=[request.slug], query={"food": form.chosen_food.key})
        )
    context = {"form": form, "upload": upload}
    plan = form.plan(request.box)
    return render(request, "roster/eaters/rate_preview.html", context | _shown(request, plan))


def _apply(request: MemberRequest, form: PreviewForm) -> bool:
    try:
        plan = form.apply(request.POST.get("shown", ""), request.user)
    except RuleError as error:
        messages.error(request, f"Nothing was saved. {error} Check this preview and apply again.")
        return False
    if plan:
        messages.success(request, f"The ratings for {form.chosen_food.name} are saved.")
    return plan is not None


def _shown(request: MemberRequest, plan: Plan | None) -> dict[str, object]:
    if plan is None:
        return {}
    return {
        "plan": plan,
        "receipt": receipt(plan),
        "notes": list(plan.notes.sentences(MOST_CASES_SHOWN)),
        "page": Paginator(plan.proposals, PER_PAGE).get_page(request.GET.get("page")),
    }
