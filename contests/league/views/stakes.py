"""What a contest means for its season."""

from django.http import HttpResponse

from roster.access import LeagueRequest


def panel(request: LeagueRequest, **_: int) -> HttpResponse:
    raise NotImplementedError
