"""What a face is made of. Most names are those of the Open Peeps drawings.

Stored faces and their addresses use these names, so a name may be added but never taken away.
"""

from typing import NamedTuple, Self

from charts.pieces.faults import RuleError, quoted

NONE = "none"
NATURAL_SKINS = {
    "fair": "#ffdbb4",
    "light": "#edb98a",
    "tan": "#d08b5b",
    "brown": "#b56a38",
    "dark": "#86573c",
}
CARTOON_SKINS = {
    "lemon": "#ffd84d",
    "mint": "#9fdcb0",
    "sky": "#9fcdf2",
    "lilac": "#cdb4f0",
    "bubblegum": "#ffadc9",
}
SKINS = NATURAL_SKINS | CARTOON_SKINS
HAIR_COLOURS = {
    "black": "#33241f",
    "brown": "#5e3a28",
    "chestnut": "#96602f",
    "auburn": "#a5441f",
    "ginger": "#e0661b",
    "blond": "#e3b95c",
    "flaxen": "#f5e3b0",
    "grey": "#aaa6a3",
    "white": "#f1eeea",
    "pink": "#f583a8",
    "blue": "#4a9be0",
}


def names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


CHOICES = {
    "hair": names("""
        short1 short2 short3 short4 short5 grayShort pomp shaved1 shaved2 shaved3 flatTop
        flatTopLong twists twists2 afro dreads1 dreads2 mohawk mohawk2 noHair1 noHair2 noHair3
        medium1 medium2 medium3 grayMedium bangs bangs2 mediumBangs mediumBangs2 mediumBangs3
        mediumStraight long longBangs longCurly longAfro cornrows cornrows2 bantuKnots bun bun2
        buns grayBun hatBeanie hatHip hijab turban bear
    """),
    "skin": tuple(SKINS),
    "colour": tuple(HAIR_COLOURS),
    "beard": names("""
        none chin full full2 full3 full4 goatee1 goatee2 moustache1 moustache2 moustache3
        moustache4 moustache5 moustache6 moustache7 moustache9
    """),
    "glasses": names(
        "none glasses glasses2 glasses3 glasses4 glasses5 sunglasses sunglasses2 eyepatch"
    ),
    "look": names("""
        smile calm cute cheeky smileBig smileTeethGap smileLOL eatingHappy explaining awe driven
        serious blank suspicious contempt eyesClosed old tired solemn concerned concernedFear
        veryAngry
    """),
}


class Face(NamedTuple):
    """As text, its parts joined by hyphens: `short4-tan-brown-moustache3-none-smileBig`."""

    hair: str
    skin: str
    colour: str
    """Of the hair and beard."""
    beard: str
    glasses: str
    look: str
    """The expression at rest."""

    def __str__(self) -> str:
        return "-".join(self)

    @classmethod
    def parse(cls, text: str) -> Self:
        parts = text.split("-")
        if len(parts) != len(CHOICES) or not all(map(tuple.__contains__, CHOICES.values(), parts)):
            raise RuleError(f"{quoted(text)} is not a face.")
        return cls(*parts)
