"""For templates that hide one part of a page, where only some missed contests bear on it."""

from datetime import datetime

from django.template import Library

from contests.models import Contest
from contests.spoilers.missed import Spoilers

register = Library()


@register.filter
def hide_as_of(spoilers: Spoilers | str, moment: datetime | None) -> bool:
    """Whether a missed result counts in what stood at that moment, or with none, stands now."""
    return bool(_missed_by(spoilers, moment))


@register.filter
def quotable_in(spoilers: Spoilers | str, contest: Contest) -> Contest | None:
    """The first missed contest whose totals could be the record or a personal best in this one.

    It does not ask whether any is, since the answer would itself hint at the result.
    """
    if contest.is_typed or contest.reenacts_id:
        return None
    earlier = [each for each in _missed_by(spoilers, contest.ended_at) if each != contest]
    return next((each for each in earlier if _terms(each) == _terms(contest)), None)


def _missed_by(spoilers: Spoilers | str, moment: datetime | None) -> list[Contest]:
    missed = spoilers.missed if isinstance(spoilers, Spoilers) else []
    return [c for c in missed if not (moment and c.ended_at and c.ended_at > moment)]


def _terms(contest: Contest) -> tuple[int | None, str, int]:
    return contest.food_id, contest.unit, contest.minutes
