"""The TOML files in words/."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def read_words(name: str) -> dict[str, Any]:
    """Read on first use, since most processes never see an off-season."""
    path = files("contests.seasons.offseason.careers") / "words" / f"{name}.toml"
    return tomllib.loads(path.read_text("utf-8"))
