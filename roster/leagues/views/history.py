from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from charts.fields import ids
from charts.models import Change
from roster.access import Can, MemberRequest, needs

PER_PAGE = 30


@require_safe
@needs(Can.BELONG)
def history(request: MemberRequest) -> HttpResponse:
    changes = request.box.changes.select_related("by").order_by("-pk")
    if kind := request.GET.get("kind"):
        changes = changes.filter(kind=kind)
    for pk in ids(request.GET.getlist("eater")):
        changes = changes.filter(kind=Change.Kind.EATER, subject_id=pk)
    for pk in ids(request.GET.getlist("before")):
        changes = changes.filter(pk__lt=pk)
    shown = list(changes[: PER_PAGE + 1])
    older = shown[PER_PAGE - 1].pk if shown[PER_PAGE:] else None
    context = {"changes": shown[:PER_PAGE], "older": older, "kinds": Change.Kind.choices}
    return render(request, "roster/leagues/history.html", context)
