"""Faces and foods on a page. The name is always beside them, so they need no text of their own."""

from typing import Protocol

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from charts.pictures import picture_url
from roster.faces.addresses import face_url, shirt_for
from roster.faces.choosing import face_for
from roster.faces.drawing import RESTING

register = template.Library()
_IMAGE = '<img class="{}" src="{}" alt="" width="48" height="48">'


class HasFace(Protocol):
    name: str
    face: str


@register.simple_tag
def face(who: HasFace, colour: int | str | None = None, mood: str = RESTING) -> SafeString:
    """The face of an `Eater` or an `Entry`, in a shirt of a stable's colour."""
    shirt = shirt_for(colour if isinstance(colour, int) else None)
    return format_html(_IMAGE, "face", face_url(who.face or face_for(who.name), mood, shirt))


@register.simple_tag
def food_picture(picture: str) -> SafeString:
    return format_html(_IMAGE, "food-picture", picture_url(picture))
