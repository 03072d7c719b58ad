"""The market's pages."""

from django.http import HttpResponse

from roster.access import LeagueRequest


def market(request: LeagueRequest, **_: int) -> HttpResponse:
    raise NotImplementedError


def offer(request: LeagueRequest, **_: int) -> HttpResponse:
    raise NotImplementedError


def answer(request: LeagueRequest, **_: int) -> HttpResponse:
    raise NotImplementedError


def claims(request: LeagueRequest, **_: int) -> HttpResponse:
    raise NotImplementedError
