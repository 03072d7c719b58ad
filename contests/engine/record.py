"""The contest record: one JSON file from which a contest can be played again and checked."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Any, TypeVar

import msgspec

from charts.pieces.card import DECK_SIZE, Deck
from charts.pieces.event_charts import EventCharts
from charts.pieces.faults import Faults, RuleError, quoted
from charts.pieces.food import FoodChart
from charts.pieces.push import read_push_chart
from charts.pieces.rating import Rating
from contests.engine import shuffle
from contests.engine.game import Game
from contests.engine.passes import pass_start
from contests.engine.setup import Charts, Entrant, HouseRules, Setup

FORMAT = 1
LARGEST_FILE = 5_000_000

T = TypeVar("T")


class _Food(msgspec.Struct):
    name: str
    unit: str
    minutes: int
    chart: list[list[str]]


class _Charts(msgspec.Struct):
    food: _Food
    push: list[dict[str, Any]]
    events: dict[str, list[dict[str, Any]]]
    deck: list[str | dict[str, Any]]


class _Eater(msgspec.Struct):
    name: Annotated[str, msgspec.Meta(min_length=1)]
    rating: str


class _Format(msgspec.Struct):
    format: int


class _Play(msgspec.Struct):
    rules: HouseRules
    eaters: list[_Eater]
    draws: list[Annotated[int, msgspec.Meta(ge=0, lt=DECK_SIZE)]]
    seal: str | None = None
    seed: str | None = None
    reshuffles: tuple[int, ...] = ()


@dataclass(frozen=True)
class Replayed:
    game: Game
    verified: bool
    """The record has a seed and a seal, and everything follows from them."""
    reshuffles: tuple[int, ...]


def load(data: bytes) -> Any:
    if len(data) > LARGEST_FILE:
        raise RuleError(f"A record is at most {LARGEST_FILE // 1_000_000} MB.")
    try:
        record = json.loads(data)
        shuffle.canonical(record)  # Refuses a lone surrogate, which JSON can escape.
    except (ValueError, RecursionError) as error:
        raise RuleError(f"This is not JSON in UTF-8: {error}") from None
    return record


def read_charts(record: Mapping[str, Any]) -> Charts:
    raw = _convert(record, _Charts)
    faults = Faults()
    with faults.at(part="food chart"):
        food = FoodChart.read(raw.food.name, raw.food.unit, raw.food.minutes, raw.food.chart)
    with faults.at(part="push chart"):
        push = read_push_chart(raw.push)
    with faults.at():
        events = EventCharts.read(raw.events)
    with faults.at(part="deck"):
        deck = Deck.read(raw.deck)
    faults.raise_any()
    return Charts(food, push, events, deck)


def replay(record: Mapping[str, Any]) -> Replayed:
    """Play a record's draws, refusing one that is malformed or does not follow from its seed."""
    if (version := _convert(record, _Format).format) != FORMAT:
        raise RuleError(f"This record is in format {version}; only format {FORMAT} is known here.")
    raw = _convert(record, _Play)
    setup = Setup(read_charts(record), _read_field(raw.eaters), raw.rules)
    _check_reshuffles(raw)
    _check_passes(raw.draws, raw.reshuffles)
    seal = None if raw.seal is None else _read_hex("seal", raw.seal).hex()
    if raw.seed is not None:
        seed = _read_hex("seed", raw.seed)
        if seal and shuffle.seal(seed, record) != seal:
            raise RuleError("The seal does not follow from the seed and the set-up.")
        _check_deal(seed, raw.draws)
    game = Game(setup, raw.draws)
    if spare := len(raw.draws) - len(game.cards):
        raise RuleError(f"Cards are left over: the contest ends {spare} before the last draw.")
    return Replayed(game, verified=bool(seal and raw.seed), reshuffles=raw.reshuffles)


def _convert(record: object, shape: type[T]) -> T:
    try:
        return msgspec.convert(record, shape)
    except msgspec.ValidationError as error:
        raise RuleError(f"This is not a contest record: {error}") from None


def _read_field(eaters: Sequence[_Eater]) -> tuple[Entrant, ...]:
    faults = Faults()
    field = []
    for eater in eaters:
        with faults.at(part=f"eater {quoted(eater.name)}"):
            field.append(Entrant(eater.name, Rating.parse(eater.rating)))
    faults.raise_any()
    return tuple(field)


def _read_hex(key: str, text: str) -> bytes:
    try:
        value = bytes.fromhex(text)
    except ValueError:
        value = b""
    if len(value) != shuffle.SEED_BYTES:
        raise RuleError(f"The {key} must be 32 bytes, written as 64 hexadecimal digits.")
    return value


def _check_reshuffles(raw: _Play) -> None:
    if raw.reshuffles and (raw.seal or raw.seed):
        raise RuleError("A sealed deck is never reshuffled early, and this record has reshuffles.")
    if any(a >= b for a, b in pairwise([0, *raw.reshuffles, len(raw.draws) + 1])):
        raise RuleError(
            f"The reshuffles must be in rising order, from 1 to the {len(raw.draws)} cards drawn."
        )


def _check_passes(draws: Sequence[int], reshuffles: Sequence[int]) -> None:
    seen: set[int] = set()
    start, early = 0, set(reshuffles)
    for index, card in enumerate(draws):
        start = index if index in early else start
        if pass_start(index, [start]) == index:
            seen.clear()
        if card in seen:
            raise RuleError(f"Card {card} comes twice in one pass, again at draw {index + 1}.")
        seen.add(card)


def _check_deal(seed: bytes, draws: Sequence[int]) -> None:
    for number, (drawn, due) in enumerate(zip(draws, shuffle.deal(seed), strict=False), 1):
        if drawn != due:
            raise RuleError(f"The draws do not follow from the seed, from draw {number} on.")
