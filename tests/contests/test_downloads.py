from decimal import Decimal

from contests.engine import record
from contests.seasons.actions import void_contest
from tests import cast

RESULTS = (
    "contest_id,contest,date,food,unit,minutes,place,eater,total,status,season,points,stable,"
    "source,kind,season_points,whole_season,eater_now,without_a_start"
)


def test_results_are_utf8_with_a_mark_and_in_order_of_place(watcher, finished):
    response = watcher.get(f"/contests/{finished.pk}/results.csv")
    header, *lines = cast.body(response).splitlines()
    assert header == f"\ufeff{RESULTS}"
    assert "boardwalk-classic-results.csv" in response.headers["Content-Disposition"]
    best = min(finished.field, key=lambda entry: entry.place or 99)
    assert len(lines) == 10
    assert lines[0].startswith(
        f"{finished.pk},Boardwalk Classic,{finished.date},Hot Dogs,hot dogs,10,1,{best.name},"
        f"{best.total_text},"
    )


def test_league_results_leave_out_void_and_unfinished_contests(stranger, league, hana, finished):
    cast.step(cast.locked(league), "minute")
    void_contest(cast.step(cast.locked(league), "end").pk, reason="No", by=hana)
    response = stranger.get(f"/leagues/{league.slug}/results.csv", {"watch": league.watch_token})
    assert {row["contest_id"] for row in cast.csv_rows(response)} == {str(finished.pk)}


def test_every_line_of_the_sheet_adds_up(watcher, finished):
    rows = cast.csv_rows(watcher.get(f"/contests/{finished.pk}/sheet.csv"))
    assert list(rows[0])[:7] == ["name", "rating", "1", "2", "cum 2", "3", "cum 3"]
    for row, entry in zip(rows, finished.field, strict=True):
        assert sum(Decimal(row[str(m)] or 0) for m in range(1, 11)) == Decimal(row["cum 10"])
        parts = (Decimal(row[name] or 0) for name in ("cum 10", "push", "adj"))
        assert sum(parts) == Decimal(row["total"]) == Decimal(entry.total) / 100


def test_draws_list_every_card_and_the_record_replays_them(watcher, finished):
    rows = cast.csv_rows(watcher.get(f"/contests/{finished.pk}/draws.csv"))
    replayed = record.replay(
        record.load(watcher.get(f"/contests/{finished.pk}/record.json").content)
    )
    assert replayed.verified
    assert [int(row["card"]) for row in rows] == replayed.game.cards


def test_a_name_that_looks_like_a_formula_stays_text(watcher, league):
    contest = cast.scheduled(league, name='=HYPERLINK("x")\r\n')
    league.eaters.filter(pk=contest.field[0].eater_id).update(name="@SUM(A1)")
    cast.step(cast.lock(contest), "end")
    for name in ("results.csv", "sheet.csv", "draws.csv"):
        rows = cast.csv_rows(watcher.get(f"/contests/{contest.pk}/{name}"))
        cells = {cell for row in rows for cell in row.values()}
        assert "'@SUM(A1)" in cells
        assert not any(cell.startswith(("=", "@")) for cell in cells)
