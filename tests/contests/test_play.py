import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import DatabaseError, connection, transaction

from contests import play
from contests.engine import record
from contests.engine.places import placings
from contests.engine.steps import Step
from contests.models import ChartSet, Contest, Draw
from roster.eaters.editing import save_eater
from tests import cast


def advance(client, contest, step="card", seen=0, **options):
    return client.post(f"/contests/{contest.pk}/advance/", {"step": step, "seen": seen}, **options)


def test_each_card_is_a_row_that_says_who_drew_it(host, hana, contest):
    advance(host, contest)
    draw = Draw.objects.get()
    assert (draw.number, draw.minute, draw.entry, draw.by) == (1, 1, contest.field[0], hana)
    assert draw.purpose in {"mod", "event card"}


def test_htmx_gets_the_frame_and_a_plain_form_gets_the_page(host, contest):
    assert advance(host, contest, headers=cast.HTMX).text.startswith('<div id="frame"')
    assert advance(host, contest, seen=1).url == contest.get_absolute_url()
    assert Draw.objects.count() == 2


def test_an_old_tab_draws_nothing_and_is_shown_the_table(host, contest):
    advance(host, contest)
    response = advance(host, contest, "end", seen=0, headers=cast.HTMX)
    assert Draw.objects.count() == 1
    assert 'name="seen" value="1"' in response.text
    assert "moved on" in response.headers["HX-Trigger"]


def test_only_a_host_draws(contest, admin, member, watcher, outsider, stranger):
    clients = [admin, member, watcher, outsider, stranger]
    assert [advance(c, contest).status_code for c in clients] == [403, 403, 403, 404, 404]
    assert not Draw.objects.exists()


def test_a_finished_contest_takes_no_more_cards(host, finished):
    advance(host, finished, seen=finished.draw_count)
    assert Draw.objects.count() == finished.draw_count


@pytest.mark.django_db(transaction=True)
def test_ten_connections_at_once_advance_it_once(contest):
    ready = threading.Barrier(10)

    def click(_):
        try:
            connection.ensure_connection()
            ready.wait()
            return bool(play.advance(contest.pk, step=Step.CARD, seen=0, by=None))
        except play.AlreadyDrawnError:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(10) as pool:
        assert sum(pool.map(click, range(10))) == 1
    assert Draw.objects.count() == Contest.objects.get().draw_count == 1


@pytest.mark.parametrize(("model", "change"), [(Draw, {"card": 5}), (ChartSet, {"data": {}})])
def test_postgres_refuses_to_change_what_was_played(finished, model, change):
    with pytest.raises(DatabaseError, match="Cannot update"), transaction.atomic():
        model.objects.update(**change)


def test_edits_after_the_lock_change_nothing_in_the_contest(league, hana, host, contest):
    def shown():
        return [
            cast.body(host.get(f"/contests/{contest.pk}/{f}")) for f in ("sheet.csv", "record.json")
        ]

    def demote(name):
        eater = league.eaters.get(pk=contest.field[0].eater_id)
        typed = {"name": f"Renamed {name}", cast.food(league).key: name}
        save_eater(league, eater.pk, eater.values(), typed, hana)

    cast.step(contest, "minute")
    before = shown()
    demote("X")
    assert shown() == before
    cast.step(contest, "end")
    before = shown()
    demote("A")
    assert shown() == before
    assert record.replay(json.loads(before[1])).verified


def test_the_stored_results_are_the_engines(finished):
    contest = Contest.objects.get()
    expected = {p.line.name: (p.place, p.total, p.line.status) for p in placings(contest.game())}
    assert {e.name: (e.place, e.total, e.status) for e in contest.field} == expected


def test_equal_charts_are_stored_once(league, other_league):
    for each in (league, league, other_league):
        cast.locked(each)
    assert ChartSet.objects.count() == 1


def test_the_lock_notes_the_marks_to_beat(league, finished):
    again = cast.locked(league)
    totals = [entry.total if entry.place else None for entry in finished.field]
    assert [entry.best_to_beat for entry in again.field] == totals
    assert again.record_to_beat == max(filter(None, totals))


def test_the_seed_is_hidden_until_the_end(host, contest):
    host.post("/spoilers/", {"switch": "off"})

    def everything():
        files = ["", "record.json", "draws.csv", "sheet.csv"]
        return "".join(cast.body(host.get(f"/contests/{contest.pk}/{f}")) for f in files)

    cast.step(contest, "minute")
    assert contest.secret_seed.hex() not in everything()
    cast.step(contest, "end")
    assert contest.secret_seed.hex() in everything()


def test_voiding_needs_a_reason_shows_it_and_stops_play(host, watcher, contest):
    url = f"/contests/{contest.pk}/void/"
    assert "required" in host.post(url, {"reason": " "}).text
    host.post(url, {"reason": "The dog ate the deck"})
    advance(host, contest)
    page = watcher.get(contest.get_absolute_url()).text
    assert "The dog ate the deck" in page
    assert contest.secret_seed.hex() in watcher.get(f"/contests/{contest.pk}/fair/").text
    assert not Draw.objects.exists()
