"""Saves imported seasons, with their stables, champions and awards.

They are closed without `season_closed`, since nothing has happened that anyone should be told of.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from uuid import UUID, uuid4

from charts.names import fold
from contests.engine.setup import LARGEST_FIELD, SMALLEST_FIELD
from contests.history.awards import give_imported_awards
from contests.league.exports import FINAL, MAJOR
from contests.league.past.copying import copy_in
from contests.league.past.pieces import PastContest, PastSeason
from contests.league.past.plan import Plan
from contests.models import Contest, Entry
from contests.seasons.closing import name_champions
from contests.seasons.models import Champion, Fixture, Season
from contests.seasons.stables.models import Colour, Draft, Holding, LeagueStable, Stable, StableSeat
from contests.seasons.stables.table import store_places
from contests.seasons.standings import standings
from roster.models import Eater

_AT_A_TIME = 5000


class SeasonSaver:
    """`eaters` and `made` are filled in by the time that `add` is called."""

    LARGE_TABLES = (Fixture, StableSeat, Stable, Season.eaters.through)

    def __init__(
        self, plan: Plan, eaters: Mapping[str, Eater], made: Mapping[PastContest, Contest]
    ) -> None:
        self._plan, self._eaters, self._made = plan, eaters, made
        self._fold = cache(fold)
        self._imported = plan.league.seasons.filter(is_imported=True)
        self._saved: dict[PastSeason, Season] = {}
        self._series: dict[tuple[str, str, int], UUID] = defaultdict(uuid4)
        self._lasting = {fold(stable.name): stable for stable in plan.league.stables.all()}
        if plan.seasons:  # Their awards are given again, so no void may close one meanwhile.
            list(self._imported.select_for_update(no_key=True).values_list("pk"))

    def add(self) -> None:
        self._saved = {past: self._season(past) for past in self._plan.seasons}
        for past, season in self._saved.items():
            if past.stored:
                season.save()
        Season.objects.bulk_create(s for past, s in self._saved.items() if not past.stored)
        fixtures = (each for past in self._saved for each in self._fixtures(past))
        Fixture.objects.bulk_create(fixtures, _AT_A_TIME)
        through = Season.eaters.through
        members = (
            through(season_id=season.pk, eater_id=eater)
            for past, season in self._saved.items()
            for eater in self._members(past)
        )
        through.objects.bulk_create(members, _AT_A_TIME, ignore_conflicts=True)
        self._add_stables()

    def close(self, progress: Callable[[float], object]) -> None:
        if not self._saved:
            return
        touched, tables = set(self._saved.values()), {}
        Champion.objects.filter(season__in=touched).delete()
        seasons = list(self._imported.exclude(closed_at=None).in_order())
        for number, season in enumerate(seasons):
            tables[season] = table = standings(season)
            if season in touched:
                name_champions(season, table)
                if season.has_stables:
                    store_places(season, table)
            progress(number / len(seasons))
        give_imported_awards(tables)

    def _season(self, past: PastSeason) -> Season:
        season = past.stored or Season(
            league=self._plan.league,
            name=past.name,
            points=list(past.points),
            field_size=SMALLEST_FIELD,
            final_size=SMALLEST_FIELD,
            starts_itself=False,
            is_imported=True,
        )
        times = [self._made[contest].ended_at for contest in past.contests]
        season.made_at = min(filter(None, [season.made_at, *times]))
        season.closed_at = max(filter(None, [season.closed_at, *times]))
        season.is_partial = not past.is_whole
        for contest in past.contests:
            size = "final_size" if contest.kind == FINAL else "field_size"
            seats = min(len(contest.results), LARGEST_FIELD)
            setattr(season, size, max(getattr(season, size), seats))
        season.has_stables |= any(r.stable for contest in past.contests for r in contest.results)
        season.final_scores = season.has_stables and past.final_scores
        return season

    def _fixtures(self, past: PastSeason) -> Iterator[Fixture]:
        held = Counter[tuple[str, str]]()
        for contest in past.contests:
            held[event := (self._fold(contest.name), contest.food)] += 1
            yield Fixture(
                contest_id=self._made[contest].pk,
                season_id=self._saved[past].pk,
                is_final=contest.kind == FINAL,
                is_major=contest.kind == MAJOR,
                series=self._series[*event, held[event]],
            )

    def _members(self, past: PastSeason) -> set[int]:
        keys = [r.key for c in past.contests if c.kind != FINAL for r in c.results]
        return {self._eaters[key].pk for key in [*keys, *past.without_a_start]}

    def _add_stables(self) -> None:
        """Each eater is held by the stable for which they last ate."""
        seasons = [season for season in self._saved.values() if season.has_stables]
        stored = Stable.objects.filter(season__in=seasons)
        stables = {(stable.season_id, fold(stable.name)): stable for stable in stored}
        seats: list[tuple[Entry, Stable]] = []
        for past, season in self._saved.items():
            for entry in (e for c in past.contests for e in self._made[c].field if e.stable):
                if (key := (season.pk, self._fold(entry.stable))) not in stables:
                    lasting = self.league_stable(entry.stable)
                    stables[key] = Stable(season=season, league_stable=lasting, name=entry.stable)
                seats.append((entry, stables[key]))
        Stable.objects.bulk_create(stable for stable in stables.values() if not stable.pk)
        copy_in([StableSeat(entry_id=entry.pk, stable_id=stable.pk) for entry, stable in seats])
        holders = {(stable.season_id, entry.eater_id): stable.pk for entry, stable in seats}
        Holding.objects.bulk_create(
            (Holding(season_id=s, eater_id=e, stable_id=pk) for (s, e), pk in holders.items()),
            _AT_A_TIME,
            update_conflicts=True,
            update_fields=["stable"],
            unique_fields=["season", "eater"],
        )
        drafts = (
            Draft(
                season=season, eaters_each=1, starts_each=len(past.contests), phase=Draft.Phase.DONE
            )
            for past, season in self._saved.items()
            if season.has_stables
        )
        Draft.objects.bulk_create(drafts, ignore_conflicts=True)

    def league_stable(self, name: str) -> LeagueStable:
        """A stable of this name that the league has already is the same stable."""
        if (key := self._fold(name)) not in self._lasting:
            colour = len(self._lasting) % len(Colour)
            self._lasting[key] = self._plan.league.stables.create(name=name, colour=colour)
        return self._lasting[key]
