"""`python -m tests.released.make` keeps a backup by this release, which later ones must open.

Run it once for each release, with the oldest Postgres at hand, and add its check to `playing_on`.
"""

import json
import os
import sys
import tomllib
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import django
from django.apps import apps
from django.core.management import call_command
from django.test.utils import setup_test_environment

HERE = Path(__file__).parent
NEVER_USED = {
    "auth_group",
    "auth_group_permissions",
    "roster_user_groups",
    "roster_user_user_permissions",
    "axes_accessattemptexpiration",
    "axes_accessfailurelog",
    "axes_accesslog",
}
"""Tables that come with a library, and in which the site stores nothing."""


def new_files(folder):
    """Named from `pyproject.toml`, since the installed version may be an earlier release's."""
    version = tomllib.loads((HERE.parents[1] / "pyproject.toml").read_text())["project"]["version"]
    files = folder / f"{version}.dump", folder / f"{version}.zip"
    for file in files:
        if file.exists():
            sys.exit(f"{file} already exists. A release's backup is never made again.")
    return files


def empty_tables():
    models = apps.get_models(include_auto_created=True)
    return {model._meta.db_table for model in models if not model._base_manager.exists()}


def main():
    dump, expected = new_files(HERE)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    setup_test_environment()
    from roster.accounts.owner import make_owner  # noqa: PLC0415 - these need the apps loaded
    from tests import cast  # noqa: PLC0415
    from tests.released.later_years import carry_on  # noqa: PLC0415
    from tests.released.league import exports, lived_in  # noqa: PLC0415

    call_command("migrate", verbosity=0)
    make_owner(hana := cast.account("Hana"))
    carry_on(lived_in(hana))
    if empty := empty_tables() - NEVER_USED:
        sys.exit(f"Give these tables some rows, in later_years.py: {', '.join(sorted(empty))}")
    text = json.dumps(exports(), indent=1)
    call_command("backup", dump)
    with ZipFile(expected, "x", ZIP_DEFLATED) as archive:
        archive.writestr("exports.json", text)


if __name__ == "__main__":
    main()
