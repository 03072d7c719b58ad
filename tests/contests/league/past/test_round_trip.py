"""A league's own results.csv, brought into a new league."""

import csv
import io
import json
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.shortcuts import resolve_url

from charts.sheets.writing import csv_text
from contests.history.hall_of_fame import hall_of_fame
from contests.models import Contest, Entry
from contests.seasons.actions import void_contest
from contests.seasons.closing import close_or_reopen
from contests.seasons.models import Award, Champion, Fixture, OffSeason
from contests.seasons.next_season import NextSeason
from contests.seasons.offseason.timing import season_due
from contests.seasons.signals import season_closed
from contests.seasons.stables import draft, managers
from contests.seasons.stables.models import Draft
from contests.seasons.stables.table import stable_rows
from roster.eaters.editing import save_eater
from tests import cast, released
from tests.access.pages import Page
from tests.contests.league.past.files import everything, exported, load, notes, refusal, rows_of

SAME = (
    "contest,date,food,unit,minutes,place,eater,total,status,season,points,stable,"
    "kind,season_points,whole_season,eater_now,without_a_start"
)


def set_result(contest, *results):
    """Give the top eaters these places, totals and statuses."""
    for entry, (place, total, status) in zip(
        contest.entries.order_by("place", "seat"), results, strict=False
    ):
        Entry.objects.filter(pk=entry.pk).update(place=place, total=total, status=status)


def champions(league):
    rows = Champion.objects.filter(season__league=league)
    return sorted((each.season.name, each.eater.name, each.name_in_final) for each in rows)


@pytest.fixture
def storied(league, hana):
    """A season with stables, a major and a final; half of another; and two like exhibitions."""
    spring = cast.season(league, draft=Draft.usual(3, 2), points=[25, 18, 15, 7], field_size=5)
    for name in ("Gut Reaction", "Bun Voyage"):
        managers.name_stable(spring, name, None)
    draft.finish(spring)
    first, second, third, _ = cast.contests_of(spring)
    Fixture.objects.filter(pk=second.pk).update(is_major=True)
    cast.simulate(spring)
    set_result(first, (1, 90_00, "finished"), (2, 90_00, "finished"))  # An eat-off.
    set_result(second, *[(1, 91_00, "finished")] * 2, (3, 90_00, "withdrew"))
    last = third.entries.order_by("place").last()
    Entry.objects.filter(pk=last.pk).update(place=None, status="disqualified", total=999_00)
    spring.dropped.add(last.eater)
    spring.eaters.remove(last.eater)
    close_or_reopen(spring)
    renamed = first.entries.first().eater
    save_eater(league, renamed.pk, renamed.values(), {"name": "Total; “New” Name"}, hana)
    summer = cast.season(league, name="Summer", field_size=4)
    cast.step(cast.lock(cast.contests_of(summer)[0]), "end")
    for _ in range(2):
        cast.step(cast.locked(league, size=3, name="Twice Today"), "end")
    Contest.objects.filter(pk=third.pk).update(food_name="Kale", unit="leaves")
    Contest.objects.filter(pk=second.pk).update(unit="racks", minutes=15)
    return league


def test_a_new_league_gets_the_same_results_tables_and_champions(storied, bare, host):
    file = exported(storied)
    plan = load(bare, file)
    assert rows_of(bare, *SAME.split(",")) == rows_of(storied, *SAME.split(","))
    assert set(rows_of(bare, "source")) == {("typed",)}
    assert exported(bare, "standings") == exported(storied, "standings")
    assert list(stable_rows(bare)) == list(stable_rows(storied))
    assert champions(bare) == champions(storied) != []
    assert "only part of the season: Summer" in notes(plan)
    assert "Ribs in racks over 15 minutes" in notes(plan)
    assert cast.food(bare, "Kale").chart.unit == "leaves"
    assert bare.contests.get(food_name="Kale").food.name == "Kale"
    assert Award.objects.filter(season__league=bare, kind=Award.Kind.EATER).count() == 1

    for league in (bare, storied):
        before = everything(league)
        assert load(league, file).summary() == "Nothing to change"
        assert everything(league) == before

    spring = bare.seasons.get(name="Spring")
    assert {stable.manager_name for stable in spring.stables.all()} == {"Manager unknown"}
    pages = ["", "calendar/", "review/", "stables/", "edit/", "draft/", "market/", "picks/"]
    addresses = [spring.get_absolute_url() + page for page in pages]
    addresses += [each.get_absolute_url() for each in (*spring.stables.all(), *bare.stables.all())]
    addresses += [each.get_absolute_url() for each in bare.contests.all()]
    pages = ["", "seasons/all/", "records/", "records/stables/", "screen/", "calendar.ics"]
    for address in [*addresses, *(bare.get_absolute_url() + page for page in pages)]:
        assert host.get(address).status_code == 200, address
    for address in [f"{bare.get_absolute_url()}records/stables/", *bare.stables.all()]:
        assert "autopilot" not in host.get(resolve_url(address)).text.lower()

    set_up = f"{spring.get_absolute_url()}edit/"
    page, eaters = Page(set_up, host.get(set_up).text), set(spring.eaters.all())
    (fields,) = (fields for action, fields, _ in page.posts() if action == set_up)
    assert fields.keys() == {"name", "seen"}
    host.post(set_up, fields | {"name": "Long Ago"})
    assert set(bare.seasons.get(name="Long Ago").eaters.all()) == eaters


def fame(league):
    league.eaters.update(retired=False)
    return [(each.eater.name, each.fame) for each in hall_of_fame(league).contenders]


def test_a_later_download_finishes_a_season_that_was_imported_in_part(storied, bare):
    load(bare, exported(storied))
    assert fame(bare) == fame(storied)
    cast.simulate(storied.seasons.get(name="Summer"))
    assert load(bare, exported(storied)).summary().startswith("3 contests")
    assert exported(bare, "standings") == exported(storied, "standings")
    assert champions(bare) == champions(storied)


def test_the_first_releases_columns_are_enough_to_find_the_final_and_the_points(league, bare):
    season = cast.season(league, points=[12, 7, 7, 2], field_size=6)
    cast.simulate(season)
    set_result(cast.contests_of(season)[0], *[(1, 99_00, "finished")] * 3)
    close_or_reopen(season)
    rows = [row[:13] for row in csv.reader(io.StringIO(exported(league)))]
    for row in rows[1:]:
        row[2] = "2099-01-01"  # It dated a simulated contest by its plan.
    load(bare, csv_text(rows))
    columns = ("contest", "place", "eater", "total", "points", "kind", "season_points")
    assert rows_of(bare, *columns) == rows_of(league, *columns)
    assert champions(bare) == champions(league)
    assert bare.contests.latest("ended_at").ended_at.year < 2099


def test_a_file_that_the_first_release_wrote_gives_its_tables(bare):
    with ZipFile(Path(released.__file__).with_name("0.1.0.zip")) as archive:
        files = json.loads(archive.read("exports.json"))
    results, standings, stables = (
        files[f"/leagues/thursday-gluttons/{name}.csv"].removeprefix("\ufeff").splitlines()
        for name in ("results", "standings", "stables")
    )
    load(bare, "\n".join(results))
    with_a_start = [row for row in standings if not row.endswith(",0,0")]
    assert exported(bare, "standings").splitlines() == with_a_start
    assert csv_text(stable_rows(bare)).splitlines() == stables


def test_a_file_that_disagrees_says_how_and_imports_nothing(bare, hana):
    header = "contest,date,food,eater,total\n"
    cup = "Cup,2019-07-04,Ribs,Ann,9\nCup,2019-07-04,Ribs,Bo,{}\n"
    other = "Open,2020,Ribs,Cy,3\n"
    load(bare, header + cup.format(7))
    message = refusal(bare, header + other + cup.format(8))
    assert "Row 4: The league has Cup (" in message
    assert "Bo ate 7, not 8." in message
    assert "Cy was not in it" in refusal(bare, header + cup.format(7).replace("Bo", "Cy"))
    assert "Bo was in it too" in refusal(bare, header + "Cup,2019,Ribs,Ann,9")

    void_contest(bare.contests.get().pk, reason="Mistyped", by=hana)
    assert "the league has voided" in notes(load(bare, header + cup.format(7)))
    load(bare, header + cup.format(8))
    assert rows_of(bare, "eater", "total") == [("Ann", "9.00"), ("Bo", "8.00")]


def test_an_imported_season_ages_nobody_and_displaces_nothing(league, hana):
    past = "season,date,food,eater,total\n1999,1999-05-01,Ribs,Ann,9\n1999,1999-05-01,Ribs,Bo,7"
    closings = []

    def listen(season, **_):
        closings.append(season.name)

    season_closed.connect(listen)
    load(league, past)
    assert season_due(league) is None
    own = cast.season(league, foods=["Ribs"], final=None)
    load(league, past.replace("1999", "1998"))
    assert league.seasons.current() == own
    assert not OffSeason.objects.exists()
    cast.simulate(own)
    load(league, past.replace("1999", "2000"))
    season_closed.disconnect(listen)
    assert closings == ["Spring"]
    assert league.seasons.current() == season_due(league) == NextSeason(own).last
    assert [each.name for each in league.seasons.in_order()] == ["1998", "1999", "2000", "Spring"]
    assert "its own season called “Spring”" in refusal(
        league, past.replace("1999,", "spring,").replace("05", "06")
    )


def test_older_results_change_the_marks_of_what_came_after(league, finished):
    eater = finished.field[0]
    ready = cast.locked(league)
    load(league, f"year,food,eater,total\n2001,Hot Dogs,{eater.name},200\n2000,Hot Dogs,Ann,150")
    marks = league.contests.order_by("ended_at").values_list("record_to_beat", flat=True)
    assert list(marks) == [None, 150_00, 200_00, 200_00]
    assert ready.entries.get(eater=eater.eater).best_to_beat == 200_00
    assert Contest.objects.get(pk=finished.pk).revision > finished.revision
