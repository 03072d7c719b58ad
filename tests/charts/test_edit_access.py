"""Who may edit a box, and what a contest sees while they do."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.urls import reverse

from charts.editor import editing
from charts.models import Box, Chart, Food
from tests import cast


def urls(slug, box):
    food, chart = box.foods.first(), box.charts.get(name="Crumbs")
    return [
        *(reverse(name, args=[slug]) for name in ("new-food", "new-event-chart", "new-push-chart")),
        *(reverse(f"{verb}-food", args=[slug, food.pk]) for verb in ("edit", "delete")),
        *(reverse(f"{verb}-chart", args=[slug, chart.pk]) for verb in ("edit", "delete")),
    ]


def everything():
    return [list(model.objects.order_by("pk").values()) for model in (Box, Chart, Food)]


def test_only_admins_edit(league, member, watcher, outsider):
    before = everything()
    for client, status in [(member, 403), (watcher, 403), (outsider, 404)]:
        assert [client.post(url).status_code for url in urls(league.slug, league.box)] == [
            status
        ] * 7
    assert everything() == before


def test_no_id_reaches_another_leagues_box(admin, league, other_league):
    before = everything()
    answers = [admin.post(url).status_code for url in urls(league.slug, other_league.box)[3:]]
    assert answers == [404, 302, 404, 302]
    assert everything() == before


def test_the_deck_is_neither_edited_by_row_nor_deleted(admin, league):
    args = [league.slug, league.box.charts.get(kind="deck").pk]
    assert admin.get(reverse("edit-chart", args=args)).status_code == 404
    admin.post(reverse("delete-chart", args=args))
    assert league.box.charts.filter(kind="deck")


def someone_is_waiting():
    with connection.cursor() as cursor:
        cursor.execute("SELECT FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))")
        return cursor.rowcount > 0


@pytest.mark.django_db(transaction=True)
def test_a_contest_cannot_be_locked_on_a_half_edited_box(league):
    contest = cast.scheduled(league)
    food = league.box.foods.get(name="Hot Dogs")

    def lock():
        try:
            return cast.lock(contest)
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool, editing(league.box, None) as editor:
        editor.put_food(food, {"unit": "franks"}, None)
        locking = pool.submit(lock)
        while not (locking.done() or someone_is_waiting()):
            time.sleep(0.01)
        assert not locking.done()
        editor.put_events({"pre": [{"from": 1, "to": 100, "text": "Late.", "effect": "none"}]})

    frozen = str(locking.result().chart_set.data)
    assert "franks" in frozen
    assert "Late." in frozen
