import os
import stat
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured


def make_data_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Under root the postgres account must pass through. A folder with something already in it
        # may be someone's home, so only an empty one is opened, and never a parent.
        if os.geteuid() == 0 and not any(folder.iterdir()):
            folder.chmod(folder.stat().st_mode | stat.S_IXGRP | stat.S_IXOTH)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot use {folder} for data ({error.strerror}): set GURGITATE_DATA_DIR to a folder "
            "that you can write to."
        ) from error
