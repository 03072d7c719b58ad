"""The `gurgitate` command, which manage.py runs too."""

import atexit
import errno
import gc
import io
import os
import signal
import sys
from importlib.metadata import version

import django
import psycopg
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class
from django.db import Error
from django.db.backends.signals import connection_created
from django.db.models.signals import pre_migrate

from gurgitate_site.backups.folder import before_migrating
from gurgitate_site.garbage import collect_seldom
from gurgitate_site.invocation import short_command
from gurgitate_site.management.signals import stop_on_hangup
from gurgitate_site.postgres import schema
from gurgitate_site.postgres.problems import DatabaseProblem, problem_behind

PACKAGES = ("gurgitate_site", "contests", "roster", "charts")
ACCOUNT_COMMANDS = ("changepassword", "createsuperuser")


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gurgitate_site.settings")
    collect_seldom()
    atexit.register(gc.freeze)  # Python's last collection would add a fifth to a short command.
    # By default these signals end Python without its exit handlers, which stop Postgres.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    stop_on_hangup()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Several commands print CSV, and the locale has no say in a file format.
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")
    try:
        _run(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
    except (ImproperlyConfigured, Error, psycopg.Error, OSError) as error:
        if "--traceback" in sys.argv or not (message := _explanation(error)):
            raise
        sys.exit(message)


def _run(arguments: list[str]) -> None:
    django.setup()
    if arguments in (["-h"], ["--help"], ["help"]):
        sys.stdout.write(_help())
    elif arguments in (["--version"], ["version"]):
        sys.stdout.write(f"{version('gurgitate')}\n")
    else:
        if not arguments or arguments[0].startswith("-"):
            arguments = ["serve", *arguments]
        if arguments[0] in (*_our_commands(), *ACCOUNT_COMMANDS):
            connection_created.connect(_migrate_once)
        pre_migrate.connect(before_migrating)
        execute_from_command_line([sys.argv[0], *arguments])


def _migrate_once(**kwargs: object) -> None:
    """Waits for the first connection, because some commands need no database at all."""
    connection_created.disconnect(_migrate_once)
    schema.migrate()


def _our_commands() -> dict[str, str]:
    return {name: app for name, app in get_commands().items() if app.startswith(PACKAGES)}


def _help() -> str:
    commands = "\n".join(
        f"  {name:<11}{load_command_class(app, name).help}"
        for name, app in sorted(_our_commands().items())
    )
    return (
        f"usage: {short_command('[COMMAND] [OPTIONS]')}\n\n"
        f"With no command, it serves the site.\n\n{commands}\n\n"
        f"`{short_command('COMMAND --help')}` lists a command's options. Django's commands work "
        f"too:\n`{short_command('help --commands')}` lists them all.\n\n"
        "Settings: DATABASE_URL, GURGITATE_DATA_DIR, GURGITATE_URL, GURGITATE_HOME_NAMES,\n"
        "GURGITATE_SECRET_KEY, GURGITATE_CHAT_HOSTS, GURGITATE_PROXIES,\n"
        "GURGITATE_AUTOMATIC_BACKUPS, GURGITATE_COMMAND, EMAIL_URL, EMAIL_FROM.\n"
    )


def _explanation(error: Exception) -> str | None:
    """One line for the user, or None for what may be a bug, where a traceback helps."""
    if isinstance(error, ImproperlyConfigured):
        return str(error)
    if isinstance(error, PermissionError):
        return f"This account may not use {error.filename}: check its owner and permissions."
    if isinstance(error, OSError):
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        return "The disk is full: free some space on it." if is_full else None
    reason, problem = str(error).partition("\n")[0], problem_behind(error)
    if problem in (DatabaseProblem.DISK_FULL, DatabaseProblem.READ_ONLY):
        return problem
    advice = "check DATABASE_URL" if os.environ.get("DATABASE_URL") else "start again"
    if problem:
        return f"Cannot connect to the database ({reason}): {advice}."
    return f"The database refused ({reason}): add --traceback to see where."
