"""Importing an older download."""

import io

import pytest
from django.core.management import call_command

from charts.editor import editing
from roster.eaters.editing import delete_eater, save_eater
from tests import cast
from tests.roster.eaters.imports.test_importing import exported, load, upload


@pytest.fixture
def eater(league):
    return league.eaters.get(name="Anatole Dubreuil")


def edit(eater, by, values):
    eater.refresh_from_db()
    save_eater(eater.league, eater.pk, eater.values(), values, by)


def undone(league, text):
    listed = load(league, text).listed()
    return [(change.subject, r.who, r.what) for change, reversals in listed for r in reversals]


def test_each_value_put_back_names_whoever_changed_it_last(league, eater, hana, ada):
    older, hot_dogs = exported(league, "roster"), cast.food(league).key
    edit(eater, hana, {"hometown": "Oslo", hot_dogs: "A"})
    edit(eater, ada, {hot_dogs: "B"})
    assert undone(league, older) == [
        (eater.name, "Hana", "changed Hometown"),
        (eater.name, "Ada", "changed Hot Dogs"),
    ]


def test_a_new_value_undoes_nothing(league, eater, hana):
    edit(eater, hana, {"hometown": "Oslo"})
    assert undone(league, f"name,hometown\n{eater.name},Lima\nAl,Oslo") == []


def test_an_eater_who_was_deleted_or_renamed_is_flagged_on_coming_back(league, eater, hana):
    older, other = exported(league, "roster"), league.eaters.get(name="Barnaby Plimsoll")
    edit(eater, hana, {"name": "Tony Dubreuil"})
    delete_eater(league, other.pk, hana)
    assert undone(league, older) == [
        (eater.name, "Hana", "renamed this to Tony Dubreuil"),
        (other.name, "Hana", "deleted this"),
    ]


def test_an_older_food_or_chart_is_flagged(league, hana):
    foods, pushes = exported(league, "foods"), exported(league, "pushes")
    with editing(league.box, hana.pk) as editor:
        editor.put_food(league.box.foods.get(name="Ribs"), {"minutes": "5"}, None)
        editor.put_food(league.box.foods.get(name="Gyoza"), {"name": "Dumplings"}, None)
        editor.put_push("Bites", [{"from": 1, "to": 100, "result": "none"}])
    assert set(undone(league, foods)) == {
        ("the Ribs chart", "Hana", "changed Minutes"),
        ("the Gyoza chart", "Hana", "renamed this to Dumplings"),
    }
    assert [found[:2] for found in undone(league, pushes)] == [("the Bites push chart", "Hana")]


def test_the_preview_puts_reversals_first_and_pages_through_every_change(
    league, eater, hana, admin
):
    guests = "".join(f"Guest {n},\n" for n in range(150))
    text = f'name,hometown\n{guests}{eater.name},"{eater.hometown}"'
    edit(eater, hana, {"hometown": "Oslo"})
    first = upload(admin, league, text)
    assert "1 change would undo an earlier edit" in first.text
    assert first.text.index("<b>Hana</b> changed Hometown") < first.text.index("Guest 0")
    second = admin.get(first.wsgi_request.path, {"page": 2})
    assert [len(each.context["page"]) for each in (first, second)] == [100, 51]
    assert "Guest 149" in second.text


def test_the_command_flags_them_too(league, eater, hana, tmp_path):
    (path := tmp_path / "roster.csv").write_text(exported(league, "roster"), encoding="utf-8")
    edit(eater, hana, {"hometown": "Oslo"})
    call_command("import", league.slug, path, "--dry-run", stdout=(out := io.StringIO()))
    assert "\n  Undoes an edit: Hana changed Hometown on " in out.getvalue()
