"""A host takes back the last signing of a draft, in public."""

from charts.pieces.faults import RuleError
from contests.seasons.models import Season
from contests.seasons.stables.board import Board
from contests.seasons.stables.draft_log import Did, log_draft
from contests.seasons.stables.market.lapsing import lapse_offers_for
from contests.seasons.stables.market.window import Window
from contests.seasons.stables.models import Draft, Signing
from contests.seasons.writes import season_write
from roster.models import User


def to_undo(board: Board) -> list[Signing]:
    """The last signing for a stable with a manager, and any by autopilot's stables since.

    One of autopilot's could not be undone alone: it would be made again at once.
    """
    made = [signing for signing in board.signings if not signing.is_keeper]
    managed = [n for n, signing in enumerate(made) if board.stables[signing.stable_id].manager]
    return made[managed[-1] :] if managed else []


def why_it_stands(board: Board) -> str:
    if not (signings := to_undo(board)):
        return "There is no signing to undo."
    if board.draft.phase == Draft.Phase.DONE and Window(board.season).locked:
        return "A contest has locked, so the draft stands."
    for signing in signings:
        if signing.is_forced_from_queue:
            return f"A host had {signing.eater.name} signed from a private queue, so that stands."
        if board.outlook.owners.get(signing.eater_id) != signing.stable_id:
            return f"{signing.eater.name} has been traded, so the signing stands."
    return ""


def undo(season: Season, seen: int, by: User) -> None:
    """`seen` is the turn that the page showed, so that no press undoes a signing it did not see.

    The stable is up again with a full clock, and its queue does not sign before that runs out.
    """
    with season_write(season) as stored:
        board = Board(stored)
        if board.draft.turn != seen:
            raise RuleError("The draft had moved on, so nothing was undone.")
        if why := why_it_stands(board):
            raise RuleError(why)
        signings = to_undo(board)
        eaters = [signing.eater for signing in signings]
        stored.signings.filter(eater__in=eaters).delete()
        stored.holdings.filter(eater__in=eaters).delete()
        lapse_offers_for(stored, eaters)
        stable = board.stables[signings[0].stable_id]
        edits = [(each.eater.name, board.stables[each.stable_id].name, "Free") for each in signings]
        log_draft(stored, by, Did.UNDID, f"{eaters[0].name} for {stable.name}", edits)
        board.draft.phase, board.draft.up = Draft.Phase.SIGNING, stable
        board.restart_turn()
