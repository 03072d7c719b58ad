"""A manager's private queue. Each change says where an eater goes, so sending it twice is safe."""

from collections.abc import Iterator
from contextlib import contextmanager

from charts.pieces.faults import RuleError
from contests.seasons.models import Season
from contests.seasons.stables.market.window import stable_run_by
from contests.seasons.stables.models import Draft, Queue, Stable
from contests.seasons.writes import season_write
from roster.models import User


def queue_of(stable: Stable) -> Queue:
    """Signed eaters stay in it unseen, so that an undo puts them back in their places."""
    return Queue.objects.filter(stable=stable).first() or Queue(stable=stable)


@contextmanager
def _editing(season: Season, user: User) -> Iterator[Queue]:
    with season_write(season) as stored:
        if stored.draft.phase == Draft.Phase.DONE:
            raise RuleError("The draft is over, so there is nothing to queue for.")
        queue = queue_of(stable_run_by(stored, user))
        yield queue
        queue.save()


def add(season: Season, user: User, eater: int) -> None:
    with _editing(season, user) as queue:
        if not season.eaters.active().filter(pk=eater).exclude(holdings__season=season).exists():
            raise RuleError("That eater is not free to be drafted.")
        if eater not in queue.eaters:
            queue.eaters.append(eater)


def drop(season: Season, user: User, eater: int) -> None:
    with _editing(season, user) as queue:
        queue.eaters = [pk for pk in queue.eaters if pk != eater]


def put_before(season: Season, user: User, eater: int, other: int) -> None:
    with _editing(season, user) as queue:
        if eater != other and {eater, other} <= set(queue.eaters):
            queue.eaters.remove(eater)
            queue.eaters.insert(queue.eaters.index(other), eater)


def set_at_once(season: Season, user: User, *, at_once: bool) -> None:
    with _editing(season, user) as queue:
        queue.at_once = at_once
