"""A stable's or a manager's record against each of the others."""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Count, Q

from contests.history.finishes import Finish, Owner, tallies
from contests.history.rivals import Score, places_ahead
from contests.models import Entry


class Rival(NamedTuple):
    key: int
    latest: Finish
    seasons: Score
    contests: Score


def rivals_of(key: int, all_finishes: list[Finish], owner: Owner, edition: Hashable) -> list[Rival]:
    """Everyone with whom they have shared a season, the most often met first."""
    own = {finish.season: finish for finish in all_finishes if owner(finish) == key}
    in_contests = _contest_scores(tuple(finish.pk for finish in own.values()), edition)
    rivals = []
    for other, tally in tallies(all_finishes, owner).items():
        shared = [(own[each.season], each) for each in tally.finishes if each.season in own]
        if other == key or not shared:
            continue
        leads = [
            theirs.place - mine.place for mine, theirs in shared if mine.place and theirs.place
        ]
        contests = (in_contests.get(theirs.pk, Score()) for _, theirs in shared)
        total = Score(*map(sum, zip(*contests, strict=True)))
        rivals.append(Rival(other, tally.finishes[0], Score.of(leads), total))
    return sorted(rivals, key=lambda rival: (-rival.contests.met, rival.key))


@lru_cache(maxsize=64)
def _contest_scores(own: tuple[int, ...], _edition: Hashable) -> dict[int, Score]:
    """By opposing `Stable`. Finals are left out, since a stable may have several seats in one."""
    rows = (
        Entry.objects.results()
        .filter(contest__fixture__is_final=False, contest__entries__for_stable__stable__in=own)
        .annotate(lead=places_ahead("contest__entries__place", "place"))
        .values_list("for_stable__stable")
        .annotate(
            ahead=Count("pk", filter=Q(lead__gt=0)),
            behind=Count("pk", filter=Q(lead__lt=0)),
            level=Count("pk", filter=Q(lead=0)),
        )
    )
    return {stable: Score(*counts) for stable, *counts in rows}
