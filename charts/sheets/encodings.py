"""Decodes a file. Unless it is Unicode the encoding is a guess, which the user is told about."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

import chardet

from charts.names import tidy
from charts.pieces.faults import RuleError, quoted
from charts.sheets.limits import LARGEST_UNPACKED
from charts.sheets.notes import list_some

# No other old encoding is guessed at: on files this small, each one misreads some Windows files.
_DETECTED = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]

ENCODINGS = {
    "Windows-1252": "Western",
    "Mac-Roman": "Western",
    "Windows-1250": "Central European",
    "Windows-1251": "Cyrillic",
    "Windows-1253": "Greek",
    "Windows-1254": "Turkish",
    "Windows-1257": "Baltic",
    "CP850": "MS-DOS",
    "CP932": "Japanese",
    "CP949": "Korean",
    "GBK": "Simplified Chinese",
    "Big5": "Traditional Chinese",
    "UTF-8": "Unicode",
}
"""The encodings that an import's preview offers. Each key is also a Python codec name."""

MOST_TEXTS_SHOWN = 10
_PAST_ASCII = re.compile(rb"[\x80-\xff]")
_WORDS = re.compile(rb'[^\r\n\t,;"]{1,14}[^\r\n\t,;" ]*')


@dataclass(frozen=True)
class EncodingGuess:
    """A guessed encoding, with the text that another encoding would read differently."""

    encoding: str
    sample: bytes
    """The first words that differ."""
    texts: tuple[str, ...] = ()
    """What depends on the encoding, as it was read."""

    def about(self, texts: Iterable[str]) -> "EncodingGuess":
        """A copy that lists those of `texts` that depend on the encoding."""
        doubtful = dict.fromkeys(text for text in texts if not text.isascii())
        return replace(self, texts=tuple(doubtful))

    @property
    def shown(self) -> str:
        return list_some([f"“{text[:60]}”" for text in self.texts], MOST_TEXTS_SHOWN)

    def choices(self) -> list[tuple[str, str]]:
        """Each encoding with the sample as it would read, so that the right one can be seen."""
        return [
            (name, f"{tidy(self.sample.decode(name, 'replace'))} · {name} ({script})")
            for name, script in ENCODINGS.items()
        ]


def offered(name: str | None) -> str:
    """`name` if it is one of the `ENCODINGS`, and otherwise ""."""
    return name if name and name in ENCODINGS else ""


def decode(data: bytes, chosen: str = "") -> tuple[str, EncodingGuess | None]:
    """The text, and the guess made unless it is surely right. A stray byte becomes �."""
    name = chosen or _detect(data)
    try:
        text = data.decode(name, "replace")
    except (LookupError, ValueError):
        examples = list_some(list(ENCODINGS)[:4], None)
        raise RuleError(f"{quoted(name)} is not an encoding. Try one like {examples}.") from None
    is_unicode = name.upper().startswith("UTF") and text == data.decode(name, "ignore")
    first = _PAST_ASCII.search(data)
    if not first or (is_unicode and not chosen):
        return text, None
    return text, EncodingGuess(name, _words_around(data, first.start()))


def _detect(data: bytes) -> str:
    found = chardet.detect(data, max_bytes=LARGEST_UNPACKED, include_encodings=_DETECTED)
    name = found["encoding"] or "utf-8"
    return {"cp1252": "Windows-1252", "utf-8": "UTF-8"}.get(name, name)


def _words_around(data: bytes, place: int) -> bytes:
    """The whole words at this place in a cell, since a word cut short would look misread."""
    start = max(data.rfind(mark, 0, place) for mark in b' \r\n\t,;"') + 1
    words: bytes = _WORDS.findall(data[max(start, place - 20) : place + 40])[0]
    return words
