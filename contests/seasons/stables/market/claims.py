"""Claims on undrafted eaters."""

from contests.seasons.models import Fixture


def settle_claims(fixture: Fixture) -> None:
    """Called inside the write that locks a contest, before the stables' eaters are seated."""
