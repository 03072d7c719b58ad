"""One practice contest: its food, field and shuffle, and how an address names them."""

import hashlib
import random
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

from django.http import QueryDict
from django.utils import timezone
from django.utils.functional import cached_property

from charts.contents import LoadedFood
from charts.fields import ids
from charts.pieces.faults import RuleError
from contests.commentary.briefing import Briefing, Profile, as_json
from contests.engine import shuffle
from contests.engine.game import Game
from contests.engine.odds import chances
from contests.engine.setup import SMALLEST_FIELD, Charts, Entrant, Setup, check_field_size
from contests.engine.steps import Step
from contests.models import Contest, Entry, Stage
from contests.odds_history import turn_ends
from contests.practice.kits import Kit
from contests.seating import copy_food_details
from contests.table.scene import Scene
from contests.table.score_sheet import ScoreSheet
from contests.table.stepping import game_at
from roster.models import Eater

FIELD = 6
_CHANGED = "A card or a chart has changed since that practice began, so here is a new one."


@dataclass(frozen=True, eq=False)
class Practice:
    """The backed eater has the first seat, so that theirs is the turn that is explained."""

    kit: Kit
    food: LoadedFood
    eaters: tuple[Eater, ...]
    deal: int
    """Chooses the field and the shuffle. Nothing rides on it, so it is no secret."""

    @classmethod
    def dealt(cls, kit: Kit, food: LoadedFood, deal: int) -> Self:
        """A field of neighbours in the ranking, so that any of them is worth backing."""
        ranked, luck = kit.ranked(food), random.Random(deal)
        if len(ranked) < SMALLEST_FIELD:
            raise RuleError(f"Fewer than two eaters have a rating for {food.name}.")
        best = luck.randint(0, max(len(ranked) // 2 - FIELD, 0))
        chosen = ranked[best : best + FIELD]
        luck.shuffle(chosen)
        eaters = kit.eaters(chosen)
        return cls(kit, food, tuple(eaters[pk] for pk in chosen if pk in eaters), deal)

    @classmethod
    def named_in(cls, query: QueryDict, kit: Kit) -> Self:
        """Refuses an address from before an edit, which would rewrite the minutes played."""
        food = next((food for food in kit.menu if food.key == query.get("food")), None)
        seats, deal = ids(query.get("field", "").split(".")), ids(query.getlist("deal"))
        check_field_size(len(seats))
        eaters = kit.eaters(seats)
        field = tuple(eaters[pk] for pk in seats if pk in eaters)
        if not (food and deal and len(field) == len(seats) and all(e.rating(food) for e in field)):
            raise RuleError(_CHANGED)
        practice = cls(kit, food, field, deal[0])
        if query.get("cards") != practice.fingerprint:
            raise RuleError(_CHANGED)
        return practice

    def query(self) -> dict[str, str]:
        field = ".".join(str(eater.pk) for eater in self.eaters)
        deal = str(self.deal)
        return {"food": self.food.key, "field": field, "deal": deal, "cards": self.fingerprint}

    def backing(self, eater: Eater) -> Self:
        return replace(self, eaters=(eater, *(each for each in self.eaters if each is not eater)))

    @cached_property
    def setup(self) -> Setup:
        food, kit = self.food, self.kit
        field = tuple(Entrant(e.name, rating) for e in self.eaters if (rating := e.rating(food)))
        return Setup(Charts(food.chart, food.push, kit.events, food.deck), field, kit.rules)

    @cached_property
    def _identity(self) -> bytes:
        parts = (self.kit.edition, self.food.id, self.setup.field, self.setup.rules, self.deal)
        return hashlib.sha256(repr(parts).encode()).digest()

    @property
    def fingerprint(self) -> str:
        return self._identity.hex()[:6]

    def __hash__(self) -> int:
        return hash(self._identity)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Practice) and self._identity == other._identity

    def game(self, drawn: int, step: Step | None = None) -> Game:
        return game_at(self.setup, _cards(self), drawn, step)

    def scene(self, game: Game) -> "PracticeScene":
        name, today = f"{self.food.name} Open", timezone.now().date()
        contest = Contest(league=self.kit.league, name=name, date=today, stage=Stage.RUNNING)
        contest.seal = self._identity.hex()  # The announcer's choice of words follows from it.
        profiles = [Profile(character=eater.bio, starts=self.deal % 2) for eater in self.eaters]
        contest.briefing = as_json(Briefing(profiles=profiles))
        contest.field = [
            Entry(seat=seat, name=e.name, hometown=e.hometown, face=e.face, rating=str(s.rating))
            for seat, (e, s) in enumerate(zip(self.eaters, self.setup.field, strict=True))
        ]
        return PracticeScene(copy_food_details(contest, self.food), game, self)


@dataclass
class PracticeScene(Scene):
    practice: Practice

    @cached_property
    def sheet(self) -> ScoreSheet:
        return ScoreSheet(self.game, "", self.stables)

    @cached_property
    def odds(self) -> dict[int, list[float]]:
        """None are stored, so only the latest and those of every second minute are worked out."""
        ends = {turn.minute: drawn for drawn, turn in turn_ends(self.game).items()}
        earlier = (drawn for minute, drawn in ends.items() if minute % 2 == 0)
        moments = sorted({0, *earlier, max(ends.values(), default=0)})
        return {drawn: _odds(self.practice, drawn) for drawn in moments}


@lru_cache(maxsize=256)
def _cards(practice: Practice) -> list[int]:
    seed = random.Random(practice.deal).randbytes(shuffle.SEED_BYTES)
    return list(Game(practice.setup, shuffle.deal(seed)).cards)


@lru_cache(maxsize=2048)
def _odds(practice: Practice, drawn: int) -> list[float]:
    return chances(practice.game(drawn))
