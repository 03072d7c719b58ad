import gzip
import io
import json
import re
import zipfile
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import pytest
from django.conf import settings

from charts.pictures import ANY_FOOD, PICTURES, picture_for
from charts.pieces.faults import RuleError
from charts.sheets.reading import read_file
from charts.starter.box import EATERS, FOODS
from contests.seasons.offseason.careers.word_lists import read_words
from contests.seasons.offseason.rookie_faces import rookie_face
from roster.eaters.imports.archive import pack, unpack
from roster.faces.addresses import face_url
from roster.faces.choosing import face_for
from roster.faces.drawing import ALL_MOODS, MOODS, SHIRTS, face_svg
from roster.faces.parts import CARTOON_SKINS, CHOICES, NATURAL_SKINS, NONE, Face
from roster.faces.paths import rounded
from roster.leagues.founding import found_league
from roster.models import Eater
from tests import cast
from tests.roster.eaters.imports.test_importing import load

STATIC = Path(settings.STATICFILES_DIRS[0])
PLAIN = Face.parse("pomp-tan-ginger-none-none-smile")


def change_face(client, eater, **parts):
    """Sends the form as it was when `eater` was read."""
    seen = Face.parse(eater.face)._asdict()
    form = seen | parts | {"seen": json.dumps(seen)}
    return client.post(f"/leagues/{eater.league.slug}/eaters/{eater.pk}/face/", form)


def add_food(client, league, name, **more):
    form = {"name": name, "unit": "bites", "minutes": "5", "record": "40"} | more
    client.post(f"/leagues/{league.slug}/charts/foods/new/", form)
    return cast.food(league, name)


def test_every_choice_of_every_part_draws_a_different_sound_picture():
    for part, choices in CHOICES.items():
        drawn = [face_svg(str(PLAIN._replace(**{part: choice}))) for choice in choices]
        assert all(len(ElementTree.fromstring(svg)) for svg in drawn)
        assert len({re.sub(r'(id|href)="[^"]*"', "", svg) for svg in drawn}) == len(choices), part


def test_rounding_a_path_does_not_let_it_drift():
    assert rounded("M.4.4l1.4 0 1.4 0 1.4-2.6H9.2zm1 1 2 2") == "m0 0l2 0 1 0 2-2h4zm1 1l2 2"


def test_the_twelve_largest_founders_leave_room_in_a_phones_first_visit():
    strips = (face_svg(face_for(eater.name), ALL_MOODS).encode() for eater in EATERS)
    assert sum(sorted(len(gzip.compress(strip)) for strip in strips)[-12:]) < 80_000


def test_every_founder_has_a_face_of_their_own():
    faces = {Face.parse(face_for(eater.name)) for eater in EATERS}
    assert len(faces) == len(EATERS)
    assert {face.skin for face in faces} == set(NATURAL_SKINS)


def test_someone_who_may_be_real_gets_a_plain_cartoon_however_they_are_added(league):
    load(league, b"name,Hot Dogs\nPat Realperson,C")
    Eater.objects.bulk_create([Eater(league=league, name="Lee Bulk", key="lee bulk")])
    for name in ("Pat Realperson", "Lee Bulk"):
        face = Face.parse(league.eaters.get(name=name).face)
        assert (face.skin in CARTOON_SKINS, face.beard) == (True, NONE)


def test_every_rookies_first_name_gives_a_face_that_suits_it():
    for key, region in read_words("names").items():
        women = read_words("faces")[key]["women"].split()
        assert set(women) < set(region["first"])
        for first in region["first"]:
            face = Face.parse(rookie_face(f"{first} Smith"))
            assert face.skin in NATURAL_SKINS
            assert face.beard == NONE or first not in women


def test_a_face_needs_no_database_and_is_kept_for_good(client):
    response = client.get(face_url(str(PLAIN), ALL_MOODS, "3"))
    assert response["Cache-Control"] == "public, max-age=31536000, immutable"
    assert (response.cookies, "Cookie" in response.get("Vary", "")) == ({}, False)
    assert SHIRTS["3"] in response.text
    for odd in ("pomp/resting/3", f"{PLAIN}/livid/3", f"{PLAIN}/resting/12"):
        assert client.get(f"/faces/{odd}.svg").status_code == 404


def test_the_style_sheets_agree_on_the_shirts_and_the_order_of_moods():
    seats = re.findall(r"seat-(\d+) \{ --seat: (#\w+)", (STATIC / "css/line-chart.css").read_text())
    assert dict(seats) == {key: colour for key, colour in SHIRTS.items() if key.isdigit()}
    stage = (STATIC / "css/long-table.css").read_text()
    order = re.findall(r"\.mood-(\w+)[^{}]*\{ --mood: (\d)", stage)
    assert order == [(mood, str(number)) for number, mood in enumerate(MOODS, 1)]


def test_two_admins_change_different_parts_and_a_locked_contest_keeps_the_old_face(
    admin, host, contest
):
    eater = contest.field[0].eater
    change_face(admin, eater, skin="mint")
    change_face(host, eater, hair="turban")
    assert "Someone else just made this “Mint”" in change_face(host, eater, skin="sky").text
    assert "Select a valid choice" in change_face(host, eater, beard="<b>").text
    changed = Face.parse(eater.face)._replace(skin="mint", hair="turban")
    assert Eater.objects.get(pk=eater.pk).face == str(changed)
    assert contest.entries.get(seat=0).face == eater.face


def test_every_picture_has_its_file_and_every_starter_food_its_own():
    assert {file.stem for file in STATIC.glob("foods/*.svg")} == set(PICTURES)
    assert len({picture_for(food.chart.name) for food in FOODS} - {ANY_FOOD}) == len(FOODS)


def test_a_new_food_takes_the_picture_chosen_or_else_the_one_its_name_suggests(admin, league):
    assert add_food(admin, league, "Glazed Donuts").picture == "doughnut"
    assert add_food(admin, league, "Haggis").picture == ANY_FOOD
    assert add_food(admin, league, "Apple Kringle", picture="pretzel").picture == "pretzel"


def test_chosen_faces_and_pictures_survive_box_zip(admin, hana, league):
    assert "pictures.csv" not in zipfile.ZipFile(io.BytesIO(pack(league))).namelist()
    add_food(admin, league, "Kringle", picture="pretzel")
    change_face(admin, league.eaters.first(), hair="bear")
    copy = found_league(
        "Copy", hana, fill=partial(unpack, read_file(io.BytesIO(pack(league)), "box.zip"))
    )
    assert cast.food(copy, "Kringle").picture == "pretzel"
    faces = [dict(each.eaters.values_list("name", "face")) for each in (league, copy)]
    assert faces[0] == faces[1]
    assert sum(face.startswith("bear-") for face in faces[1].values()) == 1


def test_a_list_of_pictures_names_its_faults_and_notes_strangers(league):
    header = "kind,picture of,picture\n"
    with pytest.raises(RuleError, match="“handsome” is not a face"):
        load(league, f"{header}face,Otis Vandersloot,handsome".encode())
    outcome = load(league, f"{header}face,Nobody,{PLAIN}".encode())
    assert "“Nobody”" in " ".join(outcome.notes.sentences())
