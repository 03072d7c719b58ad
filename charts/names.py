"""Cleans up names for storing, comparing and shortening."""

import re
import unicodedata
from collections.abc import Sequence

_QUOTES = str.maketrans("‘’‚“”„", "'''\"\"\"")
_PLAIN = _QUOTES | str.maketrans("–—−øłđ", "---old")
_NICKNAME = re.compile('[“"](.*?)[”"]')
_SUFFIXES = {"jr", "jr.", "sr", "sr.", "ii", "iii", "iv"}
_PARTICLES = {"da", "de", "del", "della", "der", "di", "du", "la", "le", "lo", "st.", "van", "von"}
_ACCENTS = re.compile("[\u0300-\u036f]")
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


def tidy(text: str) -> str:
    """The text on one line, with single spaces and no control characters."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return text if text.isprintable() else " ".join(_INVISIBLE.sub("", text).split())


def fold(text: str) -> str:
    """A key for comparing names, which ignores case, Latin accents, spacing and style of quotes."""
    if (text := tidy(text).casefold()).isascii():
        return text
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text).translate(_PLAIN))


def nickname(name: str) -> str:
    """The part of a name that is in quotes, if any."""
    return match[1].strip() if (match := _NICKNAME.search(name)) else ""


def without_nickname(name: str) -> str:
    return " ".join(_NICKNAME.sub(" ", name).split()) or name


def as_saved_by_excel(text: str) -> str:
    """The text as Excel's plain CSV saves it, with ? for each letter that Windows-1252 lacks."""
    return text.encode("cp1252", "replace").decode("cp1252")


def restored(typed: str, stored: str) -> str:
    """`stored` if `typed` differs only in quotes or letters that Excel lost; otherwise `typed`."""
    same = typed.translate(_QUOTES) == stored.translate(_QUOTES)
    return stored if same or typed == as_saved_by_excel(stored) else typed


def surnames(names: Sequence[str]) -> list[str]:
    """A short name for each: the last name, or the full one if two share a last name."""
    lasts = [_last_name(name) for name in names]
    return [
        last if lasts.count(last) == 1 and len(last) > 2 and last[0].isalpha() else name
        for name, last in zip(names, lasts, strict=True)
    ]


def _last_name(name: str) -> str:
    """With any particles, as in van der Berg, and without a suffix such as Jr."""
    words = without_nickname(name).replace(",", " ").split()
    words = [word for word in words if word.lower() not in _SUFFIXES]
    start = len(words) - 1
    while start > 1 and words[start - 1].lower() in _PARTICLES:
        start -= 1
    return " ".join(words[start:])
