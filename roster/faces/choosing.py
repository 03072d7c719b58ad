"""The face that an eater gets when nobody has chosen one."""

import random
from functools import cache, lru_cache

from charts.names import fold
from charts.starter.tables import read_table
from roster.faces.parts import CARTOON_SKINS, HAIR_COLOURS, NONE, Face, names

_HAIR_FOR_ANYONE = names("""
    short3 short4 short5 shaved1 shaved3 twists twists2 afro dreads1 dreads2 mohawk mohawk2
    medium1 hatBeanie hatHip
""")
GLASSES = (NONE,) * 9 + names("glasses glasses2 glasses3 glasses5 sunglasses")
LOOKS = names("smile calm cute cheeky smileBig smileTeethGap explaining driven serious suspicious")


@cache
def _founders() -> dict[str, str]:
    return {fold(row["name"]): row["face"] for row in read_table("faces")}


@lru_cache(maxsize=1024)
def face_for(name: str) -> str:
    """A founder's own face, or else one that is always the same for this name.

    Any other name may be a real person's, so its face makes no guess at how they look: the skin
    is a colour that nobody has, and the hair would suit anyone.
    """
    key = fold(name)
    if key in _founders():
        return _founders()[key]
    pick = random.Random(key).choice
    skin, colour = pick(list(CARTOON_SKINS)), pick(list(HAIR_COLOURS))
    return str(Face(pick(_HAIR_FOR_ANYONE), skin, colour, NONE, pick(GLASSES), pick(LOOKS)))
