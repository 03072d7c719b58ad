"""When backups were made, given that the machine's clock may have been wrong at the time."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

# A file server's clock may be a little ahead of ours.
_LEEWAY = timedelta(minutes=5)


def made_at(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime, UTC)


def is_misdated(path: Path) -> bool:
    return made_at(path) > datetime.now(UTC) + _LEEWAY


def backups_in(folder: Path, pattern: str = "*.dump") -> list[Path]:
    """Empty if the folder is closed to us. The next attempt to add one reports that."""
    with suppress(OSError):
        return list(folder.glob(pattern))
    return []


def newest_first(folder: Path) -> list[Path]:
    """Those dated in the future come last, since nothing tells how old they are."""
    found = backups_in(folder)
    return sorted(found, key=lambda path: (not is_misdated(path), made_at(path)), reverse=True)
