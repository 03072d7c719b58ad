"""Playing the rest of a season, a contest at a time, on the clock.

Each contest is a write of its own, so the league's other writes get their turn, and a restart
loses nothing.
"""

from datetime import datetime, timedelta

from django.utils import timezone

from charts.pieces.faults import RuleError
from charts.writes import BusyError
from contests import play
from contests.due_work import do_due_work
from contests.engine.steps import Step
from contests.seasons.actions import lock_contest
from contests.seasons.models import Season, Simulation
from contests.seasons.signals import contest_simulated
from contests.seasons.stables import draft
from contests.seasons.writes import season_write
from roster.log import log
from roster.models import User
from roster.notify import wake_clock
from roster.writes import league_write

_GAP = timedelta(milliseconds=10)
"""Between two contests, so that the clock's other jobs find the league free."""


def start_simulating(season: Season, by: User | None) -> None:
    with season_write(season):
        left = season.fixtures.unplayed().count()
        if left and not Simulation.objects.running().filter(season=season).exists():
            Simulation(season=season, by=by, contests=left, due_at=timezone.now()).save()
            log_simulation(season, by)
            wake_clock(Simulation)


def log_simulation(season: Season, by: User | None) -> None:
    log(season.league, by, "began simulating", f"the rest of {season.name}", season_id=season.pk)


def stop_simulating(season: Season, by: User) -> None:
    """Whatever has been played stands."""
    with season_write(season):
        if Simulation.objects.running().filter(season=season).exists():
            log(season.league, by, "stopped simulating", season.name, season_id=season.pk)
        Simulation.objects.filter(season=season).delete()


def tick() -> datetime | None:
    """Play one contest of the simulation that has waited longest, and say when the next is due."""
    return do_due_work(
        Simulation, "season__league__box", _carry_on, related=("season", "by"), always_soon=True
    )


def _carry_on(simulation: Simulation) -> None:
    stored = Simulation.objects.filter(pk=simulation.pk)  # The last contest deletes it.
    try:
        play_next(simulation.season, simulation.by)
    except BusyError:
        raise
    except RuleError as error:
        stored.update(due_at=None, error=str(error))
    else:
        stored.update(due_at=timezone.now() + _GAP)
        wake_clock(Simulation)


def play_next(season: Season, by: User | None) -> bool:
    """Really play the season's next contest, to its end. False if there is none.

    Whoever asks for this is asking for the season's draft to be finished too.
    """
    with league_write(season.league):
        if not (fixture := season.fixtures.unplayed().in_order().first()):
            return False
        if fixture.contest.is_on_paper:
            raise RuleError(f"{fixture.contest.name} is being played on paper. Type in its result.")
        if fixture.contest.at_table:
            raise RuleError(
                f"{fixture.contest.name} is played with real cards, so it cannot be simulated."
            )
        try:
            if season.has_stables:
                draft.finish(season, by)
            contest = lock_contest(fixture.pk)
        except BusyError:
            raise
        except RuleError as error:
            raise RuleError(f"{fixture.contest.name} could not be played. {error}") from None
        play.advance(contest.pk, step=Step.END, seen=contest.draw_count, by=by)
        contest_simulated.send(Season, fixture=fixture)
        return True
