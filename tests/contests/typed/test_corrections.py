from datetime import date, timedelta

import pytest
from django.core.management import call_command
from django.db import DatabaseError, transaction
from django.urls import reverse

from contests.history.records import RecordBook
from contests.models import Contest
from contests.seasons.standings import standings
from contests.signals import result_corrected
from contests.typed.dating import set_day
from roster.models import Role
from tests import cast
from tests.contests.league.past.files import load
from tests.contests.typed.typist import Typist, lines, rated, results, typed


def progression(league):
    [record] = RecordBook(league).records
    return [mark.total // 100 for mark in record.marks]


def to_beat(*contests):
    return [Contest.objects.get(pk=contest.pk).record_to_beat for contest in contests]


def test_a_result_takes_its_place_in_history_by_its_day_and_moves_with_it(host, league, contest):
    eaters, today = rated(league), league.today()
    recent = typed(host, league, lines(eaters, 50, 20), date=today - timedelta(days=2))
    assert progression(league) == [50]
    old = typed(host, league, lines(eaters, 40, 20), date=today - timedelta(days=30))
    assert (progression(league), to_beat(old, recent, contest)) == ([40, 50], [None, 4000, 5000])
    typed(host, old, lines(eaters, 60), reason="A six, not a four")
    assert (progression(league), to_beat(old, recent, contest)) == ([60], [None, 6000, 6000])
    typed(host, old, "", date=today, reason="It was today")
    assert (progression(league), to_beat(old, recent)) == ([50, 60], [5000, None])
    career = host.get(reverse("eater", args=[league.slug, eaters[0].pk])).context["career"]
    assert [entry.contest for entry, _ in career.results] == [old, recent]


def test_a_correction_is_public_and_the_original_cannot_be_changed(host, watcher, league):
    a, b, c, *_ = eaters = rated(league)
    contest, heard = typed(host, league, lines(eaters, 41, 32)), []
    assert "Corrected" not in watcher.get(contest.get_absolute_url()).text
    typist = Typist(host, contest)
    assert "Nothing here differs" in typist.check(reason="None").text
    assert typist.check(lines([a, c], "41 DQ", 20), reason="").form.errors.keys() == {"reason"}

    def listen(correction, **_):
        heard.append(correction.changes)

    result_corrected.connect(listen)
    typist.check(reason="<b>Reversal</b>").save()
    assert heard == [
        [
            f"{c.name} is added: 2nd with 20.00.",
            f"{a.name}: 1st with 41.00 → disqualified with 41.00.",
            f"{b.name}: 2nd with 32.00 → 1st with 32.00.",
        ]
    ]
    page = watcher.get(contest.get_absolute_url()).text
    assert all(text in page for text in ("&lt;b&gt;Reversal", "Hana", "The original result"))
    before = contest.corrections.get().before
    assert [(each["place"], each["name"], each["total"]) for each in before] == [
        *((1, a.name, "41.00"), (2, b.name, "32.00"))
    ]
    with pytest.raises(DatabaseError), transaction.atomic():
        contest.corrections.update(before=[])


def test_two_hosts_who_correct_at_once_do_not_undo_each_other(host, league):
    a, b, c, *_ = eaters = rated(league)
    contest = typed(host, league, lines(eaters, 30, 20))
    hugo = cast.signed_in(cast.member(league, "Hugo", Role.HOST))
    slower = Typist(hugo, contest).check(lines([b], 25), reason="Mine")
    typed(host, contest, lines([a, c], 35, 10), name="Renamed", reason="Hers")
    assert "Someone saved this contest’s result" in slower.press("save").text
    assert slower.form.changes == [f"{b.name}: 2nd with 20.00 → 2nd with 25.00."]
    assert slower.save().name == "Renamed"
    assert [row[1:3] for row in results(contest)] == [(a, "35.00"), (b, "25.00"), (c, "10.00")]


def test_a_correction_keeps_a_bare_year_an_eat_off_and_a_tie_that_a_file_settled(host, league):
    a, b, c, d, e, *_ = eaters = rated(league)
    contest = typed(host, league, lines(eaters, 30, 30, 20, 20, 10), eat_off=[b.key])
    set_day(contest, date(1997, 7, 4), year_only=True)
    contest.save()
    contest.entries.filter(eater=c).update(place=4)
    contest = typed(host, contest, lines([e], 11), reason="Smudged")
    assert [row[:2] for row in results(contest)] == [(1, b), (2, a), (3, d), (4, c), (5, e)]
    for url in (contest.get_absolute_url(), reverse("eater", args=[league.slug, a.pk])):
        assert "1997" in (page := host.get(url).text)
        assert "Jan 1997" not in page
    [row, *_] = cast.csv_rows(host.get(reverse("contest-results", args=[contest.pk])))
    assert row["date"] == "1997"
    typed(host, contest, lines([e], 20), eat_off=[], reason="No eat-off")
    assert [place for place, *_ in results(contest)] == [1, 1, 3, 3, 3]


def test_an_imported_result_is_corrected_like_any_other(host, league, tmp_path):
    file = tmp_path / "past.csv"
    rows = [
        "Old Cup,1998,Hot Dogs,Al Past,20,Nineties",
        "Old Cup,1998,Hot Dogs,Bea Past,19,Nineties",
    ]
    file.write_text("\n".join(["contest,date,food,eater,total,season", *rows]))
    call_command("import", league.slug, file)
    contest = typed(host, league.contests.get(), "Bea Past 21", reason="The newspaper says 21")
    assert contest.when == "1998"
    assert [row.name for row in standings(contest.fixture.season).leaders] == ["Bea Past"]
    assert progression(league) == [21]


def test_an_eat_off_can_be_all_that_a_correction_adds_or_takes_away(host, league):
    _, b, *_ = eaters = rated(league)
    contest = typed(host, league, lines(eaters, 30, 30, 20))
    for ticked, places in (([b.key], [1, 2, 3]), ([], [1, 1, 3])):
        typist = Typist(host, contest).check(reason="The eat-off")
        assert typist.is_checking
        typist.check(eat_off=ticked).save()
        assert [place for place, *_ in results(contest)] == places
    assert "Nothing here differs" in Typist(host, contest).check(reason="No").press("save").text
    assert contest.corrections.count() == 2


def test_a_winner_who_was_imported_alone_can_be_corrected_alone(host, league):
    load(league, "year,eater,Ribs\n1998,Al Past,7")
    contest = typed(host, league.contests.get(), "Al Past 7.5", reason="Half a pound more")
    assert [row[2] for row in results(contest)] == ["7.50"]


def test_a_corrected_figure_is_not_buried_under_the_places_that_follow(host, league):
    a, b, *_ = eaters = rated(league)
    contest = typed(host, league, lines(eaters, 105, *range(30, 23, -1)))
    assert Typist(host, contest).check(lines([a], 10.5), reason="A slip").form.changes == [
        f"{a.name}: 1st with 105.00 → 8th with 10.50.",
        f"{b.name}: 2nd with 30.00 → 1st with 30.00.",
        "The place changes for six other eaters.",
    ]
