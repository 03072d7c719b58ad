"""Chances to win, for a page."""

from dataclasses import dataclass

from charts.pieces.amount import format_amount
from contests.engine.game import Game
from contests.engine.line import Line
from contests.engine.places import needed_to_lead


def percent(chance: float, *, settled: bool = False) -> str:
    """A chance as text. Until it is `settled`, 0% and 100% show as <1% and >99%."""
    whole = round(100 * chance)
    return f"{whole}%" if settled or 0 < whole < 100 else ">99%" if whole else "<1%"


def needs(game: Game, line: Line) -> str:
    amount = needed_to_lead(game, line)
    return f"needs {format_amount(amount)} to lead" if amount else ""


@dataclass(frozen=True, slots=True)
class Chance:
    seat: str
    name: str
    stable: str
    bar: str
    text: str
    needs: str


def chance_rows(game: Game, chances: list[float], stables: list[str]) -> list[Chance]:
    rows = []
    for line in sorted(game.lines, key=lambda line: (-round(chances[line.seat], 3), -line.total)):
        chance = chances[line.seat]
        text = "Out" if line.out and not chance else percent(chance, settled=game.finished)
        rows.append(
            Chance(
                str(line.seat),
                line.name,
                stables[line.seat],
                f"{chance:.2f}",
                text,
                needs(game, line),
            )
        )
    return rows
