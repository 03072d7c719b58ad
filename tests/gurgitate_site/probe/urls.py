import hashlib

from django.db import connection
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import include, path
from django.views.decorators.csrf import csrf_exempt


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


@csrf_exempt
def digest(request):
    return HttpResponse(hashlib.sha256(request.FILES.get("file", request).read()).hexdigest())


def caller(request):
    return HttpResponse(f"{request.scheme} {request.META['REMOTE_ADDR']}")


def fail(request, token):
    raise ValueError(request.get_full_path())


urlpatterns = [
    path("big", big),
    path("digest", digest),
    path("caller", caller),
    path("join/<token>/fail/", fail),
    path("", include("gurgitate_site.urls")),
]
