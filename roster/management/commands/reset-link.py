# noqa: N999 - the file is named for the command
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from roster.accounts.lifecycle import reset_path, reset_terms
from roster.models import User

USUAL_ADDRESS = "http://127.0.0.1:8000"


class Command(BaseCommand):
    help = "Print a one-time link that sets a new password for an account."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="+", help="the name that the account signs in with")

    def handle(self, *_args: str, **options: Any) -> None:
        name = " ".join(options["name"])
        if not (user := User.objects.named(name)):
            raise CommandError(f"There is no account called “{name}”.")
        self.stdout.write(f"{settings.PUBLIC_URL or USUAL_ADDRESS}{reset_path(user)}")
        advice = f"Give this link to {user} alone. {reset_terms()}"
        if not settings.PUBLIC_URL:
            advice += f" If the site is not at {USUAL_ADDRESS}, put its address in place of that."
        self.stderr.write(advice, style_func=str)
