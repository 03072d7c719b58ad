"""Lays out a poster as SVG, and has it turned into a PNG."""

import subprocess
import sys
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import mark_safe
from django.utils.text import Truncator

from charts.names import surnames, tidy
from charts.pictures import picture_svg
from contests.engine.setup import LARGEST_FIELD
from contests.models import Contest
from roster.faces.addresses import shirt_for
from roster.faces.choosing import face_for
from roster.faces.drawing import SHIRTS, face_svg

_WIDTH, _MARGIN, _TABLE_TOP = 1200, 40, 486
_FONTS = ("vendor/fonts/alfa-slab-one.ttf", "vendor/fonts/barlow-700.ttf")
# The width of an average letter, as a share of the font's size.
_SLAB, _SANS = 0.66, 0.54


class Diner(NamedTuple):
    name: str
    face: str = ""
    colour: int | None = None


@dataclass(frozen=True)
class Poster:
    title: str
    lines: tuple[str, str]
    picture: str
    field: tuple[Diner, ...]


def contest_poster(contest: Contest) -> bytes:
    """As a PNG. The field is in order of name, since a typed result's seats follow its places."""
    entries = contest.entries.select_related("eater")
    field = [Diner(e.name or e.eater.name, e.face or e.eater.face, e.colour) for e in entries]
    with timezone.override(contest.league.zone):
        when = contest.when
    lines = (f"{contest.food_name} · {contest.minutes} minutes", f"{when} · {contest.league.name}")
    by_name = sorted(field, key=lambda diner: diner.name)
    return draw(Poster(contest.name, lines, contest.picture, tuple(by_name[:LARGEST_FIELD])))


@lru_cache(maxsize=64)
def draw(poster: Poster) -> bytes:
    room = _WIDTH - 2 * _MARGIN - 170
    context = {
        "title": _fitted(poster.title, room, _SLAB, largest=72, smallest=36),
        "lines": [_fitted(line, room, _SANS, largest=36, smallest=26) for line in poster.lines],
        "food": mark_safe(picture_svg(poster.picture)),
        "seats": _seats(poster.field),
    }
    svg = render_to_string("contests/poster.svg", context)
    fonts = [str(finders.find(font)) for font in _FONTS]
    program = [sys.executable, "-P", str(Path(__file__).with_name("to_png.py")), *fonts]
    return subprocess.check_output(program, input=svg.encode(), timeout=30)


def _fitted(
    text: str, room: float, letter: float, largest: int, smallest: int
) -> dict[str, object]:
    """The text, cut short if need be, and the size of type at which it fits."""
    text = tidy(text).translate({0xFFFE: None, 0xFFFF: None})  # XML has no place for these two.
    text = Truncator(text).chars(int(room / letter / smallest))
    return {"text": text, "size": min(largest, int(room / letter / max(len(text), 1)))}


def _seats(field: tuple[Diner, ...]) -> list[dict[str, object]]:
    width = min(220, (_WIDTH - _MARGIN) // max(len(field), 1))
    size, left = min(230, int(width * 1.45)), (_WIDTH - width * len(field)) // 2
    names = surnames([diner.name for diner in field])
    return [
        {
            "middle": left + width * number + width // 2,
            "face": mark_safe(face_svg(face or face_for(name), shirt=shirt_for(colour))),
            "face_size": size,
            "face_left": -size // 2,
            "face_top": _TABLE_TOP - size,
            "card_left": 3 - width // 2,
            "card_width": width - 6,
            "colour": SHIRTS[shirt_for(colour)],
            "name": _fitted(names[number], width - 14, _SANS, largest=26, smallest=13),
        }
        for number, (name, face, colour) in enumerate(field)
    ]
