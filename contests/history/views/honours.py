"""A season in review, and the hall of fame."""

from django.http import HttpResponse

from roster.access import LeagueRequest


def review(request: LeagueRequest, **_: int) -> HttpResponse:
    raise NotImplementedError


def hall_of_fame(request: LeagueRequest, **_: int) -> HttpResponse:
    raise NotImplementedError
