"""Every form that a page offers, sent and then undone: on a new league, and on a large one.

They run in this process and inside one transaction, so the times leave out the commit.
"""

from statistics import median

from django.db import transaction

from tests.benchmarks.large import grow
from tests.benchmarks.measure import ms, timed
from tests.races.actions import Post
from tests.races.world import BusyWorld


def time_undone(post):
    with transaction.atomic():
        seconds = timed(post)
        transaction.set_rollback(True)
    return seconds


def time_actions(world):
    """By address and button, the slowest of the forms that have them."""
    times = {}
    for post in world.actions():
        if isinstance(post, Post):
            name = f"{post.name} {post.button[:20]}".strip()
            seconds = min(time_undone(post) for _ in range(2))
            times[name] = max(seconds, times.get(name, 0))
    return times


def test_every_action_on_a_new_and_on_a_large_league(db, settings, report):
    settings.RESET_BY_MAIL = True
    world = BusyWorld()
    small = time_actions(world)
    grow(world.league)
    large = time_actions(world)
    assert len(large) > 80
    for label, times in (("a new league", small), ("the large league", large)):
        slowest = sorted(times, key=times.get, reverse=True)[:10]
        listed = ", ".join(f"{name} {ms(times[name])}" for name in slowest)
        report(f"{len(times)} actions on {label}", f"median {ms(median(times.values()))}; {listed}")
    growth = sorted(
        ((large[name] / small[name], name) for name in large.keys() & small), reverse=True
    )
    report("Actions most slowed by it", ", ".join(f"{name} {r:.1f}x" for r, name in growth[:10]))
