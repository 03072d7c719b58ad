"""Autopilot's view of a season. It goes by the cards, and knows nothing of condition."""

from statistics import fmean

from contests.seasons.stables.market.valuation import Valuation
from contests.seasons.stables.outlook import Outlook
from contests.seasons.standings import standings


def valuation(outlook: Outlook) -> Valuation:
    draft = outlook.season.draft
    return Valuation(
        outlook.worths, draft.starts_each, outlook.starts_used, draft.keeps, _in_the_final(outlook)
    )


def _in_the_final(outlook: Outlook) -> dict[int, float]:
    """A place near the top of the table counts for more, the less of the season is left."""
    season = outlook.season
    if not (season.final_scores and season.fixtures.finals().exists()):
        return {}
    table = standings(season)
    if not table.rounds:
        return {}
    played = table.rounds / (table.rounds + len(outlook.foods))
    on_course = [row.key for row in table.rows if row.key in outlook.eaters][: season.final_size]
    return dict.fromkeys(on_course, played * fmean(season.points[: season.final_size]))


def replacement(outlook: Outlook, stable_id: int, free: list[int]) -> int | None:
    """The free eater who would add most to a stable, or else be its best cover."""
    measure, owned = valuation(outlook), outlook.owned_by(stable_id)

    def merit(pk: int) -> tuple[float, float]:
        return round(measure.points([*owned, pk]), 1), measure.points([pk])

    return max(free, key=merit, default=None)
