"""A face as SVG, from the Open Peeps drawings.

The parts are put together here, and not by DiceBear's own renderer, because the stage needs
several expressions in one small file, sharing one head.
"""

import json
import re
from functools import cache
from importlib.resources import files
from typing import Any

from roster.faces.parts import HAIR_COLOURS, NONE, SKINS, Face, names
from roster.faces.paths import rounded

RESTING, ALL_MOODS = "resting", "moods"
MOODS = {
    "eating": "eatingHappy",
    "steady": "driven",
    "flying": "smileBig",
    "labouring": "tired",
    "hit": "hectic",
    "out": "solemn",
    "won": "smileLOL",
}
"""The expression for each mood. stage.css relies on this order, which follows `RESTING`."""

PLAIN_SHIRT = "plain"
_COLOURS = names("""
    #c8281e #1f6bb0 #38782a #8a4bb0 #b35a00 #0c7c80 #b3367a #7a6450 #5159c9 #76730a #566f7e #a8504a
""")
SHIRTS = {PLAIN_SHIRT: "#e6dfd0"} | {str(number): each for number, each in enumerate(_COLOURS)}
"""The numbers are those of the stables' colours, and of the `seat-` classes in the style sheets."""

# Wider and taller than the drawings' own canvas, which cuts off the biggest hair.
_SIZE, _LEFT, _TOP = 780, -10, -66
_SHOULDERS = (
    '<g stroke="#000" stroke-width="13" stroke-linejoin="round">'
    '<path fill="{clothing}" d="M66 730q60-115 180-138h274q110 35 140 138z"/>'
    '<path fill="{skin}" d="M330 480q-5 95-84 114c60 130 250 145 272 2q-40-20-40-116z"/></g>'
)
_INK = re.compile('<path d="([^"]*)"(?: fill="{ink}")?></path>')


def face_svg(face: str, mood: str = RESTING, shirt: str = PLAIN_SHIRT) -> str:
    """A square picture. `ALL_MOODS` gives a strip of squares: at rest, and then each of `MOODS`."""
    parts = Face.parse(face)
    by_mood = {RESTING: parts.look} | MOODS
    looks = list(by_mood.values()) if mood == ALL_MOODS else [by_mood[mood]]
    colours = {
        "skin": SKINS[parts.skin],
        "headContrast": HAIR_COLOURS[parts.colour],
        "clothing": SHIRTS[shirt],
        "ink": "#000",
    }
    dyed = parts.colour != "black"
    # Named for what they hold, so that several faces can be put into one drawing.
    under, over = f"u-{face}-{shirt}", f"o-{face}"
    squares = "".join(
        f'<g transform="translate({number * _SIZE})"><use href="#{under}"/>'
        f'{_part("expression", look)}<use href="#{over}"/></g>'
        for number, look in enumerate(looks)
    )
    width = _SIZE * len(looks)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{_LEFT} {_TOP} {width} {_SIZE}" '
        f'width="{width}" height="{_SIZE}" fill-rule="evenodd"><defs>'
        f'<g id="{under}">{_SHOULDERS}{_part("head", parts.hair, dyed)}</g>'
        f'<g id="{over}">{_part("facialHair", parts.beard, dyed)}'
        f"{_part('accessories', parts.glasses)}</g></defs>{squares}</svg>"
    ).format_map(colours)


@cache
def _drawings() -> dict[str, Any]:
    return dict(json.loads(files("dicebear_styles").joinpath("open-peeps.json").read_bytes()))


@cache
def _part(kind: str, name: str, dyed: bool = False) -> str:
    """One drawing, in its place on the canvas, with `{skin}` and the like for its colours."""
    if name == NONE:
        return ""
    place = next(each for each in _drawings()["canvas"]["elements"] if each["name"] == kind)
    shapes = _drawings()["components"][kind]["variants"][name]["elements"]
    drawn = _element({"name": "g", "attributes": place["attributes"], "children": shapes})
    return _dye(drawn, f"{kind}-{name}") if dyed and "{headContrast}" not in drawn else drawn


def _dye(drawing: str, name: str) -> str:
    """Colour hair that is drawn in solid ink. A line is all edge, so it stays black."""

    def coloured(ink: re.Match[str]) -> str:
        key = f"{name}-{ink.start()}"
        return (
            f'<clipPath id="{key}"><path d="{ink[1]}" clip-rule="evenodd"/></clipPath>'
            f'<path d="{ink[1]}" fill="{{headContrast}}" stroke="#000" stroke-width="26" '
            f'stroke-linejoin="round" clip-path="url(#{key})"/>'
        )

    return _INK.sub(coloured, drawing)


def _element(element: dict[str, Any]) -> str:
    attributes = "".join(
        f' {key}="{_value(key, value)}"'
        for key, value in element.get("attributes", {}).items()
        if not key.endswith("-rule")
    )
    children = "".join(map(_element, element.get("children", ())))
    return f"<{element['name']}{attributes}>{children}</{element['name']}>"


def _value(key: str, value: str | dict[str, str]) -> str:
    if isinstance(value, dict):
        return f"{{{value['name']}}}"
    return rounded(value) if key == "d" else value
