"""`python -m tests.released.make` keeps a backup by this release, which later ones must open.

Run it once for each release, with the oldest Postgres at hand. Never remake a published one.
"""

import json
import os
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import django
from django.core.management import call_command


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from roster.accounts.owner import make_owner  # noqa: PLC0415 - these need the apps loaded
    from tests import cast  # noqa: PLC0415
    from tests.released.league import exports, lived_in  # noqa: PLC0415

    call_command("migrate", verbosity=0)
    make_owner(hana := cast.account("Hana"))
    lived_in(hana)
    dump = Path(__file__).with_name(f"{version('gurgitate')}.dump")
    call_command("backup", dump)
    with ZipFile(dump.with_suffix(".zip"), "w", ZIP_DEFLATED) as expected:
        expected.writestr("exports.json", json.dumps(exports(), indent=1))


if __name__ == "__main__":
    main()
