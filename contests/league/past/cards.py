"""Cards for the eaters whom an import adds. Nobody else's card changes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import TypeAlias

from charts.contents import LoadedFood
from charts.editor import Editor
from contests.engine.line import Status
from contests.league.past.plan import Plan
from roster.eaters.editing import put_eaters
from roster.eaters.rating.fit import Scale
from roster.models import Eater

LATEST_RESULTS = 5

Ratings: TypeAlias = dict[str, dict[str, str]]
"""By the food's key, and then by the eater's."""


def fit(plan: Plan, foods: Iterable[LoadedFood]) -> Ratings:
    """From each new eater's latest finishes on a food, in the unit of its chart."""
    paces: dict[tuple[str, str], dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for contest in plan.contests:
        for result in contest.results:
            if result.key in plan.new_eaters and result.status is Status.FINISHED:
                pace = result.total / (contest.minutes or 1)
                paces[contest.food, contest.unit][result.key].append(pace)
    ratings = {}
    for food in foods:
        if eaters := paces.get((food.name, food.chart.unit)):
            minutes = food.chart.minutes
            totals = [[pace * minutes for pace in own[-LATEST_RESULTS:]] for own in eaters.values()]
            fits = Scale(food.forecast(plan.league.single_grade_up)).fit(totals)
            ratings[food.key] = {key: str(f.rating) for key, f in zip(eaters, fits, strict=True)}
    return ratings


def put(editor: Editor, plan: Plan, eaters: Mapping[str, Eater], ratings: Ratings) -> None:
    hometowns = {r.key: r.hometown for c in plan.contests for r in c.results if r.hometown}
    cards = (
        (
            Eater(pk=eaters[key].pk, face=eaters[key].face, league=plan.league),
            {"name": name, "hometown": hometowns.get(key, "")}
            | {food: rated[key] for food, rated in ratings.items() if key in rated},
        )
        for key, name in plan.new_eaters.items()
    )
    put_eaters(editor, plan.league, cards, "added")
