from django.http import StreamingHttpResponse
from django.views.decorators.http import require_safe

from charts.contents import contents
from charts.requests import BoxRequest
from charts.sheets import exports
from charts.sheets.writing import csv_download
from charts.views.browse import get_food


@require_safe
def charts_csv(request: BoxRequest, name: str) -> StreamingHttpResponse:
    return csv_download(f"{request.slug} {name}", exports.FILES[name](contents(request.box)))


@require_safe
def food_csv(request: BoxRequest, pk: int) -> StreamingHttpResponse:
    food = get_food(request, pk)
    return csv_download(food.name, exports.food_rows([food]))
