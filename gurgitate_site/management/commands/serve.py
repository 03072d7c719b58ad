import os
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.conf import settings
from django.core.checks import run_checks
from django.core.management import BaseCommand, call_command
from django.db import connection, transaction

from gurgitate_site import checks, environment, network
from gurgitate_site.backups.folder import private_cluster
from gurgitate_site.management import web
from gurgitate_site.postgres import requirements, schema
from roster.accounts.owner import claim_path


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def worker_count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a number from 1 up")
    return int(text)


class Command(BaseCommand):
    help = "Bring the database up to date and serve the site."
    suppressed_base_arguments = {"--force-color", "--no-color", "--pythonpath", "--version"}

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets in other devices (default 127.0.0.1)"
        )
        parser.add_argument(
            "--port", type=port_number, default=8000, help="0 finds a free one (default 8000)"
        )
        parser.add_argument(
            "--workers", type=worker_count, default=1, help="server processes (default 1)"
        )

    def handle(self, *args: str, **options: Any) -> None:
        self.serve(options["host"], options["port"], workers=options["workers"])

    def serve(self, host: str, port: int, **uvicorn_options: Any) -> None:
        host = host or "0.0.0.0"
        # Listening from the start makes an early visitor wait rather than be refused.
        with web.listen(host, port) as listener:
            os.environ[environment.LISTENING_ON] = host
            settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *environment.allowed_hosts()]
            settings.NETWORK_ADDRESS = environment.network_address()
            schema.migrate()
            requirements.check_notifications()
            self.fill_new_database()
            call_command("clearsessions")
            config = web.configure(**uvicorn_options)
            self.warn()
            self.announce(host, listener.getsockname()[1])
            connection.close()
            web.run(config, listener)

    def fill_new_database(self) -> None:
        if not (cluster := private_cluster()):
            return
        marker = cluster.new_marker
        with schema.one_start_up_at_a_time():
            if marker.exists():
                self.say(f"Setting up a new site in {cluster.folder}")
                with transaction.atomic():
                    call_command("demo", verbosity=0)
                marker.unlink()

    def warn(self) -> None:
        for each in run_checks(tags=[checks.TAG], include_deployment_checks=True):
            self.stderr.write(f"Warning: {each.msg}\n  {each.hint}")

    def announce(self, host: str, port: int) -> None:
        everywhere = host in environment.EVERY_INTERFACE
        local = f"http://{'127.0.0.1' if everywhere else environment.url_host(host)}:{port}"
        public = environment.public_url()
        lines = [f"Gurgitate! is serving at {local}/ (Ctrl-C stops it)"]
        if public:
            lines.append(f"Its public address is {public}/")
        if everywhere:
            lines += [
                f"Other devices can use http://{address}:{port}/"
                for address in network.reachable_addresses()
                if not (public and network.is_public(address))
            ]
        if path := claim_path():
            lines.append(
                f"Create the owner's account at this one-time link: {public or local}{path}"
            )
        self.say("\n".join(lines))

    def say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()
