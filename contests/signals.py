"""What contests report to the floors above."""

from typing import cast

from django.dispatch import Signal

from contests.models import Contest

contest_locked = Signal()
"""With `contest`, inside the write that fixed its field."""

contest_started = Signal()
"""With `contest`, inside the write that made it live. One played out in a single step never is."""

contest_voided = Signal()
"""With `contest`, inside the write that struck it out."""

contest_finished = Signal()
"""With `contest`, inside the write that stored its places and totals."""

result_corrected = Signal()
"""With `contest` and its `correction`, inside the write that changed a typed result."""

jokes_wanted = Signal()
"""With `contest`, at its lock. One listener returns a `Briefing` with its share of the jokes."""

briefing_wanted = Signal()
"""With `contest`, at its first card. One listener returns a `Briefing` with the league's facts."""

shifts_wanted = Signal()
"""With `contest`, not yet locked. A listener may return grades to add, by the eater's id."""


def shifts_for(contest: Contest) -> dict[int, int]:
    """How far each eater is from their card in this contest, if a floor above says so."""
    answers = shifts_wanted.send(Contest, contest=contest)
    return next((cast("dict[int, int]", shifts) for _, shifts in answers if shifts), {})
