"""Addresses in the API's answers. Each carries the watch token, so a script can follow them."""

from collections.abc import Callable
from http import HTTPStatus
from typing import TypeVar

from django.core.paginator import Paginator
from django.db.models import Model, QuerySet
from django.urls import reverse

from contests.league.api import shapes
from contests.league.api.answers import ApiError
from roster.access import LeagueRequest
from roster.sharing import watch_url

M = TypeVar("M", bound=Model)
T = TypeVar("T")


def link(request: LeagueRequest, name: str, *ids: object, **query: int) -> str:
    return watch_url(request, reverse(name, args=ids, query=query))


def season_link(request: LeagueRequest, pk: int, name: str) -> shapes.SeasonLink:
    return shapes.SeasonLink(pk, name, link(request, "api-season", request.slug, pk))


def page_of(
    request: LeagueRequest, rows: QuerySet[M], asked: shapes.Paging, show: Callable[[M], T]
) -> shapes.Page[T]:
    pages = Paginator(rows, asked.per_page)
    if asked.page > pages.num_pages:
        raise ApiError(HTTPStatus.NOT_FOUND, f"The last page is {pages.num_pages}.")

    def address(number: int) -> str | None:
        query = request.GET.copy()
        query.pop("watch", None)
        query["page"] = str(number)
        exists = number in pages.page_range
        return watch_url(request, f"{request.path}?{query.urlencode()}") if exists else None

    items = [show(row) for row in pages.page(asked.page)]
    return shapes.Page(pages.count, address(asked.page + 1), address(asked.page - 1), items)
