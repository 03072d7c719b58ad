import hashlib
from itertools import count

from django.db import connection
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import include, path
from django.views.decorators.csrf import csrf_exempt

from charts.sheets.writing import csv_download


def big_pieces():
    """12 MB, which is more than the kernel buffers."""
    return (b"%07d," % number * 5000 for number in range(300))


def big(request):
    def pieces():
        with connection.cursor() as cursor:
            yield b"first,"
            cursor.execute("SELECT pg_advisory_xact_lock_shared(1)")
            yield from big_pieces()

    return StreamingHttpResponse(pieces())


visits = []


@csrf_exempt
def held(request, place, name):
    """Notes the visit, and answers once the test lets go of its lock."""
    visits.append(name)
    with connection.cursor() as cursor:
        if "hold" in request.GET:
            cursor.execute("SELECT pg_advisory_xact_lock_shared(1)")
    return HttpResponse(" ".join(visits))


def endless(request, place):
    return csv_download("endless", ([number] for number in count()))


@csrf_exempt
def digest(request):
    return HttpResponse(hashlib.sha256(request.FILES.get("file", request).read()).hexdigest())


def caller(request):
    return HttpResponse(f"{request.scheme} {request.META['REMOTE_ADDR']}")


def fail(request, token):
    raise ValueError(request.get_full_path())


urlpatterns = [
    path("big", big),
    path("leagues/<place>/held/<name>", held),
    path("contests/<place>/held/<name>", held),
    path("leagues/<place>/endless.csv", endless),
    path("digest", digest),
    path("caller", caller),
    path("join/<token>/fail/", fail),
    path("", include("gurgitate_site.urls")),
]
