"""From the number at the top of a real card to its place in the deck, or else to a question."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from django.utils.text import get_text_list

from charts.pieces.amount import format_amount
from charts.pieces.card import Card
from contests.engine import meaning
from contests.engine.game import Game
from contests.engine.passes import pass_start
from contests.engine.places import leaders
from contests.keypad.presses import DROP, ENTER_AGAIN, Answer, CardPress, QuestionError


def top_of(face: Card | None) -> int | None:
    return face.event if face else None


def card_name(top: int | None) -> str:
    return "the EVENT card" if top is None else str(top)


def seen_in_pass(game: Game, reshuffles: Sequence[int]) -> set[int]:
    cards = game.cards
    return set(cards[pass_start(len(cards), reshuffles) :])


def tell_apart(game: Game, cards: Iterable[int]) -> dict[int, str]:
    """One card for each different face among these, with the least that tells it from the rest."""
    deck = game.setup.charts.deck.cards
    faces: dict[Card, int] = {}
    for card in cards:
        if face := deck[card]:
            faces.setdefault(face, card)
    faces = dict(sorted(faces.items(), key=lambda each: (each[0].eat, str(each[0].mod))))
    eats = {card: f"EAT {face.eat}" for face, card in faces.items()}
    mods = {card: f"MOD {face.mod}" for face, card in faces.items()}
    for labels in (eats, mods):
        if len(set(labels.values())) == len(faces) > 1:
            return labels
    return {card: f"{eats[card]}, {mods[card]}" for card in eats}


def identify(game: Game, reshuffles: Sequence[int], press: CardPress) -> int:
    """The card that was turned. Raises `QuestionError` unless that is sure, and safe to play."""
    deck = game.setup.charts.deck.cards
    cards = [card for card, face in enumerate(deck) if top_of(face) == press.top]
    if press.card in cards:
        cards = [card for card in cards if deck[card] == deck[press.card]]
    if not cards:
        text = f"No card has {press.top} at the top."
        raise QuestionError(text, "The number is the one marked EVENT.", ENTER_AGAIN, DROP)
    seen = set() if press.reshuffled else seen_in_pass(game, reshuffles)
    if not (unseen := [card for card in cards if card not in seen]):
        raise _seen_already(game, cards, press)
    if len(choices := tell_apart(game, unseen)) > 1:
        answers = (Answer(label, str(replace(press, card=c))) for c, label in choices.items())
        raise QuestionError(f"Which {press.top}?", "", *answers, ENTER_AGAIN)
    after = Game(game.setup, [*game.cards, unseen[0]])
    if after.finished and not press.last:
        raise _ends_the_contest(after, press)
    return unseen[0]


def describe(game: Game, drawn: meaning.Drawn) -> str:
    """As in: 57, drawn for Ada in minute 3."""
    whose = f"drawn for {game.lines[drawn.turn.seat].name} in minute {drawn.turn.minute}"
    return f"{card_name(top_of(drawn.face))}, {whose}"


def _seen_already(game: Game, cards: list[int], press: CardPress) -> QuestionError:
    *_, earlier = (drawn for drawn in meaning.draws(game) if drawn.card in cards)
    ago = len(game.cards) - earlier.number + 1
    when = "It was the card before" if ago == 1 else f"It came {ago} cards ago"
    whose = f"for {game.lines[earlier.turn.seat].name} in minute {earlier.turn.minute}"
    return QuestionError(
        f"The deck has already given {card_name(press.top)}.",
        f"{when}, {whose}. If that was the slip, take back as far as it.",
        ENTER_AGAIN,
        replace(DROP, label="Entered twice"),
        Answer("We reshuffled", str(replace(press, reshuffled=True))),
    )


def _ends_the_contest(game: Game, press: CardPress) -> QuestionError:
    """A finish moves places, records and seasons, and is never undone. So it waits for a yes."""
    result = "Nobody would be placed"
    if winners := leaders(game):
        names = get_text_list([line.name for line in winners], "and")
        result = f"{names} would win, with {format_amount(winners[0].total)}"
    return QuestionError(
        f"Finish with {card_name(press.top)}?",
        f"It is the last card. {result}. After the finish, no card can be taken back.",
        Answer("Finish the contest", str(replace(press, last=True))),
        replace(DROP, label="Take it back"),
    )
