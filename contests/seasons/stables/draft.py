"""The snake draft."""

from collections.abc import Sequence

from django.db import transaction

from charts.pieces.faults import RuleError
from contests.luck import LUCK
from contests.seasons.models import Season
from contests.seasons.stables.managers import hold_draft, note
from contests.seasons.stables.models import Draft, Signing, Stable
from contests.seasons.stables.outlook import Outlook
from contests.seasons.stables.strategy import best_signing
from roster.models import User


def whose_pick(stables: Sequence[Stable], made: int) -> Stable:
    """Each round runs back the way that the last one came."""
    lap, place = divmod(made, len(stables))
    return stables[-1 - place if lap % 2 else place]


@transaction.atomic
def start(season: Season) -> None:
    draft = hold_draft(season)
    if not season.stables.exists():
        raise RuleError("There is no stable yet to draft for.")
    _open(draft)


def _open(draft: Draft) -> None:
    if draft.phase == Draft.Phase.GATHERING:
        stables = list(draft.season.stables.all())
        for order, stable in enumerate(LUCK.sample(stables, len(stables))):
            stable.order = order
            stable.save()
        draft.phase = Draft.Phase.PICKING
        _Room(draft).run_autopilots()


@transaction.atomic
def pick(season: Season, seen: int, eater_id: int | None, by: User, *, is_host: bool) -> None:
    """A manager signs an eater. With none named, a host has a sensible pick made for them."""
    room = _Room(hold_draft(season))
    if room.draft.phase != Draft.Phase.PICKING or room.made != seen:
        raise RuleError("The draft had moved on, so no pick was made.")
    manager = room.up().manager
    is_theirs = manager and manager.user_id == by.pk
    if not is_theirs and not (is_host and eater_id is None):
        raise RuleError(f"This pick belongs to {room.up().name}.")
    if eater_id is not None and eater_id not in room.outlook.undrafted():
        raise RuleError("That eater is not free to be drafted.")
    if room.has_picks_left():
        if manager and not is_theirs:
            note(season, by, "had a pick made for", room.up().name)
        room.sign(eater_id)
    room.run_autopilots()


@transaction.atomic
def carry_on(season: Season) -> None:
    """For when the manager whose pick it is has stepped down or left the league."""
    if (draft := hold_draft(season)).phase == Draft.Phase.PICKING:
        _Room(draft).run_autopilots()


@transaction.atomic
def finish(season: Season, by: User | None = None) -> None:
    """Make every pick that is left. The first lock does this too, so that no season waits."""
    draft = hold_draft(season)
    _open(draft)
    if draft.phase != Draft.Phase.DONE:
        _Room(draft).run_autopilots(for_everyone=True)
        if by:
            note(season, by, "had the remaining picks made in", "the draft")


class _Room:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.stables = list(draft.season.stables.select_related("manager"))
        self.outlook = Outlook(draft.season)

    @property
    def made(self) -> int:
        return len(self.outlook.owners)

    def up(self) -> Stable:
        return whose_pick(self.stables, self.made)

    def has_picks_left(self) -> bool:
        picks = len(self.stables) * self.draft.eaters_each
        return self.made < picks and bool(self.outlook.undrafted())

    def sign(self, eater_id: int | None) -> None:
        stable, outlook = self.up(), self.outlook
        pk = eater_id or best_signing(
            outlook.worths, outlook.owned_by(stable.pk), outlook.undrafted(), self.draft.starts_each
        )
        Signing.objects.create(
            season=self.draft.season, number=self.made + 1, stable=stable, eater_id=pk
        )
        outlook.owners[pk] = stable.pk

    def run_autopilots(self, *, for_everyone: bool = False) -> None:
        while self.has_picks_left() and (for_everyone or not self.up().manager):
            self.sign(None)
        if not self.has_picks_left():
            self.draft.phase = Draft.Phase.DONE
        self.draft.save()
