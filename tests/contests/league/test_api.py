import re
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
from django.test import Client

from contests.league.api import leagues
from contests.seasons.actions import void_contest
from roster.models import Visibility
from tests import cast
from tests.access.table import DOORS
from tests.access.world import World

API = [door for door in DOORS if door.name.startswith("api-")]


@pytest.fixture
def world(db):
    return World()


def every_item(client, address):
    """Each page is fetched by a visitor with no cookies, as a script would."""
    while address:
        page = client().get(address).json()
        yield from page["items"]
        address = page["next"]


def as_cells(rows, columns):
    return [["" if row[c] is None else str(row[c]) for c in columns] for row in rows]


def test_a_script_with_the_watch_token_alone_finds_all_that_the_csv_files_hold(world):
    watcher, home = world.client("watcher"), world.league.get_absolute_url()
    league = Client().get(f"/api{home}", {"watch": world.league.watch_token}).json()

    listed = list(every_item(Client, league["contests_url"] + "&per_page=4&order=oldest"))
    assert len({each["id"] for each in listed}) == world.league.contests.count() > 8
    results = [
        contest | {"contest_id": contest["id"], "contest": contest["name"]} | result
        for contest in (Client().get(each["url"]).json() for each in listed)
        for result in contest["results"]
    ]
    columns = ["contest_id", "contest", "date", "food", "unit", "minutes"]
    columns += ["place", "eater", "total", "status", "points", "stable"]
    in_file = cast.csv_rows(watcher.get(f"{home}results.csv"))
    assert sorted(as_cells(results, columns)) == sorted(as_cells(in_file, columns))
    assert any(row["stable"] and row["points"] for row in in_file)

    seasons = [Client().get(each["url"]).json() for each in league["seasons"]]
    for table in ("standings", "stables"):
        in_file = cast.csv_rows(watcher.get(f"{home}{table}.csv"))
        rows = [{"season": season["name"]} | row for season in seasons for row in season[table]]
        assert as_cells(rows, in_file[0]) == as_cells(in_file, in_file[0])

    cards = list(every_item(Client, league["eaters_url"]))
    roster = cast.csv_rows(watcher.get(f"{home}roster.csv"))
    assert [(card["name"], card["ratings"].get("Ribs", "")) for card in cards] == [
        (row["name"], row["Ribs"]) for row in roster
    ]


def test_every_answer_fits_the_description(world):
    client = world.client("watcher")
    description = Client().get("/api/openapi.json").json()
    operations = {each["get"]["operationId"]: each["get"] for each in description["paths"].values()}
    assert sorted(f"api-{name}" for name in operations) == sorted(door.name for door in API)
    asks = [(door.name.removeprefix("api-"), world.path(door), "200") for door in API]
    asks += [("contest", f"/api/contests/{c.pk}/", "200") for c in world.league.contests.all()]
    asks += [("contest", "/api/contests/0/", "default")]
    for name, path, status in asks:
        schema = operations[name]["responses"][status]["content"]["application/json"]["schema"]
        jsonschema.validate(client.get(path).json(), description | schema)
    for reference in re.findall(r"#/components/schemas/(\w+)", str(description)):
        assert reference in description["components"]["schemas"]


def test_a_live_contest_gives_totals_and_commentary_so_far_and_no_results(contest, watcher):
    address = f"/api/contests/{contest.pk}/"
    cast.step(contest, "minute")
    early = watcher.get(address).json()
    assert (early["stage"], early["results"], early["winners"]) == ("running", [], [])
    assert sum(seat["chance"] for seat in early["field"]) == pytest.approx(1, abs=0.01)
    sheet = cast.csv_rows(watcher.get(f"/contests/{contest.pk}/sheet.csv"))
    assert [seat["so_far"] for seat in early["field"]] == [row["total"] for row in sheet]

    cast.step(contest, "end")
    late = watcher.get(address).json()
    assert 0 < len(early["commentary"]) < len(late["commentary"])
    assert late["commentary"][: len(early["commentary"])] == early["commentary"]
    assert late["winners"] == [late["results"][0]["eater"]]


def test_a_void_contest_has_no_results_and_no_winner(finished, watcher, hana, league):
    void_contest(finished.pk, reason="Rain", by=hana)
    answer = watcher.get(f"/api/contests/{finished.pk}/").json()
    assert (answer["void_reason"], answer["results"], answer["winners"]) == ("Rain", [], [])
    assert watcher.get(f"/api/leagues/{league.slug}/contests/").json()["items"][0]["winners"] == []


def test_contests_can_be_narrowed_to_a_stage_or_a_season_and_the_latest_is_first(league, watcher):
    season = cast.season(league)
    exhibition = cast.locked(league)
    first, *_ = calendar = cast.contests_of(season)
    cast.step(cast.lock(first), "end")
    cast.step(exhibition, "end")

    def ids(**query):
        answer = watcher.get(f"/api/leagues/{league.slug}/contests/", query)
        return [each["id"] for each in answer.json()["items"]]

    assert ids(stage="finished") == [exhibition.pk, first.pk]
    assert ids(season=season.pk, order="oldest") == [each.pk for each in calendar]


def test_an_unchanged_answer_is_304_until_a_card_is_drawn(contest, watcher):
    address, packed = f"/api/contests/{contest.pk}/", {"Accept-Encoding": "gzip"}
    known = {"If-None-Match": watcher.get(address, headers=packed)["ETag"], **packed}
    assert watcher.get(address, headers=known).status_code == 304
    cast.step(contest, "turn")
    assert watcher.get(address, headers=known).status_code == 200


def test_an_etag_is_no_way_into_a_league_that_has_closed_its_doors(contest, league, watcher):
    address = f"/api/contests/{contest.pk}/"
    known = {"If-None-Match": watcher.get(address)["ETag"]}
    league.visibility = Visibility.MEMBERS
    league.save()
    refusal = watcher.get(address, {"watch": league.watch_token}, headers=known)
    assert (refusal.status_code, refusal.json()) == (404, Client().get("/api/contests/0/").json())


@pytest.mark.parametrize(
    ("method", "path", "status", "words"),
    [
        ("get", "contests/?page=2", 404, "The last page is 1."),
        ("get", "contests/?page=0", 400, "page: Expected `int` >= 1"),
        ("get", "contests/?stage=over", 400, "stage: Invalid enum value 'over'"),
        ("get", "contests/?season=" + "9" * 30, 400, "season: "),
        ("get", "contests/?limit=5", 400, "no parameter 'limit'. This address takes page, "),
        ("get", "eaters/?per_page=101", 400, "per_page: Expected `int` <= 100"),
        ("get", "eaters/?q=%00", 400, "a NUL character"),
        ("get", "contests/?stage=void&stage=finished", 400, "stage: Give it one value only."),
        ("get", "contests/?season=999999", 400, "This league has no season 999999."),
        ("get", "seasons/1000/", 404, "Nothing is at this address"),
        ("get", "stables/", 404, "Nothing is at this address"),
        ("post", "eaters/", 405, "read-only"),
        ("delete", "", 405, "read-only"),
    ],
)
def test_an_error_is_json_and_names_its_cause(league, watcher, method, path, status, words):
    response = getattr(watcher, method)(f"/api/leagues/{league.slug}/{path}")
    assert response.status_code == response.json()["status"] == status
    assert words in response.json()["error"]


def test_a_crash_is_json_too(league, watcher, monkeypatch):
    monkeypatch.setattr(leagues, "link", None)
    watcher.raise_request_exception = False
    answer = watcher.get(f"/api/leagues/{league.slug}/").json()
    assert answer == {"status": 500, "error": "Internal Server Error."}


def test_the_manuals_example_prints_the_latest_result_and_the_table(site, league):
    season = cast.season(league)
    played = cast.step(cast.lock(cast.contests_of(season)[0]), "end")
    example = re.search(r"```python\n(.*?)```", Path("docs/api.md").read_text(), re.DOTALL)[1]
    address = f"{site.url}/api/leagues/{league.slug}/?watch={league.watch_token}"
    example = example.replace("http://localhost:8000/api/leagues/demo/", address)
    printed = subprocess.check_output([sys.executable, "-c", example], text=True, env={})
    winner = played.entries.filter(place=1).first()
    assert example.count("\n") == 10
    assert f"1 {winner.name} {winner.total_text}" in printed
    assert f"1 {winner.name} 10" in printed
