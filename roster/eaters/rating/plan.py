"""The ratings that a file of results would give, before anything is saved."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import NamedTuple

from charts.contents import LoadedFood
from charts.pieces.amount import format_amount
from roster.eaters.rating.fit import Fit, Scale
from roster.eaters.rating.results import Results
from roster.eaters.rating.spellings import Names
from roster.models import League
from roster.models.eater import rating_on


class KnownEater(NamedTuple):
    """An eater who is already in the league."""

    pk: int
    name: str
    rating: str | None
    retired: bool


def known_eaters(league: League, food: LoadedFood) -> dict[str, KnownEater]:
    rows = league.eaters.order_by("key").values_list(
        "key", "pk", "name", rating_on(food), "retired"
    )
    return {key: KnownEater(*rest) for key, *rest in rows}


@dataclass(frozen=True, slots=True)
class Proposal:
    name: str
    results: int
    fit: Fit
    known: KnownEater | None

    @property
    def old(self) -> str:
        return (self.known and self.known.rating) or ""

    @property
    def new(self) -> str:
        return str(self.fit.rating)

    @property
    def average(self) -> str:
        return format_amount(self.fit.average)

    @property
    def expected(self) -> str:
        return format_amount(self.fit.expected)


class Plan:
    """A rating for each eater. `joined` has the folded names to merge with those they resemble."""

    def __init__(
        self,
        results: Results,
        scale: Scale,
        known: Mapping[str, KnownEater],
        joined: Collection[str] = (),
    ) -> None:
        self.results, self.scale = results, scale
        self.notes = deepcopy(results.notes)
        counts = {name: len(theirs) for name, theirs in results.totals.items()}
        names = Names(counts, {key: eater.name for key, eater in known.items()}, joined, self.notes)
        self.look_alikes = names.look_alikes
        totals = defaultdict[str, list[float]](list)
        for name, key in names.keys.items():
            totals[key] += results.totals[name]
        fits = zip(totals, scale.fit(list(totals.values())), strict=True)
        self.proposals = sorted(
            (Proposal(names.spelt[k], len(totals[k]), fit, known.get(k)) for k, fit in fits),
            key=lambda proposal: (-proposal.fit.average, proposal.name),
        )

    @property
    def changes(self) -> list[Proposal]:
        return [proposal for proposal in self.proposals if proposal.new != proposal.old]

    @property
    def newcomers(self) -> list[Proposal]:
        return [proposal for proposal in self.proposals if not proposal.known]

    @property
    def out_of_reach(self) -> list[Proposal]:
        return [proposal for proposal in self.proposals if proposal.fit.beyond]

    @property
    def reach(self) -> str:
        return f"{format_amount(self.scale.lowest)} to {format_amount(self.scale.highest)}"
