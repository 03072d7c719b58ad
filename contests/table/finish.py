"""How a contest ended."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.text import get_text_list

from charts.pieces.amount import format_amount
from contests.engine.game import Game
from contests.engine.places import Placing, placings
from contests.models import Contest

_PODIUM_STEPS = 3


def _listed(placed: Sequence[Placing]) -> str:
    return str(get_text_list([placing.line.name for placing in placed], "and"))


@dataclass(frozen=True)
class Finish:
    headline: str
    detail: str
    record: bool
    podium: list[dict[str, object]]
    winners: str = ""
    title_won: str = ""


def finish(contest: Contest, game: Game) -> Finish:
    placed = [placing for placing in placings(game) if placing.place]
    if not placed:
        return Finish("No winner", "Every eater was disqualified.", record=False, podium=[])
    winners = [placing for placing in placed if placing.place == 1]
    top, rest = winners[0].total, placed[len(winners) :]
    detail = f"{format_amount(top)} {contest.unit} in {contest.minutes} minutes"
    if game.eat_off_winners:
        detail += ", after an eat-off"
    elif rest:
        detail += f", {format_amount(top - rest[0].total)} clear"
    names = _listed(winners)
    who = names if len(winners) <= _PODIUM_STEPS else f"{len(winners)} eaters"
    return Finish(
        headline=f"{who} {'wins' if len(winners) == 1 else 'share the title'}!",
        detail=detail,
        winners=names,
        title_won=contest.title_at_stake
        and f"Champion{'s' * (len(winners) > 1)} of {contest.title_at_stake}",
        record=contest.record_to_beat is not None and top > contest.record_to_beat,
        podium=[
            {"place": p.place, "name": p.line.name, "total": format_amount(p.total)}
            for p in placed[:_PODIUM_STEPS]
        ],
    )
