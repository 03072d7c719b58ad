"""Ages on cards and in files, and who is pinned."""

import json
from functools import partial

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse

from charts.editor import editing
from charts.models import Food
from charts.sheets.reading import read_file
from roster.eaters.imports.archive import pack, unpack
from roster.eaters.imports.importing import run_import
from roster.leagues.founding import found_league
from roster.leagues.settings import change_settings
from tests import cast
from tests.contests.seasons.offseason.scenes import made, played

HANK = "Hank “Gravy Boat” Szabo"


def sheets(data, name="roster.csv"):
    return read_file(SimpleUploadedFile(name, data), name)


def imported(league, text):
    return run_import(league, sheets(text.encode()), None, approve=lambda _: True)


def roster_csv(client, league):
    return cast.body(client.get(reverse("roster-csv", args=[league.slug])))


def edit(client, eater, **typed):
    url = reverse("edit-eater", args=[eater.league.slug, eater.pk])
    page = client.post(url, {"seen": json.dumps(eater.values()), "name": eater.name, **typed})
    eater.refresh_from_db()
    return cast.body(page)


@pytest.fixture
def hank(league):
    return league.eaters.get(name=HANK)


@pytest.mark.parametrize("on", [True, False])
def test_ages_show_only_in_a_league_that_uses_them(league, hana, host, hank, on):
    change_settings(league, {"has_off_season": on}, hana)
    for name in ("eaters", "ratings"):
        page = cast.body(host.get(reverse(name, args=[league.slug]), {"q": "szabo"}))
        assert ("age 52" in page) == (">Ageing<" in page) == on
    editor = cast.body(host.get(reverse("edit-eater", args=[league.slug, hank.pk])))
    assert ('name="age"' in editor) == ('name="pinned"' in editor) == on


def test_the_editor_sets_an_age_and_a_pin(host, hank):
    assert "not a whole number from 10 to 120" in edit(host, hank, age="old")
    edit(host, hank, age="53", pinned="on")
    assert (hank.age, hank.pinned) == (53, True)
    edit(host, hank, age="53")
    assert not hank.pinned


def test_an_editor_opened_before_ages_were_on_unpins_nobody(host, hank):
    edit(host, hank, age="52", pinned="on")
    edit(host, hank, hometown="Akron")
    assert (hank.hometown, hank.age, hank.pinned) == ("Akron", 52, True)


def test_a_league_from_a_box_keeps_the_ages_and_waits_for_its_host(league, hana):
    copy = found_league("Copy", hana, fill=partial(unpack, sheets(pack(league), "box.zip")))
    assert copy.eaters.get(name=HANK).age == 52
    assert not copy.has_off_season
    [line] = change_settings(copy, {"has_off_season": True}, hana)
    assert "Of 60 eaters, none will age" in line


def test_turning_it_on_gives_ageless_founders_their_ages(league, hana):
    change_settings(league, {"has_off_season": False}, hana)
    league.eaters.update(age=None)
    change_settings(league, {"has_off_season": True}, hana)
    assert league.eaters.get(name=HANK).age == 52


def test_imported_eaters_are_pinned_and_an_odd_age_is_left_out_by_name(league):
    outcome = imported(league, f"name,Age\nNew One,31\nNew Two,30s\n{HANK},?\n")
    new = league.eaters.filter(name__startswith="New ").order_by("key")
    assert list(new.values_list("age", "pinned")) == [(31, True), (None, True)]
    assert league.eaters.ageing().get(name=HANK).age == 52
    assert any("Ages left out" in note and "30s" in note for note in outcome.notes.sentences())


def test_a_food_called_age_keeps_its_column(league, host):
    with editing(league.box, None) as editor:
        editor.put_food(Food.objects.get(name="Ribs"), {"name": "Age"}, None)
    text = roster_csv(host, league)
    league.eaters.update(age=None)
    outcome = imported(league, text)
    assert {what for change in outcome.changes for what, _, _ in change.edits} == {"Age"}
    assert roster_csv(host, league) == text


def test_a_download_from_before_an_off_season_is_marked_as_undoing_it(league, host):
    text = roster_csv(host, league)
    played(league, "One")
    made(league, "Two")
    assert imported(league, text).reversal_count == 60


@pytest.mark.parametrize("on", [True, False])
def test_rating_from_real_results_pins(league, hana, tmp_path, on):
    change_settings(league, {"has_off_season": on}, hana)
    results = tmp_path / "results.csv"
    results.write_text(f"name,total\n{HANK},40\nNew One,30\n", encoding="utf-8")
    call_command("rate", results, food="Hot Dogs", league=league.slug, apply=True)
    assert {eater.name for eater in league.eaters.filter(pinned=True)} == {HANK, "New One"}
