"""The draft, in which the stables take turns to sign eaters."""

from collections.abc import Mapping, Sequence
from heapq import nlargest
from math import ceil
from typing import TypeVar

from charts.pieces.faults import RuleError
from contests.seasons.lineups import top_up_eaters
from contests.seasons.models import Season
from contests.seasons.stables.carrying_over import could_keep, worst_first
from contests.seasons.stables.models import Draft, Holding, Signing, Stable
from contests.seasons.stables.outlook import Outlook
from contests.seasons.stables.signals import draft_over, on_the_clock
from contests.seasons.stables.strategy import best_signing, value
from contests.seasons.writes import season_write
from roster.log import log
from roster.models import Eater, User

K = TypeVar("K")


POOL_PER_SIGNING = 1.5


def snake(wanted: Mapping[K, int]) -> list[K]:
    """Who signs when: the order reverses each round, and whoever has enough drops out."""
    rounds = range(max(wanted.values(), default=0))
    order = list(wanted)
    return [each for n in rounds for each in order[:: -1 if n % 2 else 1] if wanted[each] > n]


def next_to_sign(stables: Sequence[Stable], made: int, eaters_each: int) -> Stable:
    """`made` counts the keepers too, who are all signed as the draft starts."""
    order = snake({stable: eaters_each - stable.kept for stable in stables})
    return order[made - sum(stable.kept for stable in stables)]


def turn_is_open(stable_id: int, turn: int) -> bool:
    """Whether the draft still waits for the turn that `on_the_clock` reported."""
    return Draft.objects.filter(up=stable_id, turn=turn, is_paused=False).exists()


def choose_keepers(season: Season, user: User, eaters: Sequence[int]) -> None:
    """Say whom the user's stable keeps when the draft starts."""
    with season_write(season) as stored:
        if stored.draft.phase != Draft.Phase.GATHERING:
            raise RuleError("The draft has started, so the keepers are set.")
        if not (stable := stored.stables.filter(manager__user=user).first()):
            raise RuleError("You run no stable in this season.")
        if len(eaters) > stored.draft.keeps:
            raise RuleError(f"A stable can keep {stored.draft.keeps} at most.")
        if set(eaters) - {eater.pk for eater in could_keep(stored)[stable.league_stable_id]}:
            raise RuleError("One of those eaters can no longer be kept. Choose again.")
        stable.keepers = list(eaters)
        stable.save()


def keepers_of(stable: Stable, could: Sequence[Eater], outlook: Outlook, draft: Draft) -> list[int]:
    """The manager's choice of those who could be kept, or else autopilot's."""
    able = [eater.pk for eater in could]
    if stable.keepers is not None:
        return [pk for pk in stable.keepers if pk in able][: draft.keeps]
    return nlargest(draft.keeps, able, key=lambda pk: value(outlook.worths, pk, draft.starts_each))


def start(season: Season) -> None:
    with season_write(season) as stored:
        if not stored.stables.exists():
            raise RuleError("There is no stable yet to draft for.")
        _open(stored)
        run_autopilots(stored)


def sign(season: Season, seen: int, eater_id: int | None, by: User, *, is_host: bool) -> None:
    """A manager signs an eater. With none named, autopilot chooses, for them or for a host."""
    with season_write(season) as stored:
        board = _Board(stored)
        if board.draft.phase != Draft.Phase.SIGNING or board.made != seen:
            raise RuleError("The draft had moved on, so nobody was signed.")
        stable = board.up()
        is_theirs = stable.manager and stable.manager.user_id == by.pk
        if not is_theirs and not (is_host and eater_id is None):
            raise RuleError(f"{stable.name} signs next.")
        if eater_id is not None and eater_id not in board.outlook.undrafted():
            raise RuleError("That eater is not free to be drafted.")
        if board.has_more():
            if not is_theirs:
                log(season.league, by, "had an eater signed for", stable.name, season_id=season.pk)
            board.sign(eater_id)
        board.run_autopilots()


def finish(season: Season, by: User | None = None) -> None:
    """Have autopilot make every signing that is left. The first lock does, so no season waits."""
    with season_write(season) as stored:
        if stored.draft.phase != Draft.Phase.DONE:
            _open(stored)
            _Board(stored).run_autopilots(for_everyone=True)
            if by:
                log(season.league, by, "had autopilot finish", "the draft", season_id=season.pk)


def run_autopilots(season: Season) -> None:
    """Sign for each stable on autopilot until a manager is next, inside the league's write."""
    if (board := _Board(season)).draft.phase == Draft.Phase.SIGNING:
        board.run_autopilots()


def _open(season: Season) -> None:
    """Fill the pool, set the order and sign the keepers, unless the draft has started already."""
    gathering = Draft.objects.filter(season=season, phase=Draft.Phase.GATHERING)
    if not gathering.update(phase=Draft.Phase.SIGNING):
        return
    stables = worst_first(season)
    top_up_eaters(season, ceil(POOL_PER_SIGNING * len(stables) * season.draft.eaters_each))
    board, could = _Board(season), could_keep(season)
    for order, stable in enumerate(stables):
        kept = keepers_of(stable, could[stable.league_stable_id], board.outlook, board.draft)
        stable.order, stable.kept = order, len(kept)
        stable.save()
        for pk in kept:
            board.record(stable, pk, is_keeper=True)


class _Board:
    """A draft as it stands."""

    def __init__(self, season: Season) -> None:
        self.draft = Draft.objects.get(season=season)
        self.stables = list(season.stables.select_related("manager"))
        self.outlook = Outlook(season)

    @property
    def made(self) -> int:
        return len(self.outlook.owners)

    def up(self) -> Stable:
        return next_to_sign(self.stables, self.made, self.draft.eaters_each)

    def has_more(self) -> bool:
        wanted = len(self.stables) * self.draft.eaters_each
        return self.made < wanted and bool(self.outlook.undrafted())

    def sign(self, eater_id: int | None) -> None:
        stable, outlook = self.up(), self.outlook
        pk = eater_id or best_signing(
            outlook.worths, outlook.owned_by(stable.pk), outlook.undrafted(), self.draft.starts_each
        )
        self.record(stable, pk)

    def record(self, stable: Stable, eater_id: int, *, is_keeper: bool = False) -> None:
        whose = {"season": self.outlook.season, "stable": stable, "eater_id": eater_id}
        Signing.objects.create(number=self.made + 1, is_keeper=is_keeper, **whose)
        Holding.objects.create(**whose)
        self.outlook.owners[eater_id] = stable.pk

    def run_autopilots(self, *, for_everyone: bool = False) -> None:
        while self.has_more() and (for_everyone or not self.up().manager):
            self.sign(None)
        if not self.has_more():
            self.draft.phase, self.draft.up = Draft.Phase.DONE, None
            self.draft.save()
            draft_over.send(Draft, season=self.outlook.season)
        elif (self.draft.up_id, self.draft.turn) != (self.up().pk, self.made):
            self.draft.up, self.draft.turn = self.up(), self.made
            self.draft.save()
            on_the_clock.send(Draft, stable=self.up(), deadline=None, turn=self.made)
