"""A draft as it stands, and the steps that move it on. All are taken inside the league's write."""

from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import timedelta
from math import ceil
from typing import TypeVar

from django.db.models import QuerySet
from django.utils import timezone

from charts.queries import compiled
from contests.seasons.lineups import top_up_eaters
from contests.seasons.models import Season
from contests.seasons.stables.deadlines import Night, deadline
from contests.seasons.stables.models import Draft, Holding, Queue, Signing, Stable
from contests.seasons.stables.outlook import Outlook
from contests.seasons.stables.signals import draft_over, on_the_clock
from contests.seasons.stables.strategy import best_signing
from roster.notify import wake_clock

K = TypeVar("K")

POOL_PER_SIGNING = 1.5


def snake(wanted: Mapping[K, int]) -> list[K]:
    """Who signs when: the order reverses each round, and whoever has enough drops out."""
    rounds = range(max(wanted.values(), default=0))
    order = list(wanted)
    return [each for n in rounds for each in order[:: -1 if n % 2 else 1] if wanted[each] > n]


def still_to_sign(wanted: Mapping[K, int], made: Mapping[K, int]) -> list[K]:
    """The turns that are left. A stable that came late has the turns that it missed first."""
    turns, left = Counter[K](), []
    for each in snake(wanted):
        turns[each] += 1
        if turns[each] > made.get(each, 0):
            left.append(each)
    return left


def fill_pool(season: Season) -> None:
    signings = season.stables.count() * season.draft.eaters_each
    top_up_eaters(season, ceil(POOL_PER_SIGNING * signings))


class Board:
    def __init__(
        self, season: Season, draft: Draft | None = None, stables: Iterable[Stable] = ()
    ) -> None:
        """A page passes the `draft` and `stables` that it has just read. A write reads afresh."""
        self.season, self.outlook = season, Outlook(season)
        self.draft = draft or Draft.objects.get(season=season)
        self.stables = {stable.pk: stable for stable in stables or season.stables.shown()}
        self.signings = _signings(season.pk)

    @property
    def up(self) -> Stable | None:
        return self.stables.get(self.draft.up_id or 0)

    @property
    def night(self) -> Night | None:
        begins, ends = self.draft.night_from, self.draft.night_until
        return Night(begins, ends, self.season.league.zone) if begins and ends else None

    def free(self) -> list[int]:
        """An eater who was signed and later released is left to the market."""
        signed = {signing.eater_id for signing in self.signings}
        return [pk for pk in self.outlook.undrafted() if pk not in signed]

    def turns_left(self) -> list[Stable]:
        wanted = {stable: self.draft.eaters_each - stable.kept for stable in self.stables.values()}
        made = Counter(self.stables[each.stable_id] for each in self.signings if not each.is_keeper)
        turns = still_to_sign(wanted, made)
        if self.up in turns:  # Not even a latecomer interrupts a turn.
            turns.insert(0, turns.pop(turns.index(self.up)))
        return turns[: len(self.free())]

    def sign(
        self, stable: Stable, eater_id: int | None, how: Signing.How, *, is_forced: bool = False
    ) -> None:
        """With no eater named, the first in the stable's queue, or else autopilot's choice.

        `is_forced` says that a host has cut the manager's turn short.
        """
        owned, starts = self.outlook.owned_by(stable.pk), self.draft.starts_each
        queued = None if eater_id else self._first_queued(stable)
        pk = eater_id or queued or best_signing(self.outlook.worths, owned, self.free(), starts)
        self._record(stable, pk, how=how, is_forced_from_queue=is_forced and bool(queued))

    def keep(self, stable: Stable, eater_id: int) -> None:
        self._record(stable, eater_id, is_keeper=True)

    def _record(self, stable: Stable, eater_id: int, **kind: object) -> None:
        whose = {"season": self.season, "stable": stable, "eater_id": eater_id}
        self.signings.append(Signing.objects.create(number=len(self.signings) + 1, **whose, **kind))
        Holding.objects.create(**whose)
        self.outlook.owners[eater_id] = stable.pk
        self.draft.up, self.draft.turn = None, self.draft.turn + 1

    def _first_queued(self, stable: Stable, **only_if: bool) -> int | None:
        queue = stable.manager and Queue.objects.filter(stable=stable, **only_if).first()
        free = set(self.free())
        return next((pk for pk in queue.eaters if pk in free), None) if queue else None

    def move_on(self, *, for_everyone: bool = False, at_least: timedelta = timedelta()) -> None:
        """Make every signing that needs nobody, and then wait for a manager or end the draft."""
        while turns := self.turns_left():
            stable = turns[0]
            if for_everyone or not stable.manager:
                self.sign(stable, None, Signing.How.AUTOPILOT, is_forced=for_everyone)
            elif wanted := self._first_queued(stable, at_once=True):
                self.sign(stable, wanted, Signing.How.MANAGER)
            else:
                self._wait_for(stable, at_least)
                return
        draft = self.draft
        draft.phase, draft.up, draft.due_at, draft.is_paused = Draft.Phase.DONE, None, None, False
        draft.save()
        draft_over.send(Draft, season=self.season)

    def restart_turn(self, at_least: timedelta = timedelta()) -> None:
        """Give whoever is up a full clock, or none if the draft is stopped. Nobody is signed."""
        self.draft.turn += 1
        if self.up:
            self._wait_for(self.up, at_least)

    def _wait_for(self, stable: Stable, at_least: timedelta) -> None:
        """`at_least` is the time that a turn gets after the site has been down."""
        draft, league = self.draft, self.season.league
        draft.up, draft.due_at, draft.is_extended = stable, None, bool(at_least)
        is_going = self.season.under_way and not (draft.is_paused or league.archived)
        if is_going and draft.clock:
            draft.due_at = deadline(timezone.now(), max(draft.clock, at_least), self.night)
            wake_clock(Draft)
        draft.save()
        if is_going:
            on_the_clock.send(Draft, stable=stable, deadline=draft.due_at, turn=draft.turn)


@compiled
def _signings(season: int) -> QuerySet[Signing]:
    return Signing.objects.filter(season=season).select_related("eater")
