"""The ratings that a file of results would give, before anything is saved."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import NamedTuple

from charts.contents import LoadedFood
from charts.names import fold
from charts.pieces.amount import format_amount
from roster.eaters.rating.fit import Fit, Scale
from roster.eaters.rating.results import Results
from roster.eaters.rating.spellings import look_alikes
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


@dataclass(frozen=True, slots=True)
class LookAlike:
    key: str
    name: str
    resembles: str
    joined: bool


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
        spellings, totals = defaultdict[str, list[str]](list), defaultdict[str, list[float]](list)
        for name, theirs in sorted(results.totals.items(), key=lambda item: -len(item[1])):
            spellings[key := fold(name)].append(name)
            totals[key] += theirs
        names = {key: written[0] for key, written in spellings.items()}
        names |= {key: eater.name for key, eater in known.items()}
        self.notes = deepcopy(results.notes)
        for key, written in spellings.items():
            for name in written:
                if name != names[key]:
                    self.notes.add("Read as one name", f"{name} as {names[key]}")
        ranked = sorted(names, key=lambda k: (k not in known, -len(totals.get(k, ())), len(k), k))
        alike = {key: other for key, other in look_alikes(ranked).items() if key not in known}
        self.look_alikes = [
            LookAlike(key, names[key], names[other], key in joined)
            for key, other in sorted(alike.items(), key=lambda pair: pair[::-1])
        ]
        # Last first, so that a chain of spellings ends up in one place.
        for key in reversed(alike):
            if key in joined:
                totals[alike[key]] += totals.pop(key)
        fits = zip(totals, scale.fit(list(totals.values())), strict=True)
        self.proposals = sorted(
            (Proposal(names[key], len(totals[key]), fit, known.get(key)) for key, fit in fits),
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
