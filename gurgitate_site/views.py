from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from gurgitate_site.postgres.problems import find_problem


@require_safe
def healthz(_request: HttpRequest) -> HttpResponse:
    if problem := find_problem():
        return HttpResponse(f"{problem}\n", "text/plain; charset=utf-8", status=503)
    return HttpResponse("ok\n", "text/plain")


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "rules.html")
