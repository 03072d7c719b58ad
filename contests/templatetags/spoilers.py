"""For templates that hide one part of a page, where only some missed contests bear on it."""

from datetime import datetime

from django.template import Library

from contests.spoilers.missed import Spoilers

register = Library()


@register.filter
def hide_as_of(spoilers: Spoilers | str, moment: datetime | None) -> bool:
    """Whether a missed result counts in what stood at that moment, or with none, stands now."""
    missed = spoilers.missed if isinstance(spoilers, Spoilers) else []
    return any(not (moment and c.ended_at and c.ended_at > moment) for c in missed)
