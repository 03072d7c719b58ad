"""The off-season's pages."""

from django.http import HttpResponse

from roster.access import LeagueRequest


def report(request: LeagueRequest, **_: int) -> HttpResponse:
    raise NotImplementedError


def who_ages(request: LeagueRequest, **_: int) -> HttpResponse:
    raise NotImplementedError
