"""The preview, a long import's progress, and the command."""

import io
import re
import threading

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connection

from charts.contents import contents
from charts.pieces.faults import RuleError
from charts.sheets.reading import read_sheets
from contests.league.archiving import archive, delete_for_good
from contests.league.past import jobs
from contests.league.past.headings import Reading
from contests.league.past.importing import import_results
from contests.league.past.models import ImportJob
from roster.eaters.editing import save_eater
from roster.models import League
from tests import cast
from tests.contests.league.past.files import PIER, load, long_history, rows_of

VAGUE = "date,name,total\n04/07/2019,Ann,9\n04/07/2019,<b>Bo</b>,7"


def upload(client, league, text):
    file = SimpleUploadedFile("past.csv", text.encode())
    return client.post(f"/leagues/{league.slug}/eaters/spreadsheets/", {"file": file}).url


def digest(client, preview):
    return {"digest": re.search(r'name="digest" value="(\w+)"', cast.body(client.get(preview)))[1]}


def long_file(league):
    return long_history(110, contents(league.box).menu)


def test_a_league_with_no_invented_eaters_leads_to_the_import(host):
    home = host.post("/leagues/new/", {"name": "Real", "no_eaters": "on"}).url
    league = League.objects.get(name="Real")
    assert (league.eaters.count(), league.box.foods.count()) == (0, 17)
    for page in ("", "contests/", "eaters/", "seasons/"):
        link = f'class="button primary" href="{home}eaters/spreadsheets/"'
        assert link in cast.body(host.get(home + page)), page


def test_the_preview_asks_what_the_file_leaves_open_and_applies_once(host, bare):
    preview = upload(host, bare, VAGUE)
    page = cast.body(host.get(preview))
    assert "does not say what was eaten" in page
    assert "could have the day or the month first" in page
    assert 'name="digest"' not in page
    preview += "?food=Ribs&dates=day-first"
    assert "1 contest, 2 results, 2 new eaters" in cast.body(host.get(preview))
    shown = digest(host, preview)
    assert not bare.contests.exists()
    for said in ("is imported. 1 contest", "Nothing to change"):
        assert said in cast.body(host.post(preview, shown, follow=True))
    assert rows_of(bare, "date", "eater") == [("2019-07-04", "Ann"), ("2019-07-04", "<b>Bo</b>")]


def test_a_preview_that_is_out_of_date_is_shown_again(host, bare):
    preview = upload(host, bare, PIER)
    shown = digest(host, preview)
    load(bare, "year,name,Ribs\n1990,Ann Chovy,3")
    assert "Someone edited the league" in cast.body(host.post(preview, shown))
    assert bare.contests.count() == 1


def test_a_long_file_goes_on_the_clock(host, bare):
    preview = upload(host, bare, long_file(bare))
    shown = digest(host, preview)
    progress = host.post(preview, shown).url
    assert host.post(preview, shown | {"long": 1}).url == progress
    assert "Importing: 0%" in cast.body(host.get(progress))
    assert not bare.contests.exists()
    jobs.tick()
    assert host.get(progress, headers=cast.HTMX).headers["HX-Refresh"]
    assert "110 contests, 1,100 results, 7 seasons" in cast.body(host.get(progress, follow=True))
    assert bare.contests.count() == 110
    delete_for_good(bare)
    assert not ImportJob.objects.exists()


def test_a_long_import_that_is_refused_says_why(host, bare, hana):
    preview = upload(host, bare, long_file(bare))
    progress = host.post(preview, digest(host, preview)).url
    archive(bare, hana)
    jobs.tick()
    assert "archived" in ImportJob.objects.get().error
    assert not bare.eaters.exists()
    League.objects.update(archived=False)
    assert "Preview it again" in cast.body(host.get(progress))


@pytest.mark.parametrize("name", ["Latecomer", "Eater Number 3"])
def test_other_writes_go_on_during_an_import_and_see_none_of_it(transactional_db, bare, hana, name):
    """A write that takes one of the import's new names is told to wait, and breaks nothing."""
    seen = []

    def write():
        try:
            seen.append(bare.contests.count())
            save_eater(League.objects.get(pk=bare.pk), None, {}, {"name": name}, hana)
        except RuleError as error:
            seen.append(str(error))
        finally:
            connection.close()

    def progress(percent):
        if percent == 30:
            (thread := threading.Thread(target=write)).start()
            thread.join()

    import_results(
        bare, read_sheets("long", long_file(bare).encode()), Reading(), None, progress=progress
    )
    assert seen[0] == 0
    assert ("busy" in seen[-1]) if name != "Latecomer" else len(seen) == 1
    assert bare.contests.count() == 110
    assert bare.eaters.filter(name=name).count() == 1


def test_the_command_names_the_option_that_it_needs_and_shows_progress(bare, tmp_path):
    def run(text, *options):
        (path := tmp_path / "past.csv").write_text(text)
        out, err = io.StringIO(), io.StringIO()
        call_command("import", bare.slug, str(path), *options, stdout=out, stderr=err)
        return out.getvalue(), err.getvalue()

    with pytest.raises(CommandError, match=r"(?s)--dates day-first or month-first.*Use --food"):
        run(VAGUE)
    out, _ = run(VAGUE, "--food", "Ribs", "--dates", "month-first", "--dry-run")
    assert "Apr" in out
    assert "(a dry run)" in out
    assert not bare.contests.exists()
    out, err = run(long_file(bare))
    assert "110 contests, 1,100 results, 7 seasons" in out
    assert re.search(r"(?s)Importing: 20%.*Importing: 100%", err)
    assert "Contests that the league already has: 110" in run(long_file(bare))[1]
