"""What the draft room shows to one visitor. Only the queue in it is theirs alone."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.functional import cached_property

from charts.models import Change
from contests.engine.setup import LARGEST_FIELD
from contests.seasons.models import Fixture, Season
from contests.seasons.stables import joining, undoing
from contests.seasons.stables.board import Board
from contests.seasons.stables.carrying_over import could_keep, season_before
from contests.seasons.stables.draft import keepers_of
from contests.seasons.stables.draft_log import latest_lines
from contests.seasons.stables.market.window import Window
from contests.seasons.stables.models import Draft, Queue, Signing, Stable
from contests.seasons.stables.models.stable import shown_in
from contests.seasons.stables.pool import Pool, pool
from contests.seasons.stables.queues import queue_of
from contests.seasons.stables.strategy import value
from contests.spoilers.missed import Spoilers
from roster.models import Eater, Membership


@dataclass(frozen=True)
class Queued:
    """An eater in the queue, with the moves that the page offers, each as `eater-before`."""

    eater: Eater
    to_top: str
    up: str
    down: str


class Room:
    """A page asks for `key` every second, so all else is worked out only when it is shown."""

    def __init__(self, season: Season, member: Membership | None, spoilers: Spoilers) -> None:
        self._spoilers = spoilers
        self.season, self.member, self.draft = season, member, season.draft
        self.stables = shown_in(season)
        self.mine = next((s for s in self.stables if member and s.manager == member), None)
        self.up = next((s for s in self.stables if s.pk == self.draft.up_id), None)
        self.is_gathering = self.draft.phase == Draft.Phase.GATHERING
        self.is_done = self.draft.phase == Draft.Phase.DONE

    @cached_property
    def key(self) -> str:
        """Changes whenever the room does. It tells nothing of anyone else's queue."""
        state = [
            (self.draft.phase, self.draft.turn, self.draft.keeps, self.can_change),
            [(stable.name, stable.colour, stable.manager_id) for stable in self.stables],
            [member.pk for member in self.without_seats],
            self.mine and self.mine.keepers,
            self.is_done or sorted(self.season.eaters.active().values_list("pk", flat=True)),
            self.queue and (self.queue.eaters, self.queue.at_once),
        ]
        return salted_hmac("draft room", repr(state)).hexdigest()[:12]

    @cached_property
    def can_change(self) -> bool:
        """Until the first lock, an undo can reopen even a draft that is done."""
        return not (self.is_done and Window(self.season).locked)

    @cached_property
    def board(self) -> Board:
        return Board(self.season, self.draft, self.stables)

    @cached_property
    def pool(self) -> Pool | None:
        return None if self.is_done else pool(self.board, self._spoilers.missed)

    @property
    def signed(self) -> list[tuple[Stable, list[Signing]]]:
        signings = self.board.signings
        return [(s, [each for each in signings if each.stable_id == s.pk]) for s in self.stables]

    @cached_property
    def turns_left(self) -> list[Stable]:
        return self.board.turns_left()

    @property
    def progress(self) -> str:
        made = len(self.board.signings)
        return f"Signing {made + 1} of {made + len(self.turns_left)}"

    @property
    def latest(self) -> str:
        last = self.board.signings[-1] if self.board.signings else None
        if not last or last.is_keeper:
            return ""
        return f"{last.eater.name}, to {self.board.stables[last.stable_id].name}"

    @property
    def spans_night(self) -> bool:
        """Whether the turn has more time left than its clock, for that reason."""
        ends, clock = self.draft.due_at, self.draft.clock
        return bool(ends and clock and not self.draft.is_extended and ends > timezone.now() + clock)

    @property
    def next_night(self) -> tuple[datetime, datetime] | None:
        """As moments, so that each visitor reads its hours in their own zone."""
        night = self.board.night
        return next(night.spans(timezone.now())) if night else None

    @property
    def turns_before_mine(self) -> int:
        return self.turns_left.index(self.mine) if self.mine in self.turns_left else 0

    @cached_property
    def queue(self) -> Queue | None:
        return queue_of(self.mine) if self.mine and not self.is_done else None

    @cached_property
    def queued_ids(self) -> list[int]:
        free = set(self.board.free())
        return [pk for pk in self.queue.eaters if pk in free] if self.queue else []

    @property
    def queued(self) -> list[Queued]:
        ids = self.queued_ids
        return [
            Queued(
                self.board.outlook.eaters[pk],
                to_top=f"{pk}-{ids[0]}" if n else "",
                up=f"{pk}-{ids[n - 1]}" if n else "",
                down=f"{ids[n + 1]}-{pk}" if pk != ids[-1] else "",
            )
            for n, pk in enumerate(ids)
        ]

    @cached_property
    def without_seats(self) -> list[Membership]:
        if self.is_done or len(self.stables) < self.season.field_size:
            return []
        return list(joining.waiting_for_stables(self.season).select_related("user"))

    @property
    def could_seat_more(self) -> bool:
        return self.season.field_size < LARGEST_FIELD

    @cached_property
    def why_no_stable(self) -> str:
        return joining.why_none(self.season, self.member) if self.member else ""

    @cached_property
    def to_undo(self) -> list[Signing]:
        return undoing.to_undo(self.board)

    @cached_property
    def why_it_stands(self) -> str:
        return undoing.why_it_stands(self.board)

    @cached_property
    def lines(self) -> list[Change]:
        return latest_lines(self.season.league.box_id, self.season.pk)

    @cached_property
    def follows(self) -> Season | None:
        return season_before(self.season)

    @cached_property
    def first_timed(self) -> Fixture | None:
        return self.season.fixtures.in_order().first() if self.season.starts_itself else None

    @property
    def carries_over(self) -> bool:
        """Whether the visitor has keepers to choose, or would if a host allowed some."""
        return bool(self.member and self.is_gathering and self.follows)

    @cached_property
    def keepers(self) -> list[tuple[Eater, bool, str]]:
        """Each eater who could be kept, whether they will be, and the points to expect of them."""
        if not (self.mine and self.carries_over):
            return []
        outlook, could = self.board.outlook, could_keep(self.season)[self.mine.league_stable_id]
        kept = keepers_of(self.mine, could, outlook, self.draft)
        worth = {eater: value(outlook.worths, eater.pk, self.draft.starts_each) for eater in could}
        best_first = sorted(could, key=worth.__getitem__, reverse=True)
        return [(eater, eater.pk in kept, f"{worth[eater]:.0f}") for eater in best_first]
