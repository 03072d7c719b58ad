"""A contest's marks: the record and the personal bests that its eaters have to beat.

They are stored on the contest, so that a card costs no search of the results. A finish, a void or
a correction changes them for other contests, which are put right at once and so agree with the
record book.
"""

from collections.abc import Iterable, Iterator
from datetime import datetime

from django.db.models import Max, Prefetch, Q

from charts.pieces.amount import Amount
from contests.briefings import keep_replaced_marks
from contests.models import Contest, Entry, Stage
from contests.models.contest import IN_PLAY
from contests.models.entry import EntryQuerySet
from contests.revisions import publish


def set_marks(contest: Contest) -> None:
    """Give a contest that is being locked its marks. The caller saves it and its field."""
    _assign(contest, _bests(Entry.objects.comparable_with(contest)))


def correct_marks_after(ended: Contest) -> None:
    """Correct every comparable contest that is in play, or that finished after this one ended."""
    _correct(ended, Q(ended_at__gt=ended.ended_at) | Q(ended_at=ended.ended_at, pk__gt=ended.pk))


def correct_marks_since(like: Contest, since: datetime) -> None:
    """As `correct_marks_after`, for results that were put into the past at `since` or later."""
    _correct(like, Q(ended_at__gte=since))


def _correct(like: Contest, ended: Q) -> None:
    later = Contest.objects.filter(
        Q(stage__in=IN_PLAY) | Q(ended, stage=Stage.FINISHED),
        food=like.food_id,
        unit=like.unit,
        minutes=like.minutes,
        reenacts=None,
    )
    seated = Prefetch("entries", Entry.objects.order_by("seat"), "seated")
    if not (contests := list(later.order_by("ended_at", "pk").prefetch_related(seated))):
        return
    bests = _bests(Entry.objects.comparable_with(like).exclude(contest__in=contests))
    for contest in contests:
        contest.field = vars(contest)["seated"]
    for contest in assign_in_order(contests, bests):
        Entry.objects.resave(contest.field, ["best_to_beat"])
        publish(contest, "record_to_beat", "briefing")


def assign_in_order(contests: Iterable[Contest], bests: dict[int, Amount]) -> Iterator[Contest]:
    """Set the marks of comparable contests, earliest first, and yield those that changed."""
    for contest in contests:
        if _assign(contest, bests):
            yield contest
        for entry in contest.field:
            if entry.place and entry.total is not None:
                bests[entry.eater_id] = max(entry.total, bests.get(entry.eater_id, 0))


def _bests(results: EntryQuerySet) -> dict[int, Amount]:
    return dict(results.values_list("eater").annotate(Max("total")))


def _assign(contest: Contest, bests: dict[int, Amount]) -> bool:
    """Set the marks from each eater's best, and say whether any changed."""
    before = [contest.record_to_beat, *(entry.best_to_beat for entry in contest.field)]
    contest.record_to_beat = max(bests.values(), default=None)
    for entry in contest.field:
        entry.best_to_beat = bests.get(entry.eater_id)
    changed = before != [contest.record_to_beat, *(entry.best_to_beat for entry in contest.field)]
    if changed:
        keep_replaced_marks(contest, before)
    return changed
