"""What to type to run the `gurgitate` command, which a clone does not put on PATH."""

import os
import shlex
import shutil
import sysconfig
from pathlib import Path

_CLONE = Path(__file__).resolve().parents[1]
_SCRIPT = "scripts/run"


def command(arguments: str) -> str:
    """For the owner: it works from any folder, and on this site's data folder."""
    if given := os.environ.get("GURGITATE_COMMAND"):
        return f"{given} {arguments}"
    folder = os.environ.get("GURGITATE_DATA_DIR")
    place = folder and shlex.quote(str(Path(folder).expanduser().resolve()))
    setting = f"GURGITATE_DATA_DIR={place} " if place else ""
    return f"{setting}{shlex.quote(_program())} {arguments}"


def short_command(arguments: str) -> str:
    """For pages that anyone can read, so it names none of the server's folders."""
    return f"{_SCRIPT if is_run_from_clone() else 'gurgitate'} {arguments}"


def is_run_from_clone() -> bool:
    return _program() == str(_CLONE / _SCRIPT)


def _program() -> str:
    installed = Path(sysconfig.get_path("scripts"), "gurgitate")
    on_path = shutil.which("gurgitate")
    if on_path and Path(on_path).resolve() == installed.resolve():
        return "gurgitate"
    return str(_CLONE / _SCRIPT if (_CLONE / _SCRIPT).exists() else installed)
