from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from gurgitate_site.command import PACKAGES
from gurgitate_site.environment import ASSETS, LOOPBACK_NAMES, url_host
from gurgitate_site.management.commands import serve


def address(text: str) -> tuple[str, int]:
    host, _, port = text.rpartition(":")
    # "0" is Django's shorthand for every interface.
    return {"": "127.0.0.1", "0": "0.0.0.0"}.get(host, host.strip("[]")), serve.port_number(port)


class Command(serve.Command):
    """Django's own runserver speaks only WSGI, so it could not serve the stream."""

    help = "Serve the site, and restart when its code, templates or static files change."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("addrport", nargs="?", type=address, default="8000", help="[HOST:]PORT")
        parser.add_argument("--noreload", action="store_true", help="do not watch for changes")
        parser.add_argument("--debug", action="store_true", help="show tracebacks in the browser")

    def handle(self, *args: str, **options: Any) -> None:
        host, port = options["addrport"]
        uvicorn_options: dict[str, Any] = {}
        if options["debug"]:
            if url_host(host) not in LOOPBACK_NAMES:
                raise CommandError("Debug pages show secrets, so --debug serves only on 127.0.0.1.")
            uvicorn_options["app"] = "gurgitate_site.asgi_debug:application"
        if not options["noreload"]:
            uvicorn_options |= {
                "reload": True,
                "reload_dirs": [str(ASSETS / name) for name in (*PACKAGES, "templates", "static")],
                "reload_includes": ["*.html", "*.css", "*.js", "*.svg"],
            }
        self.serve(host, port, **uvicorn_options)
