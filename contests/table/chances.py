"""Chances to win, for a page, and the results that take their place."""

from dataclasses import dataclass

from charts.pieces.amount import format_amount
from contests.engine.game import Game
from contests.engine.line import Line
from contests.engine.places import needed_to_lead, placings


def percent(chance: float) -> str:
    """A chance as text. A contest is open until it is over, so 0% and 100% show as <1% and >99%."""
    whole = round(100 * chance)
    return f"{whole}%" if 0 < whole < 100 else ">99%" if whole else "<1%"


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
    needs: str = ""
    place: str = ""


def chance_rows(
    game: Game, chances: list[float], names: list[str], stables: list[str]
) -> list[Chance]:
    rows = []
    for line in sorted(game.lines, key=lambda line: (-round(chances[line.seat], 3), -line.total)):
        chance = chances[line.seat]
        text = "Out" if line.out and not chance else percent(chance)
        rows.append(
            Chance(
                str(line.seat),
                names[line.seat],
                stables[line.seat],
                f"{chance:.2f}",
                text,
                needs(game, line),
            )
        )
    return rows


def result_rows(game: Game, stables: list[str]) -> list[Chance]:
    """A finished contest's places and totals. A bar is the share of the greatest total."""
    most = max(line.total for line in game.lines) or 1
    return [
        Chance(
            str(each.line.seat),
            each.line.name,
            stables[each.line.seat],
            f"{each.total / most:.2f}",
            format_amount(each.total),
            place=str(each.place or "DQ"),
        )
        for each in placings(game)
    ]
