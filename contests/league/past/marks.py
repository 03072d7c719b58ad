"""The records and personal bests to beat, once older results have been put among a league's own."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping

from django.db.models import F, Q
from django.utils import timezone

from contests.league.past.pieces import PastContest
from contests.marks import assign_in_order
from contests.models import Contest, Entry, Stage
from contests.models.contest import IN_PLAY
from roster.eaters.rating.results import food_key
from roster.models import League
from roster.notify import CONTEST, notify

_Made = Mapping[PastContest, Contest]


def set_imported(league: League, made: _Made, new_foods: Container[str]) -> None:
    """Give the unsaved contests their marks. `made` has the earliest first."""
    for contests in _comparable(league, made, new_foods):
        list(assign_in_order(contests, {}))


def correct_stored(league: League, made: _Made, new_foods: Container[str]) -> None:
    """Put right those that were there before, in bulk. Call it inside the league's write."""
    imported = set(made.values())
    changed = [
        contest
        for contests in _comparable(league, made, new_foods)
        if not imported.issuperset(contests)
        for contest in assign_in_order(contests, {})
    ]
    entries = [entry for contest in changed for entry in contest.field]
    Entry.objects.resave(entries, ["best_to_beat"])
    called = [contest for contest in changed if contest.draw_count]
    Contest.objects.bulk_update(called, ["briefing"], batch_size=100)
    by_record = defaultdict(list)
    for contest in changed:
        by_record[contest.record_to_beat].append(contest.pk)
    for record, ids in by_record.items():
        Contest.objects.filter(pk__in=ids).update(
            record_to_beat=record, revision=F("revision") + 1, touched_at=timezone.now()
        )
    for contest in changed:
        if contest.stage in IN_PLAY:
            notify(CONTEST, contest.pk)


def _comparable(league: League, made: _Made, new_foods: Container[str]) -> Iterator[list[Contest]]:
    """For each food, unit and length, the imported and stored contests in the order of history."""
    groups = defaultdict(list)
    for past, contest in made.items():
        food = key if (key := food_key(past.food)) in new_foods else contest.food_id
        groups[food, contest.unit, contest.minutes].append(contest)
    stored = league.contests.filter(
        Q(stage__in=IN_PLAY) | Q(stage=Stage.FINISHED),
        food__in={food for food, _, _ in groups if isinstance(food, int)},
        reenacts=None,
    ).exclude(pk__in=[contest.pk for contest in made.values() if contest.pk])
    by_id = stored.in_bulk()
    for contest in by_id.values():
        contest.field = []
    for entry in Entry.objects.filter(contest__in=list(by_id)).order_by("seat"):
        by_id[entry.contest_id].field.append(entry)
    for contest in by_id.values():
        groups.get((contest.food_id, contest.unit, contest.minutes), []).append(contest)
    now = timezone.now()
    for contests in groups.values():
        yield sorted(contests, key=lambda c: (c.ended_at or now, c.pk or float("inf")))
