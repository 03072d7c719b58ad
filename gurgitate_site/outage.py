"""Answers 503 at once while the database is unreachable, and to writes while its disk is full."""

import sys
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

import psycopg
from django.core.signals import got_request_exception
from django.db import connection
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from gurgitate_site.logs import logger
from gurgitate_site.postgres.problems import DatabaseProblem, problem_behind

_MET_OUTAGE = "gurgitate.outage"


class OutageMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self._was_unreachable = False

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if self._was_unreachable:
            if problem := _try_to_connect():
                return unavailable(problem)
            self._was_unreachable = False
            logger.info("The database answers again.")
        response = self.get_response(request)
        if problem := request.META.get(_MET_OUTAGE):
            # A full disk stops Postgres itself only once its log of changes has no room.
            self._was_unreachable = problem is DatabaseProblem.UNREACHABLE or bool(
                _try_to_connect()
            )
            return unavailable(problem)
        return response


@receiver(got_request_exception)
def note_outage(request: HttpRequest | None, **_: Any) -> None:
    """Django turns an exception into a 500 at once, so no middleware can catch them all."""
    if request and (problem := problem_behind(sys.exception())):
        request.META[_MET_OUTAGE] = problem


def _try_to_connect() -> DatabaseProblem | None:
    """Asked directly, because the pool would keep each visitor waiting for its whole timeout."""
    try:
        psycopg.connect(**connection.get_connection_params()).close()
    except psycopg.OperationalError as error:
        return problem_behind(error) or DatabaseProblem.UNREACHABLE
    return None


def unavailable(reason: str) -> HttpResponse:
    page = render_to_string("503.html", {"reason": reason})
    headers = {"Retry-After": "5", "Cache-Control": "no-store"}
    return HttpResponse(page, status=HTTPStatus.SERVICE_UNAVAILABLE, headers=headers)
