"""What a newcomer is told: the first turn card by card, and then how their eater is doing."""

from dataclasses import dataclass

from charts.pieces.amount import format_amount
from contests.commentary.board import Leaderboard
from contests.commentary.words import nth
from contests.engine.meaning import describe_mod
from contests.engine.places import placings
from contests.engine.turn import Purpose, Turn
from contests.table.chances import percent
from contests.table.scene import Scene


@dataclass(frozen=True)
class Advice:
    heading: str
    text: str


def advice(scene: Scene) -> Advice:
    game, name = scene.game, scene.names[0]
    if game.finished:
        return _verdict(scene)
    if not game.turns:
        return Advice(
            f"You are backing {name}.",
            f"Each minute, every eater turns two cards. Whoever has eaten the most after "
            f"{game.food.minutes} minutes wins. {name} goes first: turn a card.",
        )
    return _first_turn(scene, game.turns[0]) if len(game.turns) == 1 else _progress(scene)


def _first_turn(scene: Scene, turn: Turn) -> Advice:
    line, name = scene.game.lines[0], scene.names[0]
    match turn.draws[-1][1]:
        case Purpose.MOD:
            return Advice(
                "The first card picks a column.",
                f"The food’s chart runs from A, the best, to X. {name} is rated {line.rating}, and "
                f"{describe_mod(line.rating, turn)}. Now turn the second card.",
            )
        case Purpose.EAT:
            return Advice(
                "The second card picks a row.",
                f"Row {turn.row} of column {turn.column} gives {name} "
                f"{format_amount(turn.amount or 0)} {scene.contest.unit} for the score sheet. "
                "That is a whole turn. Carry on, or press Play.",
            )
        case Purpose.EVENT_CARD:
            text = "One card in 101 starts an event. The next card’s top number says which."
            return Advice("That is the EVENT card.", text)
        case Purpose.EVENT:
            text = "That number was looked up on an event chart. Turn a card to carry on."
            return Advice("Something has happened.", text)
    text = "It starts an event only as the first card of a turn. Turn another."
    return Advice("The EVENT card is set aside.", text)


def _progress(scene: Scene) -> Advice:
    game, name = scene.game, scene.names[0]
    line, chance = game.lines[0], percent(scene.odds[max(scene.odds)][0])
    place = next(each.place for each in placings(game) if each.line is line)
    if line.out:
        return Advice(f"{name} is out.", "An event has ended their contest. The others eat on.")
    standing = f"{nth(place)} after minute {game.completed}" if place and game.completed else ""
    heading = f"{name} is {standing or 'under way'}."
    if scene.minute > game.food.minutes:
        text = "The leaders are level, so they eat extra minutes."
    elif scene.minute == game.food.minutes:
        text = "In the last minute each eater gets a third card: the push."
    elif game.completed:
        text = _gap(scene)
    else:
        text = "Next turn plays two cards at once, and Play turns them for you."
    return Advice(heading, f"{text} Chance to win: {chance}.")


def _gap(scene: Scene) -> str:
    """How the backed eater stood against the best of the others, after the latest whole minute."""
    board, yours = Leaderboard(scene.game, scene.game.completed), scene.game.lines[0]
    if not (rival := next((line for line in board.order if line is not yours), None)):
        return "Everyone else has been disqualified."
    lead, name = board.totals[yours] - board.totals[rival], scene.names[rival.seat]
    if not lead:
        return f"That is level with {name}."
    gap = f"{format_amount(abs(lead))} {scene.contest.unit}"
    return f"That is {gap} {'ahead of' if lead > 0 else 'behind'} {name}."


def _verdict(scene: Scene) -> Advice:
    name, placed = scene.names[0], placings(scene.game)
    yours = next(each for each in placed if each.line.seat == 0)
    text = "A league plays a season of these, with a draft, standings and records."
    if yours.place is None:
        return Advice(f"{name} was disqualified.", text)
    if yours.place == 1:
        return Advice("You backed the winner!", text)
    gap = f"{format_amount(placed[0].total - yours.total)} {scene.contest.unit}"
    return Advice(f"{name} came {nth(yours.place)}, {gap} behind.", text)
