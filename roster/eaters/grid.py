"""The grid of eaters by foods. Its hundreds of cells are joined here, as a template is too slow."""

from html import escape

from django.utils.safestring import SafeString, mark_safe

from charts.contents import LoadedFood
from roster.eaters.forecasts import Forecaster
from roster.models import Eater


def cells(
    forecaster: Forecaster, menu: list[LoadedFood], eater: Eater, *, editable: bool
) -> SafeString:
    html = []
    for food in menu:
        rated = forecaster.rated(eater, food)
        rating, worth = (rated.rating, rated.worth) if rated else ("", "")
        label = escape(f"{eater.name}, {food.name}")
        # Without `autocomplete="off"`, Back or a reload would refill a cell with unsaved typing.
        field = (
            f'<input name="{food.key}" value="{rating}" aria-label="{label}" autocomplete="off">'
        )
        shade = rated.shade if rated else 0
        shown = field if editable else f"<b>{rating}</b>"
        html.append(f'<td class="heat-{shade}">{shown}<small>{worth}</small></td>')
    return mark_safe("".join(html))


def heads(menu: list[LoadedFood], sort: str) -> list[dict[str, str]]:
    """Each column with the order that it is in, and the order that clicking it asks for."""
    orders = {sort: "ascending"} | ({sort[1:]: "descending"} if sort.startswith("-") else {})
    columns = [("name", "Eater", ""), *((d.key, d.name, d.chart.unit) for d in menu)]
    return [
        {
            "name": name,
            "unit": unit,
            "order": orders.get(key, ""),
            "next": "-" * (key == sort) + key,
        }
        for key, name, unit in columns
    ]
