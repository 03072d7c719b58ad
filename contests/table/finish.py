"""How a contest ended."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.text import get_text_list

from charts.pieces.amount import Amount, format_amount
from contests.engine.game import Game
from contests.engine.places import placings
from contests.models import Contest
from contests.table.long_table import moods_url

_PODIUM_STEPS = 3


class Placed(NamedTuple):
    place: int
    name: str
    total: Amount
    face: str = ""
    """The address of its strip of moods."""


def _listed(placed: Sequence[Placed]) -> str:
    return str(get_text_list([placing.name for placing in placed], "and"))


@dataclass(frozen=True)
class Finish:
    headline: str
    detail: str
    record: bool
    podium: list[dict[str, object]]
    winners: str = ""
    title_won: str = ""


def finish(contest: Contest, game: Game) -> Finish:
    placed = [
        Placed(p.place, p.line.name, p.total, moods_url(contest, contest.field[p.line.seat]))
        for p in placings(game)
        if p.place
    ]
    return finish_of(contest, placed, after_eat_off=bool(game.eat_off_winners))


def finish_of(contest: Contest, placed: Sequence[Placed], *, after_eat_off: bool) -> Finish:
    if not placed:
        return Finish("No winner", "Every eater was disqualified.", record=False, podium=[])
    winners = [placing for placing in placed if placing.place == 1]
    top, rest = winners[0].total, placed[len(winners) :]
    detail = f"{format_amount(top)} {contest.unit} in {contest.minutes} minutes"
    if after_eat_off:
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
            {"place": p.place, "name": p.name, "total": format_amount(p.total), "face": p.face}
            for p in placed[:_PODIUM_STEPS]
        ],
    )
