"""What must be true of the database after any actions, in any order."""

from functools import cache

from django.db.models import Count, F, OuterRef, Q

from contests.engine.record import replay
from contests.exports import record
from contests.models import Contest, Entry, Stage
from contests.models.contest import IN_PLAY
from contests.seasons.models import Award, Champion, Fixture, Season, Simulation
from contests.seasons.picks.models import Pick
from contests.seasons.stables.models import Draft, Holding, LeagueStable, Stable, StableSeat
from roster.models import Invite, League, Membership, Role, User
from tests.races.database import sql


def _repeated(rows, *columns):
    return rows.values(*columns).annotate(n=Count("*")).filter(n__gt=1)


def _forbidden_rows():
    contests, unplayed = Contest.objects, Fixture.objects.unplayed()
    playing = contests.exclude(pace="", due_at=None)
    hosts = Membership.objects.filter(role=Role.HOST)
    return {
        "an archived league is playing": playing.filter(league__archived=True),
        "an archived league has a start due": Fixture.objects.filter(
            season__league__archived=True, due_at__isnull=False
        ),
        "an archived league is simulating": Simulation.objects.filter(
            season__league__archived=True
        ),
        "a league with members has no host": League.objects.exclude(memberships=None).exclude(
            pk__in=hosts.values("league")
        ),
        "a deleted account is in a league": Membership.objects.filter(user__is_active=False),
        "a deleted account keeps something": User.objects.filter(is_active=False).exclude(
            email="", password__startswith="!", is_owner=False
        ),
        "an invite outlives its maker's role": Invite.objects.exclude(made_by__in=hosts),
        "a contest that is not in play plays itself": playing.exclude(stage__in=IN_PLAY),
        "a contest has a pace and nothing due": playing.filter(Q(pace="") | Q(due_at=None)),
        "a contest's draws are miscounted": contests.annotate(n=Count("draws")).exclude(
            draw_count=F("n")
        ),
        "a contest that is not locked has a seal": contests.upcoming().exclude(seal=""),
        "a finished contest lacks a result": Entry.objects.results().filter(status=""),
        "a closed season has something unplayed": unplayed.exclude(season__closed_at=None),
        "an open season has nothing to play": Season.objects.filter(closed_at=None).exclude(
            pk__in=unplayed.values("season")
        ),
        "an open season has a champion": Champion.objects.filter(season__closed_at=None),
        "a closed season is simulating": Simulation.objects.exclude(season__closed_at=None),
        "an eater is in two stables": _repeated(Holding.objects, "season", "eater"),
        "a signed eater is out of the season": Holding.objects.exclude(
            eater__in=Season.eaters.through.objects.filter(season=OuterRef("season")).values(
                "eater"
            )
        ),
        "a stable has two seats": _repeated(
            StableSeat.objects.filter(entry__contest__fixture__is_final=False),
            "stable",
            "entry__contest",
        ),
        "a stable has too many eaters": Stable.objects.annotate(n=Count("holdings")).filter(
            n__gt=F("season__draft__eaters_each")
        ),
        "a stable holds another season's eater": Holding.objects.exclude(
            stable__season=F("season")
        ),
        "a member runs a stable in another league": LeagueStable.objects.exclude(
            manager=None
        ).exclude(manager__league=F("league")),
        "an open season has an award": Award.objects.filter(season__closed_at=None),
        "a draft waits for nobody": Draft.objects.filter(
            phase=Draft.Phase.SIGNING, up__manager=None
        ),
        "a stopped draft has a clock running": Draft.objects.exclude(due_at=None).filter(
            Q(is_paused=True) | Q(phase=Draft.Phase.DONE) | Q(season__league__archived=True)
        ),
        "a stable has not as many eaters as it signed": Stable.objects.annotate(
            held=Count("holdings", distinct=True), signed=Count("signings", distinct=True)
        ).exclude(held=F("signed")),
        "an outsider may draw": Entry.objects.filter(
            contest__stage__in=IN_PLAY, manager__isnull=False
        ).exclude(
            manager__in=Membership.objects.filter(league=OuterRef("contest__league")).values("user")
        ),
        "an outsider keeps score": contests.exclude(scorekeeper=None).exclude(
            scorekeeper__in=Membership.objects.filter(league=OuterRef("league")).values("user")
        ),
        "a table's actions are miscounted": contests.annotate(n=Count("actions")).exclude(
            action_count=F("n")
        ),
        "an eater is backed twice in a season": _repeated(
            Pick.objects.standing(), "user", "fixture__season", "entry__eater"
        ),
    }


@cache
def _one_query():
    """Building the querysets costs far more than running them, so it is done once."""
    parts = [(name, *rows.query.sql_with_params()) for name, rows in _forbidden_rows().items()]
    statement = " UNION ".join(f"SELECT %s WHERE EXISTS ({query})" for _, query, _ in parts)
    return statement, *(value for name, _, values in parts for value in (name, *values))


def broken_invariants(since):
    """Only the contests that were touched after `since` are replayed."""
    broken = [name for (name,) in sql(*_one_query())]
    for contest in Contest.objects.filter(touched_at__gt=since).locked():
        seed = {"seed": contest.secret_seed.hex()} if contest.secret_seed else {}
        replayed = replay(record(contest) | seed)
        ends_alike = replayed.game.finished == (contest.stage == Stage.FINISHED)
        if not (replayed.verified == bool(seed) and (ends_alike or contest.stage == Stage.VOID)):
            broken.append("a contest does not replay")
    return broken
