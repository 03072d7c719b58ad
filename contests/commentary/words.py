"""Counts, places and lists, as they are spoken."""

from collections.abc import Sequence

from charts.names import tidy

_COUNTS = "no one two three four five six seven eight nine ten eleven twelve"
_PLACES = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
COUNTS, PLACES = _COUNTS.split(), _PLACES.split()
MOST_NAMED = 3


def spelled(count: int) -> str:
    return COUNTS[count] if count < len(COUNTS) else str(count)


def counted(count: int, noun: str) -> str:
    return f"{spelled(count)} {noun}{'s' * (count != 1)}"


def nth(place: int) -> str:
    return PLACES[place - 1]


def listed(names: Sequence[str]) -> str:
    if len(names) > MOST_NAMED:
        names = [*names[: MOST_NAMED - 1], counted(len(names) - MOST_NAMED + 1, "other")]
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def sentence(story: str) -> str:
    """An event's story on one line and with a full stop, which a league's own may lack."""
    story = tidy(story)
    return story if story.rstrip("”’\"')").endswith((".", "!", "?", "…")) else f"{story}."
