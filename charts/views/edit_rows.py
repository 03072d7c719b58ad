"""Adding, editing and deleting event and push charts."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from charts.contents import contents
from charts.differences import subject
from charts.editor import delete_error, editing
from charts.forms.chart import ChartForm
from charts.models import Chart
from charts.pieces.faults import RuleError
from charts.requests import EDIT, BoxRequest, require

_PAGES: dict[str, str] = {Chart.Kind.EVENT: "events", Chart.Kind.PUSH: "pushes"}
_FIRST_ROW = {"from": 1, "to": 100, "effect": "none", "result": "none"}


def new_chart(request: BoxRequest, kind: Chart.Kind) -> HttpResponse:
    require(request, EDIT)
    return _edit(request, Chart(kind=kind, rows=[_FIRST_ROW]))


def edit_chart(request: BoxRequest, pk: int) -> HttpResponse:
    require(request, EDIT)
    return _edit(request, get_object_or_404(request.box.charts, pk=pk, kind__in=_PAGES))


def _edit(request: BoxRequest, chart: Chart) -> HttpResponse:
    form = ChartForm(request.POST or None, request.box, chart)
    back = reverse(_PAGES[chart.kind], args=[request.slug])
    if saved := form.submit(request):
        messages.success(request, f"Saved {subject(saved)}.")
        return redirect(back)
    context = {
        "form": form,
        "chart": chart,
        "heading": subject(chart) if chart.pk else f"a new {chart.kind} chart",
        "delete_error": chart.pk and delete_error(chart),
        "back": back,
        "event_charts": contents(request.box).events.charts.keys(),
    }
    return render(request, f"charts/edit_{chart.kind}_chart.html", context)


@require_POST
def delete_chart(request: BoxRequest, pk: int) -> HttpResponse:
    require(request, EDIT)
    try:
        with editing(request.box, request.user.pk) as editor:
            if chart := editor.box.charts.filter(pk=pk, kind__in=_PAGES).first():
                editor.delete_chart(chart)
                messages.success(request, f"Deleted {subject(chart)}.")
    except RuleError as error:
        messages.error(request, str(error))
        return redirect("edit-chart", request.slug, pk)
    # After a double click the chart is gone, and only the form still knows its kind.
    return redirect(_PAGES.get(request.POST.get("kind", ""), "events"), request.slug)
