"""box.zip's pictures.csv: the faces and food pictures that names alone would not bring back."""

from charts.contents import contents
from charts.editor import Editor
from charts.names import fold
from charts.pictures import picture_for
from charts.pieces.faults import Faults, RuleError, quoted
from charts.sheets.sheet import Record, Table
from roster.eaters.editing import clean, put_eaters
from roster.faces.choosing import face_for
from roster.models import League

# None of these is "name" or "eater", which would make the file a roster.
HEADINGS = ["kind", "picture of", "picture"]
_EATER, _FOOD = "face", "food"


def chosen_pictures(league: League) -> list[list[str]]:
    foods = contents(league.box).foods.values()
    faces = league.eaters.order_by("key").values_list("name", "face")
    return [
        *([_FOOD, f.name, f.picture] for f in foods if f.picture != picture_for(f.name)),
        *([_EATER, name, face] for name, face in faces if face != face_for(name)),
    ]


def is_header(headings: set[str]) -> bool:
    return headings >= set(HEADINGS)


def load(editor: Editor, league: League, table: Table) -> None:
    records = table.records({key: key for key in HEADINGS}, "is not a column of pictures.csv.")
    eaters = {e.key: e for e in league.eaters.filter(key__in=list(map(_key, records)))}
    foods = {fold(food.name): food for food in editor.box.foods.select_related("push")}
    faults, faces = Faults(), {}
    for record in records:
        kind, key, picture = fold(record.values["kind"]), _key(record), record.values["picture"]
        with faults.at(record.number):
            if kind == _EATER and key in eaters:
                faces[key] = {"face": clean("face", picture)}
            elif kind == _FOOD and key in foods:
                editor.put_food(foods[key], {"picture": picture}, None)
            elif kind in {_EATER, _FOOD}:
                # Or taking an eater out of the roster's file would spoil the whole box.
                whose = quoted(record.values["picture of"])
                table.notes.add("Pictures left out, as the league has no such name", whose)
            else:
                raise RuleError(f"The kind {quoted(kind)} should be {_EATER} or {_FOOD}.")
    faults.raise_any()
    put_eaters(editor, league, [(eaters[key], face) for key, face in faces.items()])


def _key(record: Record) -> str:
    return fold(record.values["picture of"])
