"""Starting a season that follows the last: the same set-up, calendar and stables, on new dates."""

import re
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import count

from django.utils import timezone

from charts.contents import contents
from charts.pieces.faults import RuleError
from contests.engine.setup import SMALLEST_FIELD
from contests.seasons.calendar import Slot
from contests.seasons.models import Season
from contests.seasons.planning import RULES, make_season
from contests.seasons.stables.models import Draft
from contests.seasons.writes import season_write
from contests.seating import eaters_rated
from roster.models import User

_DAY, _WEEK = timedelta(days=1), timedelta(weeks=1)


class NextSeason:
    """What would follow a closed season. A host can change `season` and `draft` before `start`."""

    def __init__(self, last: Season) -> None:
        _check_may_follow(last)
        self.last = last
        self.season = Season(league=last.league, **{name: getattr(last, name) for name in RULES})
        self.season.name = _next_name(last)
        self.calendar, self.left_off = _same_calendar(last)
        contests = sum(not slot.is_final for slot in self.calendar)
        if not contests:
            raise RuleError(f"No contest of {last.name} can be held again. Make a new season.")
        self.draft = _same_draft(last, contests) if last.has_stables else None
        self.move_to(self._usual_start())

    @property
    def first(self) -> datetime:
        return self.calendar[0].starts_at

    def move_to(self, first: datetime) -> None:
        """Move the whole calendar. It keeps its hours on the clock, summer or winter."""
        by = first.replace(tzinfo=None) - self.first.replace(tzinfo=None)
        self.calendar = [replace(slot, starts_at=slot.starts_at + by) for slot in self.calendar]

    def _usual_start(self) -> datetime:
        """The same weekday, or for a season of under a week any day, with a day to spare."""
        step = _WEEK if self.calendar[-1].starts_at - self.first >= _WEEK else _DAY
        return self.first + ((timezone.now() + _DAY - self.first) // step + 1) * step

    def start(self, by: User | None) -> Season:
        with season_write(self.last) as last:
            _check_may_follow(last)
            # A draft's pool is chosen afresh. Otherwise the season keeps its eaters.
            eaters = [] if self.draft else list(last.eaters.values_list("pk", flat=True))
            return make_season(self.season, self.calendar, len(eaters), by, self.draft, eaters)


def _check_may_follow(last: Season) -> None:
    if last.under_way:
        raise RuleError(f"{last.name} is still under way.")
    if last.is_imported:
        raise RuleError(f"{last.name} was imported, so has no calendar to repeat. Make a season.")
    if not last.is_latest:
        raise RuleError(f"A season has already been made to follow {last.name}.")


def _next_name(last: Season) -> str:
    """Season 3 after Season 2, and Spring 2 after Spring."""
    numbered = re.fullmatch(r"(.*?)(\d{1,4})", last.name)
    stem, number = (numbered[1], int(numbered[2])) if numbered else (f"{last.name} ", 1)
    taken = {name.lower() for name in last.league.seasons.values_list("name", flat=True)}
    names = (f"{stem[:55]}{n}" for n in count(number + 1))
    return next(name for name in names if name.lower() not in taken)


def _same_calendar(last: Season) -> tuple[list[Slot], list[str]]:
    """The last season's events, and the names of any whose food can no longer be served."""
    league, foods = last.league, contents(last.league.box).foods
    # A final that was played again is one event, and the later of the two stands for it.
    events = {fixture.series: fixture for fixture in last.fixtures.in_order()}
    rated = eaters_rated(league)
    slots, left_off = [], []
    for fixture in events.values():
        contest, food = fixture.contest, foods[fixture.contest.food_id]
        if food.retired or rated[food.key] < SMALLEST_FIELD:
            left_off.append(contest.name)
            continue
        start = timezone.localtime(contest.starts_at, league.zone)
        name = "" if fixture.is_final and contest.name == last.final_name else contest.name
        slots.append(Slot(food, start, name, fixture.is_major, fixture.is_final, fixture.series))
    return sorted(slots, key=lambda slot: (slot.is_final, slot.starts_at)), left_off


def _same_draft(last: Season, contests: int) -> Draft:
    was = last.draft
    draft = Draft.usual(contests, was.eaters_each)
    draft.starts_each = was.starts_each
    if was.clock:
        draft.clock = was.clock
        draft.night_from, draft.night_until = was.night_from, was.night_until
    if last.final_scores:  # A season from before these rules chose none of them.
        draft.keeps, draft.has_condition = was.keeps, was.has_condition
        draft.trade_deadline = was.trade_deadline
    return draft
