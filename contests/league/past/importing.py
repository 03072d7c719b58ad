"""Saves a file's past results, all or nothing, while the league's other writes go on.

A short file is an ordinary write. A long one's new rows are invisible until the commit, so they
need no lock. It takes the league's only at the end, for the little that touches what others can
see: the box, the history and stored marks.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext

from django.db import IntegrityError, OperationalError, connection, transaction
from django.utils import timezone
from psycopg.errors import DeadlockDetected, LockNotAvailable

from charts.contents import contents
from charts.editor import Editor, editing
from charts.models import Box, Change
from charts.new_food import add_generated_food
from charts.pictures import picture_for
from charts.pieces.faults import RuleError
from charts.sheets.sheet import Sheet
from charts.writes import BusyError
from contests.league.exports import FINAL
from contests.league.past import cards, marks
from contests.league.past.copying import copy_in
from contests.league.past.headings import Reading
from contests.league.past.pieces import PastContest, PastResult
from contests.league.past.plan import Plan, plan_for
from contests.league.past.seasons import SeasonSaver
from contests.league.table_statistics import analyse
from contests.models import Contest, Entry, Source, Stage
from contests.typed.dating import set_day
from roster.eaters.rating.results import food_key
from roster.models import Eater, League, User
from roster.writes import league_write, refuse_if_archived

Progress = Callable[[int], object]
"""Is told the percentage that is done."""

LONG_FILE = 1000
"""With more rows than this, an import shows its progress and is not done within a request."""
_PATIENCE = 20
"""Seconds that a long import waits for the league's lock. No request is held up by it."""
_CONTESTS_AT_A_TIME = 250
_LOOK_AGAIN = 0.005
_CHANGED = "Someone edited the league meanwhile, so nothing was imported."


class AlreadyImportingError(BusyError):
    pass


def is_long(sheets: Sequence[Sheet]) -> bool:
    return sum(len(sheet.lines) for sheet in sheets) > LONG_FILE


def import_results(
    league: League,
    sheets: Sequence[Sheet],
    reading: Reading,
    by: User | None,
    *,
    shown: str | None = None,
    progress: Progress = lambda _: None,
) -> Plan:
    """Raises `RuleError` and saves nothing if the plan's digest is not the one `shown`."""
    with nullcontext() if is_long(sheets) else league_write(league), _only_import(league):
        league.refresh_from_db()
        league.box.refresh_from_db()
        plan = plan_for(league, sheets, reading)
        if plan.contests:
            if shown not in {None, plan.digest()}:
                raise RuleError(_CHANGED)
            refuse_if_archived(league)
            progress(20)
            _Saver(plan, progress).save(by)
    return plan


@contextmanager
def _only_import(league: League) -> Iterator[None]:
    """A transaction that keeps out other imports of results, and gives way to any other write."""
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_try_advisory_xact_lock(hashtext('import_results'), %s::int),"
                " set_config('lock_timeout', '500ms', true)",
                [league.pk],
            )
            if not cursor.fetchone()[0]:
                raise AlreadyImportingError(
                    "The league is importing other results. Try again soon."
                )
            yield
    except League.DoesNotExist:
        raise RuleError("Someone has just deleted this league.") from None
    except IntegrityError as error:  # An eater was deleted, or a name was taken.
        raise RuleError(_CHANGED) from error
    except OperationalError as error:
        if isinstance(error.__cause__, LockNotAvailable | DeadlockDetected):
            raise BusyError(_CHANGED) from error
        raise


class _Saver:
    def __init__(self, plan: Plan, progress: Progress) -> None:
        self.plan, self.league, self.progress = plan, plan.league, progress
        self.eaters = dict(plan.known)
        self.made: dict[PastContest, Contest] = {}
        self.seasons = SeasonSaver(plan, self.eaters, self.made)

    def save(self, by: User | None) -> None:
        plan, seasons = self.plan, self.seasons
        self._add_eaters()
        self.made |= {past: self._contest(past) for past in plan.contests}
        marks.set_imported(self.league, self.made, plan.new_foods)
        self._add_contests()
        seasons.add()
        self._settle()
        seasons.close(lambda share: self.progress(60 + round(30 * share)))
        ratings = cards.fit(plan, plan.foods.values())
        connection.check_constraints()
        _wait_for(self.league)
        with editing(self.league.box, by.pk if by else None) as editor:
            self._finish(editor, ratings)

    def _add_eaters(self) -> None:
        """By name alone. Their cards and history come at the end, when every food is there."""
        names = self.plan.new_eaters.values()
        eaters = [Eater(league=self.league).assign({"name": name}) for name in names]
        self.eaters |= {e.key: e for e in Eater.objects.bulk_create(eaters, batch_size=2000)}

    def _contest(self, past: PastContest) -> Contest:
        # Adding a food takes the league's lock, so until then any other stands in for it.
        food = self.plan.foods.get(food_key(past.food))
        contest = Contest(
            league=self.league,
            food_id=(food or next(iter(self.plan.foods.values()))).id,
            picture=food.picture if food else picture_for(past.food),
            name=past.name,
            food_name=past.food,
            unit=past.unit,
            minutes=past.minutes or 0,
            stage=Stage.FINISHED.value,
            source=Source.TYPED.value,
            title_at_stake=past.season if past.kind == FINAL else "",
        )
        day = self.plan.day_of(past)
        set_day(contest, day.date, year_only=day.year_only)
        # The first release dated a contest by its plan, which may still lie ahead.
        contest.started_at = contest.ended_at = min(
            contest.ended_at or timezone.now(), timezone.now()
        )
        contest.field = [self._entry(past, seat, each) for seat, each in enumerate(past.results)]
        return contest

    def _entry(self, past: PastContest, seat: int, result: PastResult) -> Entry:
        eater, stable = self.eaters[result.key], result.stable if past.season else ""
        return Entry(
            eater_id=eater.pk,
            seat=seat,
            name=eater.name if result.name == result.name_now else result.name,
            hometown=result.hometown or eater.hometown,
            face=eater.face,
            stable=stable,
            colour=self.seasons.league_stable(stable).colour if stable else None,
            place=result.place,
            total=result.total,
            status=result.status.value,
        )

    def _add_contests(self) -> None:
        contests = list(self.made.values())
        for start in range(0, len(contests), _CONTESTS_AT_A_TIME):
            copy_in(batch := contests[start : start + _CONTESTS_AT_A_TIME])
            for contest in batch:
                for entry in contest.field:
                    entry.contest_id = contest.pk
            copy_in([entry for contest in batch for entry in contest.field])
            self.progress(30 + 20 * start // len(contests))

    def _settle(self) -> None:
        """Tell Postgres how the tables have grown, or it scans them whole for every season."""
        if self.plan.seasons and self.plan.result_count > LONG_FILE:
            analyse(Contest, Entry, *SeasonSaver.LARGE_TABLES)

    def _finish(self, editor: Editor, ratings: cards.Ratings) -> None:
        plan, on_food = self.plan, defaultdict(list)
        for past, contest in self.made.items():
            on_food[food_key(past.food)].append(contest.pk)
        marks.correct_stored(self.league, self.made, plan.new_foods)
        added = []
        for key, new in plan.new_foods.items():
            food = add_generated_food(editor, new.details())
            Contest.objects.filter(pk__in=on_food[key]).update(food=food)
            added.append(food.pk)
        if added:
            ratings |= cards.fit(plan, [contents(editor.box).foods[pk] for pk in added])
        cards.put(editor, plan, self.eaters, ratings)
        edits = [("Added", "", plan.summary())]
        editor.note(Change.Kind.LEAGUE, "imported", "past results", None, edits)


def _wait_for(league: League) -> None:
    """Take the league's lock when it is free.

    Queueing for it could deadlock with a write that is itself waiting for one of the new names.
    """
    box = Box.objects.select_for_update(skip_locked=True, no_key=True).filter(pk=league.box_id)
    deadline = time.monotonic() + _PATIENCE
    while not box.first():
        if time.monotonic() > deadline:
            raise BusyError("The league is busy with another change, so nothing was imported.")
        time.sleep(_LOOK_AGAIN)
