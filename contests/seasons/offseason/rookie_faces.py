"""A rookie is invented, so can have a face that suits their first name."""

import random

from contests.seasons.offseason.careers.word_lists import read_words
from roster.faces.choosing import GLASSES, LOOKS, face_for
from roster.faces.parts import NONE, Face, names

_WOMENS_HAIR = names("""
    medium1 medium2 medium3 grayMedium bangs bangs2 mediumBangs mediumBangs2 mediumBangs3
    mediumStraight long longBangs longCurly cornrows bun bun2 grayBun
""")
_MENS_HAIR = names("""
    short1 short2 short3 short4 short5 grayShort pomp shaved1 shaved2 shaved3 mohawk noHair1
    hatBeanie hatHip
""")
_WOMENS_CURLS = names("afro longAfro longCurly bantuKnots buns cornrows cornrows2 dreads1 bun")
_MENS_CURLS = names("afro flatTop flatTopLong twists twists2 dreads2 short1 shaved2 noHair1")
_BEARDS = (NONE,) * 8 + names("chin full full4 goatee1 goatee2 moustache4 moustache6 moustache9")
_ANY_COLOUR = names("black brown brown chestnut chestnut auburn ginger blond blond flaxen")


def rookie_face(name: str) -> str:
    first, pick = name.split(maxsplit=1)[0], random.Random(name).choice
    regions = (key for key, region in read_words("names").items() if first in region["first"])
    if not (region := read_words("faces").get(next(regions, ""))):
        return face_for(name)
    skin, is_woman = pick(region["skins"].split()), first in region["women"].split()
    if skin == "dark":
        hair = pick(_WOMENS_CURLS if is_woman else _MENS_CURLS)
    else:
        hair = pick(_WOMENS_HAIR if is_woman else _MENS_HAIR)
    colour = pick(_ANY_COLOUR) if region["fair_hair"] and skin in {"fair", "light"} else "black"
    beard = NONE if is_woman else pick(_BEARDS)
    return str(Face(hair, skin, colour, beard, pick(GLASSES), pick(LOOKS)))
