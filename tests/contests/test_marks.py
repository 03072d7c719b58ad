from importlib import import_module

import pytest
from django.db import connection

from contests.models import Contest, Entry
from contests.seasons.actions import void_contest
from tests import cast


def marks(contest):
    stored = Contest.objects.get(pk=contest.pk)
    return stored.record_to_beat, [entry.best_to_beat for entry in stored.field]


def set_by(*contests):
    """The marks that these contests, which all have one field, leave to beat."""
    fields = [[e.total if e.place else None for e in each.field] for each in contests]
    bests = [max(filter(None, totals), default=None) for totals in zip(*fields, strict=True)]
    return max(filter(None, bests)), bests


@pytest.fixture
def weak(league):
    """Locked before anything is played, with a field that cannot reach the usual one's best."""
    strongest = league.eaters.rated_for(food := cast.food(league)).order_by("key")[:10]
    cards = {eater: eater.ratings for eater in strongest}
    for eater, card in cards.items():
        league.eaters.filter(pk=eater.pk).update(ratings=card | {food.key: "X"})
    contest = cast.locked(league)
    for eater, card in cards.items():
        league.eaters.filter(pk=eater.pk).update(ratings=card)
    return contest


def test_a_total_below_a_record_set_after_the_lock_is_no_record(watcher, league, weak):
    first = cast.step(cast.locked(league), "end")
    assert marks(weak) == set_by(first)
    cast.step(weak, "end")
    assert "New league record" not in watcher.get(weak.get_absolute_url()).text


def test_a_void_takes_its_marks_from_contests_in_play_and_from_later_results(
    watcher, hana, league, weak, finished
):
    cast.step(weak, "minute")
    assert marks(weak) == set_by(finished)
    weak = cast.step(weak, "end")
    strong, waiting = cast.step(cast.locked(league), "end"), cast.locked(league)
    void_contest(finished.pk, reason="Rain", by=hana)
    assert marks(weak) == (None, [None] * 10)
    assert marks(strong) == set_by(weak)
    assert marks(waiting) == set_by(weak, strong)
    assert "New league record" in watcher.get(strong.get_absolute_url()).text


def test_another_length_of_the_same_food_keeps_its_own_marks(league, contest):
    Contest.objects.update(minutes=12)
    cast.step(cast.locked(league), "end")
    assert marks(contest) == (None, [None] * 10)


def test_the_upgrade_corrects_marks_that_were_stored_wrong(league, hana):
    contests = [cast.locked(league) for _ in range(4)]
    for contest in contests[2::-1]:
        cast.step(contest, "end")
    void_contest(contests[2].pk, reason="Rain", by=hana)
    counted = [contests[0], contests[1], contests[3]]
    right = [marks(contest) for contest in counted]
    Contest.objects.update(record_to_beat=1), Entry.objects.update(best_to_beat=1)
    with connection.cursor() as cursor:
        cursor.execute(import_module("contests.migrations.0004_correct_marks").CORRECT)
    assert [marks(contest) for contest in counted] == right
