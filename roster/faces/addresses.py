"""A face's address says all that is in the picture, so a browser can keep it for good."""

from functools import lru_cache

from django.urls import reverse

from roster.faces.drawing import PLAIN_SHIRT, RESTING

_DRAWING = 1
"""Raise it when the same parts come to be drawn differently."""


@lru_cache(maxsize=4096)
def face_url(face: str, mood: str = RESTING, shirt: str = PLAIN_SHIRT) -> str:
    return reverse("face", args=[face, mood, shirt], query={"v": _DRAWING})


def shirt_for(colour: int | None) -> str:
    """The shirt in a stable's colour, or with no stable the plain one."""
    return PLAIN_SHIRT if colour is None else str(colour)
