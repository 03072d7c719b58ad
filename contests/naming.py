"""Automatic contest names, such as Ribs Classic. Unlike typed names, they change with the food."""

from contests.models import Contest

_OCCASIONS = ("Showdown", "Classic", "Open", "Derby", "Invitational", "Cup", "Challenge")
_REMATCH = ": the rematch"
_REPLAYED = ", replayed"
_LONGEST = 80


def automatic_name(food: str, number: int = 0) -> str:
    return f"{food} {_OCCASIONS[number % len(_OCCASIONS)]}"


def rematch_name(name: str) -> str:
    return name.removesuffix(_REMATCH)[: _LONGEST - len(_REMATCH)] + _REMATCH


def reenactment_name(name: str) -> str:
    return name[: _LONGEST - len(_REPLAYED)] + _REPLAYED


def is_automatic(contest: Contest) -> bool:
    stem = contest.name.removesuffix(_REMATCH)
    return any(stem == f"{contest.food_name} {occasion}" for occasion in _OCCASIONS)


def named_after(contest: Contest, food: str) -> str:
    """The contest's automatic name on this food. If it has one already, the occasion stays."""
    if is_automatic(contest):
        return food + contest.name.removeprefix(contest.food_name)
    return automatic_name(food)
