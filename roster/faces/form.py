"""Choosing a face by eye: each part is a row of pictures."""

from typing import Any

from django import forms

from charts.editor import Editor
from charts.forms.seen import SeenForm
from roster.eaters.editing import put_card, stored_eater
from roster.faces.addresses import face_url
from roster.faces.drawing import MOODS
from roster.faces.parts import CHOICES, NONE, Face
from roster.models import Eater

_LABELS = {"colour": "Hair colour", "beard": "Whiskers", "look": "Look"}
_NAMED = {"skin", "colour"}


def _choice_label(part: str, choice: str, number: int) -> str:
    """The drawings' own names, such as `grayBun`, would mislead, so most are numbered."""
    return choice.capitalize() if part in _NAMED or choice == NONE else f"Style {number}"


class FaceForm(SeenForm[Eater]):
    """Two admins who change different parts at once both have their way."""

    def __init__(self, data: Any, eater: Eater) -> None:
        stored = Face.parse(eater.face)._asdict()
        super().__init__(data, eater.league.box, stored, initial=stored)
        self.eater = eater
        for part, choices in CHOICES.items():
            labels = [(each, _choice_label(part, each, n)) for n, each in enumerate(choices, 1)]
            self.fields[part] = forms.ChoiceField(choices=labels, label=_LABELS.get(part))

    def shown(self) -> Face:
        """The face as it is chosen on the page."""
        chosen = {part: self[part].value() for part in CHOICES}
        known = {part: choice for part, choice in chosen.items() if choice in CHOICES[part]}
        return Face.parse(self.eater.face)._replace(**known)

    def previews(self) -> list[str]:
        face = str(self.shown())
        return [face_url(face), *(face_url(face, mood) for mood in MOODS if mood != "steady")]

    def parts(self) -> list[tuple[forms.BoundField, list[tuple[str, str, str]]]]:
        """Each part's field, with the value, label and picture of each of its choices."""
        face = self.shown()
        return [
            (
                self[part],
                [
                    (
                        each,
                        _choice_label(part, each, n),
                        face_url(str(face._replace(**{part: each}))),
                    )
                    for n, each in enumerate(choices, 1)
                ],
            )
            for part, choices in CHOICES.items()
        ]

    def _put(self, editor: Editor) -> Eater:
        eater = stored_eater(self.eater.league, self.eater.pk)
        face = Face.parse(eater.face)
        return put_card(editor, eater, {"face": str(face._replace(**self._edited(face._asdict())))})
