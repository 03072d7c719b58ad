"""The stables' and managers' pages."""

from django.http import HttpResponse

from roster.access import LeagueRequest


def all_time(request: LeagueRequest, **_: int) -> HttpResponse:
    raise NotImplementedError


def stable(request: LeagueRequest, **_: int) -> HttpResponse:
    raise NotImplementedError


def manager(request: LeagueRequest, **_: int) -> HttpResponse:
    raise NotImplementedError
