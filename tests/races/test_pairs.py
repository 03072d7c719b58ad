"""Any two actions at once: no crash, no deadlock, no broken invariant and no false answer.

RACE_PARTNERS sets how many rivals each action meets, or with `all` runs every pair. RACE_SEED
chooses other rivals and other moments.
"""

import os
import random
import re
from dataclasses import replace
from itertools import product

import pytest

from charts import writes
from charts.models import Box
from tests.access.table import DOORS
from tests.races import racing
from tests.races.world import JOBS

PARTNERS = os.environ.get("RACE_PARTNERS", "2")
SEED = os.environ.get("RACE_SEED", "")

# Each of these pulls something out from under many other actions.
UPHEAVALS = {"archive-league", "delete-league", "delete-season", "delete-account", "remove-member"}
HARD_PAIRS = [
    ("archive-league", "pace"),
    ("archive-league", "lock"),
    ("archive-league", "timetable"),
    ("delete-league", "leave-league"),
    ("delete-league", "revoke-watch-link"),
    ("delete-league", "import"),
    ("delete-league", "import-preview"),
    ("reenact", "reenact"),
    ("cancel", "void"),
    ("cancel", "advance"),
    ("cancel", "pace"),
    ("cancel", "lock"),
    ("leave-league", "start-draft"),
    ("archive-league", "draft_clock"),
    ("sign-eater", "draft_clock"),
    ("pause-draft", "draft_clock"),
    ("undo-signing", "draft_clock"),
    ("undo-signing", "sign-eater"),
    ("undo-signing", "undo-signing"),
    ("leave-league", "leave-league"),
    ("delete-account", "new-league"),
]


def subject(action):
    """The contest, season, eater, chart or person that an action's address names."""
    found = re.search(r"\w+/\d+/", getattr(action, "path", ""))
    return found and found[0]


def rivals(scene, action, luck):
    """They take turns: one about the same thing or by the same person, an upheaval, and any."""
    if PARTNERS == "all":
        return scene.actions
    near = [each for each in scene.actions if subject(each) == subject(action)]
    upheavals = [each for each in scene.actions if each.name in UPHEAVALS]
    groups = [near, upheavals or near, scene.actions]
    return dict.fromkeys(luck.choice(groups[n % 3]) for n in range(int(PARTNERS)))


def sent_either_way(action, luck):
    """A contest's pages send their forms by htmx, or plainly if scripts are off."""
    is_at_contest = getattr(action, "path", "").startswith("/contests/")
    return replace(action, htmx=luck.random() < 0.5) if is_at_contest else action


def moment(scene, action, luck):
    """Just before its lock an action has read the most that can go out of date."""
    alone = scene.alone[action]
    anywhere = luck.randrange(len(alone.queries))
    return luck.choice([alone.lock_query or anywhere, anywhere])


def test_the_races_cover_every_url_that_takes_a_post_and_every_job(scenes):
    raced = {action.name for scene in scenes.values() for action in scene.actions}
    writable = {door.name for door in DOORS if door.write != "-"}
    assert raced == writable | {job.name for job in JOBS}, "Give its form work in races/world.py."


def test_every_change_to_a_league_takes_the_leagues_lock_first(scenes):
    of_no_league = "roster_user|roster_site|django_|axes_|gurgitate_site_"
    change = re.compile(f'(INSERT INTO|UPDATE|DELETE FROM) (?!"?({of_no_league}))')
    unlocked = {
        action.name
        for scene in scenes.values()
        for action, run in scene.alone.items()
        if any(map(change.match, run.queries[: run.lock_query]))
    }
    assert unlocked == {"new-league"}  # Nobody else can see a league until it is founded.


@pytest.mark.parametrize("name", ["busy", "archived", "unclaimed"])
def test_any_two_actions_can_be_sent_at_once(scenes, name):
    scene, luck, faults = scenes[name].enter(), random.Random(SEED), []
    for action in scene.actions:
        for rival in rivals(scene, action, luck):
            faults += scene.race(sent_either_way(action, luck), moment(scene, action, luck), rival)
    assert not faults, "\n".join(faults)


def pairs_named(scene, one, other):
    """A contest that can be cancelled has nothing to draw, so its other buttons change nothing."""
    if one != "cancel":
        return [
            (a, b) for a, b in product(scene.actions, repeat=2) if (a.name, b.name) == (one, other)
        ]
    cancels = [each for each in scene.offered if each.name == one and scene.alone[each].committed]
    clicks = [each for each in scene.offered if each.name == other and scene.alone[each].lock_query]
    return [(a, b) for a, b in product(cancels, clicks) if subject(a) == subject(b)]


@pytest.mark.parametrize(("one", "other"), HARD_PAIRS)
def test_the_hardest_pairs_hold_in_either_order_and_at_any_moment(busy, one, other):
    luck, faults = random.Random(SEED), []
    pairs = pairs_named(busy, one, other)
    luck.shuffle(pairs)
    assert pairs
    for pair in pairs if PARTNERS == "all" else (pairs * 2)[:2]:
        for action, rival in (pair, pair[::-1]):
            alone = busy.alone[action]
            for query in (alone.lock_query, luck.randrange(len(alone.queries)), None):
                faults += busy.race(sent_either_way(action, luck), query, rival)
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("name", ["advance", "pace", "lock"])
def test_a_contest_can_be_cancelled_at_any_moment_of_a_click_on_it(busy, name):
    pairs = pairs_named(busy, "cancel", name)
    cancel, click = min(pairs, key=lambda pair: len(busy.alone[pair[1]].queries))
    click = replace(click, htmx=True)
    [alone] = runs = racing.together(click)
    faults = busy.judge(runs)
    for query in range(alone.lock_query, len(alone.queries)):
        faults += busy.race(click, query, cancel)
    assert not faults, "\n".join(faults)


def test_without_the_leagues_lock_a_race_breaks_an_invariant(busy, monkeypatch):
    monkeypatch.setattr(
        writes, "_held", lambda value, lookup: Box.objects.filter(**{lookup: value})
    )
    leaving = [a for a in busy.actions if a.name == "leave-league" and "host" in a.role]
    first, second = leaving
    queries = busy.alone[first].queries
    first_write = next(n for n, sql in enumerate(queries) if sql.startswith("INSERT"))
    [fault] = busy.race(first, first_write, second)
    assert fault.endswith("a league with members has no host")
