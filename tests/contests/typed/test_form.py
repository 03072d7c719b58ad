from datetime import timedelta

from django.urls import reverse

from contests.models import Contest
from gurgitate_site.models import SentForm
from roster.eaters.forecasts import Forecaster
from tests import cast
from tests.contests.typed.typist import Typist, lines, rated, results, seated, typed


def test_places_are_shown_for_a_check_and_nothing_is_saved_until_then(host, league):
    a, b, c, d, e, *_ = eaters = rated(league)
    typist = Typist(host, league).check(lines(eaters, 30, "41.5", "50 DQ", 30, "35 withdrew"))
    assert [(each.place, each.eater) for each in typist.form.result.entries] == [
        *((1, b), (2, e), (3, a), (3, d), (None, c))
    ]
    assert not league.contests.exists()
    contest = typist.save()
    assert results(contest) == [
        (1, b, "41.50", "finished"),
        (2, e, "35.00", "withdrew"),
        (3, a, "30.00", "finished"),
        (3, d, "30.00", "finished"),
        (None, c, "50.00", "disqualified"),
    ]
    rows = cast.csv_rows(host.get(reverse("league-results", args=[league.slug])))
    assert {row["source"] for row in rows} == {"typed"}


def test_a_sheet_from_the_site_pastes_back_as_the_same_result(host, league, finished):
    def sheet(contest):
        rows = cast.csv_rows(host.get(reverse("sheet-csv", args=[contest.pk])))
        return [row | {"rating": ""} for row in rows]

    paste = cast.body(host.get(reverse("sheet-csv", args=[finished.pk])))
    assert sheet(typed(host, league, paste)) == sheet(finished)


def test_each_fault_is_named_beside_its_line_and_all_that_was_typed_is_kept(host, league):
    a, b, c, d, *_ = rated(league)
    typist = Typist(host, league)
    sent = {
        "eater": [a.name, a.name, "Nobody Known", "", b.name, c.name, d.name],
        "total": ["lots", "3", "4", "5", "99", "", ""],
        "minutes": ["", "", "", "", "1 " * 9 + "1", "1 2", ""],
        "status": [*["finished"] * 6, "withdrew"],
    }
    typist.check(name="Kitchen <Cup>", by_minute="on", **sent)
    said = [" ".join(each.values()) for each in typist.form.reader.faults.values()]
    causes = ["not a total", "earlier line", "No eater is called", "needs a name"]
    causes += ["add up to 10.00, not 99.00", "Minute 3 is empty", "keeps their total"]
    assert all(
        cause in text and text in typist.text for cause, text in zip(causes, said, strict=True)
    )
    assert {name: typist.fields[name][:7] for name in sent} == sent
    assert typist.fields["name"] == ["Kitchen <Cup>"]


def test_a_result_has_two_to_forty_eaters_and_a_day_that_has_come(host, league):
    eaters = list(league.eaters.all())
    assert "2 to 40 eaters with a total, not 1" in Typist(host, league).check(lines(eaters, 9)).text
    too_many = Typist(host, league).check(paste := lines(eaters, *range(41)))
    assert "That makes 41 eaters" in too_many.text
    assert too_many.form["paste"].value() == paste
    tomorrow = league.today() + timedelta(days=1)
    assert "has not come yet" in Typist(host, league).check(lines(eaters, 9, 8), date=tomorrow).text


def test_an_unknown_name_becomes_an_eater_only_when_the_host_says_so(host, league):
    typist = Typist(host, league).check(f"{lines(rated(league), 30)}\nAunt Zo 31\nUncle Xa 31")
    assert not typist.is_checking
    typist.check(add=["Aunt Zo", "Uncle Xa"]).check(eat_off=["uncle xa"])
    assert not league.eaters.filter(name="Aunt Zo").exists()
    top = [(place, eater.name) for place, eater, *_ in results(typist.save())[:2]]
    assert top == [(1, "Uncle Xa"), (2, "Aunt Zo")]


def test_only_a_total_far_from_the_card_or_a_record_is_questioned(host, league):
    a, b, *_ = eaters = rated(league)
    usual = [Forecaster(league).rated(e, cast.food(league)).expected.total / 100 for e in (a, b)]
    typist = Typist(host, league).check(lines(eaters, *usual))
    assert typist.form.questions == []
    typist.save()
    [record, far] = Typist(host, league).check(lines(eaters, 450, "1 withdrew")).form.questions
    assert far.startswith(f"{a.name}’s 450.00 is far above their card")
    assert f"new league record. It beats {max(usual):.2f}" in record
    [low] = Typist(host, league).check(lines(eaters, usual[0], 1)).form.questions
    assert low.startswith(f"{b.name}’s 1.00 is far below")


def test_an_eat_off_is_saved_only_once_its_places_have_been_seen(host, league):
    a, b, c, *_ = eaters = rated(league)
    typist = Typist(host, league).check(lines(eaters, 30, 30, 30))
    assert typist.press("save", eat_off=[b.key]).is_checking
    contest = typist.press("change").check().save()
    assert [row[:2] for row in results(contest)] == [(1, b), (2, a), (2, c)]
    assert "after an eat-off" in host.get(contest.get_absolute_url()).text


def test_a_result_sent_twice_is_saved_once_however_much_later(host, league):
    exhibition = Typist(host, league).check(lines(rated(league), 30, 31))
    planned = cast.scheduled(league, size=2)
    scheduled = Typist(host, planned).check(lines(seated(planned), 20, 21))
    exhibition.save()
    assert exhibition.press("save").response.status_code == 302
    scheduled.save()
    SentForm.objects.all().delete()
    assert "Both would count" in exhibition.press("save").text
    assert scheduled.press("save").response.url == planned.get_absolute_url()
    assert Contest.objects.count() == 2
    assert not planned.corrections.exists()


def test_a_contest_whose_cards_are_drawn_meanwhile_takes_no_result(host, contest):
    typist = Typist(host, contest).check(lines(seated(contest), *range(20, 30)))
    cast.step(contest)
    assert "started with cards" in typist.press("save").text
    assert typist.fields["total"][:2] == ["20", "21"]
    assert not contest.entries.exclude(total=None).exists()


def test_no_odd_value_in_a_filled_form_gives_a_500(host, league):
    contest = cast.lock(cast.contests_of(cast.season(league, ["Hot Dogs"], None, field_size=2))[0])
    typist = Typist(host, contest).check(lines(seated(contest), "1 " * 10, 10))
    typed(host, contest, lines(seated(contest), 5, 6))
    sent = typist.fields | {"reason": "Why not", "do": "save", "by_minute": "on"}
    odd = [
        "",
        "\x00",
        "9" * 5000,
        "-1",
        "0001-01-01",
        '{"details": {"x": []}, "rows": [{}]}',
        "²\t٣",
    ]
    statuses = {
        host.post(typist.path, sent | {name: value}).status_code
        for name in [*sent, "eat_off", "add"]
        for value in odd
    }
    assert statuses <= {200, 302, 400}
    assert not contest.corrections.exists()
