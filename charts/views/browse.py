"""Reading the charts."""

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html_join
from django.views.decorators.http import require_safe

from charts.contents import LoadedFood, contents
from charts.heat import heat_map
from charts.models import Chart
from charts.pieces.event_charts import title
from charts.pieces.grade import GRADES
from charts.requests import BoxRequest


def get_food(request: BoxRequest, pk: int) -> LoadedFood:
    if food := contents(request.box).foods.get(pk):
        return food
    raise Http404


@require_safe
def foods(request: BoxRequest) -> HttpResponse:
    return render(request, "charts/foods.html", {"foods": contents(request.box).foods.values()})


@require_safe
def food(request: BoxRequest, pk: int) -> HttpResponse:
    food = get_food(request, pk)
    rows = [
        format_html_join("", '<td class="heat-{}">{}</td>', ((c.shade, c.text) for c in row))
        for row in heat_map(food.chart)
    ]
    return render(request, "charts/food.html", {"food": food, "rows": rows, "grades": GRADES})


@require_safe
def events(request: BoxRequest) -> HttpResponse:
    box = contents(request.box)
    charts = [
        {"id": box.chart_ids[Chart.Kind.EVENT, name], "title": title(name), "bands": chart.bands}
        for name, chart in box.events.charts.items()
    ]
    return render(request, "charts/events.html", {"charts": charts})


@require_safe
def pushes(request: BoxRequest) -> HttpResponse:
    box = contents(request.box)
    charts = [
        {
            "id": box.chart_ids[Chart.Kind.PUSH, name],
            "title": name,
            "bands": chart.bands,
            "foods": [food.name for food in box.foods.values() if food.push_name == name],
        }
        for name, chart in box.pushes.items()
    ]
    return render(request, "charts/pushes.html", {"charts": charts})


@require_safe
def deck(request: BoxRequest) -> HttpResponse:
    faces = [card and card.to_json() for card in contents(request.box).deck.cards]
    return render(request, "charts/deck.html", {"faces": faces})
