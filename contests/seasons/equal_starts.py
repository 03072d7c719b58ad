"""Equal starts for a season's eaters, as far as their ratings allow."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence


def share_starts(
    eligible: Sequence[Sequence[int]], seats: int, starts: Mapping[int, int], rng: random.Random
) -> list[list[int]]:
    """A field for each contest, from those eligible for it, given the starts already taken.

    Each seat goes to the eater with the fewest starts who can be fitted in, if need be by moving
    others between contests. No other choice of fields is more even.
    """
    load = Counter(starts)
    choices = [rng.sample(eaters, len(eaters)) for eaters in eligible]
    fields: list[list[int]] = [[] for _ in eligible]
    for _ in range(seats):
        for contest in rng.sample(range(len(fields)), len(fields)):
            _fill_seat(contest, choices, fields, load)
    return [rng.sample(field, len(field)) for field in fields]


def _fill_seat(
    contest: int, choices: list[list[int]], fields: list[list[int]], load: Counter[int]
) -> None:
    joins: dict[int, int] = {}  # Each eater within reach, and the contest that they would join.
    leaver: dict[int, int | None] = {contest: None}  # Who would leave a seat in each contest.
    queue = [contest]
    for current in queue:
        for eater in choices[current]:
            if eater not in joins and eater not in fields[current]:
                joins[eater] = current
                for other, field in enumerate(fields):
                    if other not in leaver and eater in field:
                        leaver[other] = eater
                        queue.append(other)
    if not joins:
        return
    newcomer = min(joins, key=load.__getitem__)
    load[newcomer] += 1
    mover: int | None = newcomer
    while mover is not None:
        target = joins[mover]
        fields[target].append(mover)
        if (mover := leaver[target]) is not None:
            fields[target].remove(mover)
