"""States of the site that races start from, and the judging of a race."""

from django.utils import timezone

from contests.league import archiving
from roster.accounts import owner
from roster.models import User
from tests.races import database, racing
from tests.races.invariants import broken_invariants
from tests.races.world import BusyWorld

WRITES_NOTHING = {"reset-link"}
_BOOKKEEPING = ("django_session", "axes_", "gurgitate_site_")


def changes(run):
    """What a run committed, apart from sessions, times of signing in and the guards' own notes."""
    return {
        (table, verb): count
        for (table, verb), count in run.committed.items()
        if verb != "SIGN IN" and not table.startswith(_BOOKKEEPING)
    }


def _tables(run):
    return {table for table, _ in run.committed} - {"charts_change"}


class Scene:
    """The database as it is now, and what each action does to it when nothing else is going on."""

    def __init__(self, name, offered):
        self.name, self.offered, self._copied_at = name, offered, timezone.now()
        database.copy_aside(name)
        self.alone, kinds = {}, {}
        for action in offered:
            [run] = racing.together(action)
            database.restore(name)
            self.alone[action] = run
            if run.committed or run.errors or action.name in WRITES_NOTHING:
                kinds.setdefault((action.role, action.name, frozenset(run.committed)), action)
        self.actions = list(kinds.values())
        """One for each different thing that each person can do."""

    def enter(self):
        database.restore(self.name, everything=True)
        return self

    def judge(self, runs):
        """What went wrong in these runs. It leaves the scene as it was before them."""
        faults = broken_invariants(self._copied_at)
        for run in runs:
            faults += [f"{run.action}: {fault}" for fault in self._faults(run, runs)]
        database.restore(self.name)
        return faults

    def _faults(self, run, runs):
        yield from run.errors
        if run.answer.refuses and changes(run):
            yield f"was refused, and changed {changes(run)}"
        if run.answer.refuses and run.answer.claims_success:
            yield "was refused, and claimed success"
        # It is true to say that a thing is done if the other action did it.
        needed = _tables(self.alone[run.action])
        if run.answer.claims_success and needed and not any(needed & _tables(r) for r in runs):
            yield "changed nothing, and claimed success"

    def race(self, action, query, rival):
        """With no query to pause `action` before, the two are simply sent together."""
        if query is None:
            runs, how = racing.together(action, rival), "together with"
        else:
            runs, how = racing.interrupted(action, query, rival), f"paused at query {query} for"
        return [f"{action}, {how} {rival}: {fault}" for fault in self.judge(runs)]


def make_scenes():
    world = BusyWorld()
    league = world.league
    database.start_journal()
    busy = Scene("busy", world.actions())

    archiving.archive(league, world.hana)
    back = world.offered("host", league.get_absolute_url())
    archived = Scene("archived", list(dict.fromkeys(back + busy.actions)))

    busy.enter()
    User.objects.update(is_owner=False)
    unclaimed = Scene("unclaimed", world.offered("stranger", owner.claim_path()))
    return {scene.name: scene for scene in (busy, archived, unclaimed)}
