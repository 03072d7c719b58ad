"""The draft, in which the stables take turns to sign eaters."""

from collections.abc import Sequence
from heapq import nlargest

from django.utils import timezone

from charts.pieces.faults import RuleError
from contests.seasons.models import Season
from contests.seasons.stables.board import Board, fill_pool
from contests.seasons.stables.carrying_over import could_keep, worst_first
from contests.seasons.stables.draft_log import Did, log_draft
from contests.seasons.stables.joining import give_stables
from contests.seasons.stables.models import Draft, Signing, Stable
from contests.seasons.stables.outlook import Outlook
from contests.seasons.stables.strategy import value
from contests.seasons.writes import season_write
from roster.models import Eater, User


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
    """The best of the manager's choice, which a lowered limit can cut, or else of them all."""
    able = [eater.pk for eater in could if stable.keepers is None or eater.pk in stable.keepers]
    return nlargest(draft.keeps, able, key=lambda pk: value(outlook.worths, pk, draft.starts_each))


def start(season: Season) -> None:
    with season_write(season) as stored:
        if stored.draft.phase == Draft.Phase.GATHERING:
            board = open_draft(stored)
            if not board.stables:
                raise RuleError("There is no stable yet to draft for.")
            board.move_on()


def sign(season: Season, seen: int, eater_id: int | None, by: User, *, is_host: bool) -> None:
    """Sign an eater for the stable that is up, as its manager or, in public, as a host.

    `seen` is the turn that the page showed. With no eater named, autopilot chooses.
    """
    with season_write(season) as stored:
        board = Board(stored)
        if not (stable := board.up) or board.draft.turn != seen:
            raise RuleError("The draft had moved on, so nobody was signed.")
        is_theirs = stable.manager and stable.manager.user_id == by.pk
        if not (is_theirs or is_host):
            raise RuleError(f"{stable.name} signs next.")
        if board.draft.is_paused and not is_host:
            raise RuleError("A host has paused the draft, so nobody was signed.")
        if eater_id is not None and eater_id not in board.free():
            raise RuleError("That eater is not free to be drafted.")
        if eater_id and is_theirs:
            board.sign(stable, eater_id, Signing.How.MANAGER)
        elif eater_id:
            board.sign(stable, eater_id, Signing.How.HOST)
            name = board.outlook.eaters[eater_id].name
            log_draft(stored, by, Did.SIGNED, f"{name} for {stable.name}")
        elif board.free():
            board.sign(stable, None, Signing.How.AUTOPILOT, is_forced=not is_theirs)
            if not is_theirs:
                log_draft(stored, by, Did.HAD_SIGNED, stable.name)
        board.move_on()


def finish(season: Season, by: User | None = None) -> None:
    """Make every signing that is left, from the queues and then by autopilot."""
    with season_write(season) as stored:
        if (phase := stored.draft.phase) != Draft.Phase.DONE:
            board = open_draft(stored) if phase == Draft.Phase.GATHERING else Board(stored)
            board.move_on(for_everyone=True)
            if by:
                log_draft(stored, by, Did.FINISHED)


def open_draft(season: Season) -> Board:
    """Fill the pool, set the order and sign the keepers, inside the league's write."""
    give_stables(season)
    fill_pool(season)
    for order, stable in enumerate(worst_first(season)):
        season.stables.filter(pk=stable.pk).update(order=order)
    board, could = Board(season), could_keep(season)
    draft = board.draft
    for stable in board.stables.values():
        kept = keepers_of(stable, could[stable.league_stable_id], board.outlook, draft)
        stable.kept = len(kept)
        stable.save()
        for pk in kept:
            board.keep(stable, pk)
    draft.phase = Draft.Phase.SIGNING
    draft.starts_at = draft.starts_at and min(draft.starts_at, timezone.now())
    return board
