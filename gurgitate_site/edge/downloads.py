"""Stops making a download when nobody is left to receive it."""

from itertools import takewhile

from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.utils.deprecation import MiddlewareMixin

IS_WANTED = "gurgitate.is_wanted"
"""The key, in the ASGI scope, of a function that says whether the client can still be reached."""


class AbandonedDownloadMiddleware(MiddlewareMixin):
    """It goes beneath the gzip middleware, which reads many pieces before it passes one on."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_wanted = request.META.get("asgi.scope", {}).get(IS_WANTED)
        if is_wanted and isinstance(response, StreamingHttpResponse):
            response.streaming_content = takewhile(lambda _: is_wanted(), iter(response))
        return response
