"""Replay with the cards."""

import re

import pytest

from charts.pieces.forecast import forecast
from contests import exports
from contests.engine import record
from contests.history.records import RecordBook
from contests.league.archiving import delete_for_good
from contests.league.past.reenacting import PLAYINGS, compare, reenact
from contests.models import Contest
from tests import cast
from tests.contests.league.past.files import everything, load, refusal

HEADER = "year,food,unit,minutes,eater,total\n"


def history(*rows, unit="hot dogs", minutes=10):
    return HEADER + "".join(f"{y},Hot Dogs,{unit},{minutes},{name},{n}\n" for y, name, n in rows)


def expected_totals(contest):
    setup = contest.setup()
    table = forecast(setup.charts.food, setup.charts.push, setup.charts.deck)
    return {entrant.name: table[entrant.rating].total / 100 for entrant in setup.field}


def test_the_top_twelve_sit_at_their_ratings_of_the_time_and_nothing_counts(bare, hana, host):
    field = [(2010, f"Guest {n}", 40 - n) for n in range(13)]
    others = [(2009, "Guest 0", 30), (2011, "Guest 0", 35), (2019, "Guest 0", 70)]
    load(bare, history(*field, *others))
    bare.eaters.filter(name="Guest 1").update(retired=True)
    bare.eaters.filter(name="Guest 2").update(ratings={})
    real, before = bare.contests.get(date__year=2010), everything(bare)
    records = RecordBook(bare).records

    address = host.post(f"/contests/{real.pk}/with-the-cards/").url
    assert host.post(f"/contests/{real.pk}/with-the-cards/").url == address
    contest = real.reenactments.get()
    wanted = {name: total for _, name, total in field[:12]} | {"Guest 0": 35}
    assert expected_totals(contest) == pytest.approx(wanted, rel=0.05)
    assert "counts for no record" in cast.body(host.get(address))

    contest = cast.step(contest, "end")
    assert everything(bare) == before
    assert RecordBook(bare).records == records
    assert not contest.entries.results().exists()
    assert Contest.objects.get(pk=contest.pk).record_to_beat is None
    assert record.replay(exports.record(contest))

    comparison = compare(contest, real)
    assert sum(row.wins for row in comparison.rows) == PLAYINGS
    assert comparison.rows[1].wins > comparison.rows[11].wins
    page = cast.body(host.get(f"/contests/{contest.pk}/stakes/", headers=cast.HTMX))
    assert re.search(rf"(?s)Guest 3<.*?37\.00.*?4th.*?{contest.field[3].total_text}", page)
    listed = host.get(f"/api/leagues/{bare.slug}/contests/").json()["items"]
    assert {each["id"]: each["replay_of"] for each in listed if each["replay_of"]} == {
        contest.pk: real.pk
    }
    assert "Not counted" in cast.body(host.get(address))
    assert "league record" not in cast.body(host.get(address)).lower()
    assert address in cast.body(host.get(real.get_absolute_url()))
    file = cast.body(host.get(f"/contests/{contest.pk}/results.csv"))
    assert "a replay counts for nothing" in refusal(bare, file)
    delete_for_good(bare)
    assert not Contest.objects.exists()


@pytest.mark.parametrize(
    ("unit", "minutes", "played", "best"),
    [("hot dogs", 12, 12, 80), ("grams", 10, 10, 5000), ("hot dogs", 60, 30, 200)],
)
def test_a_replay_keeps_the_real_unit_and_length(bare, hana, unit, minutes, played, best):
    rows = (2001, "Ann", best), (2001, "Bo", best / 2)
    load(bare, history(*rows, unit=unit, minutes=minutes))
    contest = reenact(bare.contests.get().pk, hana)
    assert (contest.unit, contest.minutes) == (unit, played)
    wanted = {name: total * played / minutes for _, name, total in rows}
    assert expected_totals(contest) == pytest.approx(wanted, rel=0.06)


def test_only_a_typed_result_with_two_eaters_can_be_replayed(league, host, finished):
    load(league, history((2001, "Ann", 30)))
    alone = league.contests.get(date__year=2001)
    for contest, why in ((alone, "fewer than two"), (finished, "Only a typed")):
        assert why in cast.body(host.post(f"/contests/{contest.pk}/with-the-cards/", follow=True))
    assert league.contests.count() == 2
