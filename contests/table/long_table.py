"""The stage: the field at a long table, each eater with a face, a counter and a stack of plates.

It reads only the game and what the lock froze on the contest, so it makes no query.
"""

from dataclasses import dataclass

from django.contrib.humanize.templatetags.humanize import ordinal

from charts.pictures import picture_url
from charts.pieces.amount import UNIT, Amount, format_amount
from charts.pieces.card import ROWS
from contests.engine.game import Game
from contests.engine.line import Line, Status
from contests.engine.places import placings
from contests.models import Contest, Entry, Stage
from contests.table.moments import Moment, moment
from contests.table.moods import is_watching, mood
from roster.faces.addresses import face_url, shirt_for
from roster.faces.choosing import face_for
from roster.faces.drawing import ALL_MOODS, RESTING

MOST_PLATES = 24
_USUAL_PLATES = 20
"""For a contest's worth of average minutes in the field's best column."""
_SHORT_NAME, _LONG_TOTAL = 11, 1000 * UNIT


@dataclass(frozen=True, slots=True)
class Sitter:
    """One eater at the long table."""

    seat: str
    classes: str
    face: str
    food: str
    name: str
    stable: str
    total: str
    place: str
    bite: str
    """What the turn in play has added, for the eater who is up."""
    bite_key: str
    introduction: str


def moods_url(contest: Contest, entry: Entry) -> str:
    """Every expression of a seat's face, in its shirt."""
    return face_url(entry.face or face_for(entry.name), ALL_MOODS, shirt(contest, entry))


def shirt(contest: Contest, entry: Entry) -> str:
    """The stable's colour. Where there are no stables, the seat's, as on the charts."""
    has_stables = any(each.stable for each in contest.field)
    return shirt_for(entry.colour if has_stables else entry.seat)


class LongTable:
    def __init__(self, contest: Contest, game: Game, names: list[str]) -> None:
        self._contest, self._game, self._names = contest, game, names
        self._is_void = contest.stage == Stage.VOID
        self._turn = game.turns[-1] if game.turns and game.waiting and not self._is_void else None
        self._food = picture_url(contest.picture)
        self.moment = (
            Moment("void", "Void") if self._is_void else moment(game, names, contest.record_to_beat)
        )
        best = min(line.rating.best for line in game.lines)
        self._full_stack = sum(row[best] for row in game.food.cells) * game.food.minutes // ROWS

    @property
    def key(self) -> str:
        """For ids that change with each turn, so that the browser starts their animations anew."""
        return f"{self._turn.minute}-{self._turn.seat}" if self._turn else "0"

    def sitters(self) -> list[Sitter]:
        is_placed = self._game.completed and not self._is_void
        places = {p.line: p.place for p in placings(self._game)} if is_placed else {}
        return [self._sitter(line, places.get(line)) for line in self._game.lines]

    def _sitter(self, line: Line, place: int | None) -> Sitter:
        game, entry = self._game, self._contest.field[line.seat]
        turn = self._turn if self._turn and self._turn.seat == line.seat else None
        states = {
            "up": turn,
            "first": place == 1,
            "star": line.seat in self.moment.seats,
            "watching": is_watching(game, line),
            "long-name": len(self._names[line.seat]) > _SHORT_NAME,
            "long-total": line.total >= _LONG_TOTAL,
        }
        classes = [
            f"seat-{shirt(self._contest, entry)}",
            f"plates-{self._plates(line.total)}",
            f"mood-{self._mood(line, place)}",
            *(state for state, holds in states.items() if holds),
        ]
        ate = turn and turn.amount is not None and format_amount(turn.amount + turn.pushed)
        return Sitter(
            seat=str(line.seat),
            classes=" ".join(classes),
            face=moods_url(self._contest, entry),
            food=self._food,
            name=self._names[line.seat],
            stable=entry.stable,
            total=format_amount(line.total),
            place=_standing(line, place),
            bite=ate or "",
            bite_key=self.key if ate else "",
            introduction=_introduction(entry) if self.moment.kind == "intro" else "",
        )

    def _mood(self, line: Line, place: int | None) -> str:
        if self._is_void:
            return RESTING
        is_hailed = line.seat in self.moment.seats and not (line.out or self._game.finished)
        return "flying" if is_hailed else mood(self._game, line, place)

    def _plates(self, total: Amount) -> int:
        """Rounded up, so that the first bite leaves a plate."""
        return min(-(-total * _USUAL_PLATES // max(self._full_stack, 1)), MOST_PLATES)


def _standing(line: Line, place: int | None) -> str:
    if line.out:
        return "DQ" if line.out is Status.DISQUALIFIED else "Out"
    return str(ordinal(place)) if place else ""


def _introduction(entry: Entry) -> str:
    return f"{entry.name}, from {entry.hometown}!" if entry.hometown else f"{entry.name}!"
