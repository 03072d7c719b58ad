"""Accounts' names: what one may hold, and when two count as the same."""

import re
import unicodedata

from django.core.exceptions import ValidationError

NAME_TAKEN = "That name is taken."
LONGEST_TYPED = 150

_PUNCTUATION = " .'’-_@+"
# Persian and the Indic scripts are spelt with these, though they draw nothing themselves.
_JOINERS = "\u200c\u200d"
# Unicode files these as letters or marks, but they draw nothing: fillers and variation selectors.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
# What a league's history calls a deleted account, and a change that nobody made.
_RESERVED = re.compile(r"FORMERMEMBER\d+|THESITE")


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) in {"Cc", "Cf"} or bool(_BLANK.match(character))


def tidy_name(typed: str) -> str:
    """The name as it is kept and shown: single spaces, and nothing hidden in it."""
    words = (
        "".join(c for c in word if c in _JOINERS or not _is_invisible(c)) for word in typed.split()
    )
    return " ".join(unicodedata.normalize("NFKC", " ".join(words)).split())


def name_key(name: str) -> str:
    """The same for names that differ only in case, spaces, apostrophes or invisible characters."""
    letters = "".join(c for c in tidy_name(name) if c != " " and c not in _JOINERS)
    return unicodedata.normalize("NFKC", letters.replace("’", "'").casefold().upper())


def former_name(pk: int) -> str:
    return f"Former member {pk}"


def validate_name(name: str) -> None:
    for character in name:
        kind = unicodedata.category(character)[0]
        if kind not in "LMN" and character not in _PUNCTUATION + _JOINERS:
            raise ValidationError(
                f"A name can’t hold “{character}”. Use letters, digits, spaces and . ' - _ @ +"
            )
    if not any(character.isalnum() for character in name):
        raise ValidationError("A name needs a letter or a digit.")
    if _RESERVED.fullmatch(name_key(name)):
        raise ValidationError("The site uses that name itself. Choose another.")
