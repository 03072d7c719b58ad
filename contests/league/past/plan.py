"""What a file of past results would add to a league, worked out with no lock and no write."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence

import msgspec

from charts.contents import LoadedFood, contents
from charts.editor import MOST_FOODS
from charts.food_details import read_details
from charts.names import fold
from charts.pieces.faults import Fault, Faults, RuleError, quoted
from charts.sheets.sheet import Sheet
from charts.starter.generator import nearest_possible
from contests.league.exports import FINAL
from contests.league.past import scoring
from contests.league.past.dates import Day, in_year
from contests.league.past.headings import Layout, Reading
from contests.league.past.matching import Matcher
from contests.league.past.parsing import Parser
from contests.league.past.pieces import NewFood, PastContest, PastSeason
from contests.league.past.placing import place_all
from contests.seasons.models import Fixture, Season
from roster.eaters.editing import MOST_EATERS
from roster.eaters.rating.columns import Columns
from roster.eaters.rating.results import food_key
from roster.eaters.rating.spellings import Names
from roster.models import League

USUAL_MINUTES = 10
MOST_CONTESTS = 50_000
_SUSPECT = 2
_A_SLIP = "Check for a slip, as this is over twice the best that the food’s chart is made for"


def layout_of(league: League, sheets: Sequence[Sheet], reading: Reading) -> Layout:
    if reading.sheet:
        names = ", ".join(quoted(sheet.name) for sheet in sheets if not sheet.hidden)
        if not (sheets := [s for s in sheets if fold(s.name) == fold(reading.sheet) and s.lines]):
            raise RuleError(f"There is no sheet {quoted(reading.sheet)}. The sheets are {names}.")
    columns = Columns(sheets, reading.columns.get("eater", ""))
    return Layout(columns, reading, list(contents(league.box).foods.values()))


def parser_for(league: League, layout: Layout, reading: Reading) -> Parser:
    return Parser(layout, reading, list(contents(league.box).foods.values()), league.today())


def plan_for(league: League, sheets: Sequence[Sheet], reading: Reading) -> "Plan":
    return Plan(league, parser_for(league, layout_of(league, sheets, reading), reading))


class Plan:
    """Raises `RuleError` with the faults found. `contests` are those to add, earliest first."""

    def __init__(self, league: League, parser: Parser) -> None:
        self.league, self.notes, self._roles = league, parser.notes, parser.layout.places
        read = parser.contests()
        read.sort(key=self.day_of)
        self.foods = {food_key(food.name): food for food in contents(league.box).foods.values()}
        roster = league.eaters.only("league", "key", "name", "hometown", "face")
        self.known = {eater.key: eater for eater in roster}
        self.names = self._names(read, parser.reading)
        place_all(read, self.names.keys, self.notes)
        self.contests = Matcher(league, self.names.alike, self.notes).new_among(read)
        self.already_there = len(read) - len(self.contests)
        self.new_foods: dict[str, NewFood] = {}
        self._fill_in_foods()
        self.seasons = self._seasons(read)
        keys = [result.key for contest in self.contests for result in contest.results]
        self.result_count = len(keys)
        keys += [key for season in self.seasons for key in season.without_a_start]
        self.new_eaters = {key: self.names.spelt[key] for key in keys if key not in self.known}
        """Their names, by key."""
        self.look_alikes = [
            pair for pair in self.names.look_alikes if pair.joined or pair.key in self.new_eaters
        ]
        self._note_dates()
        self._check_limits()

    def day_of(self, contest: PastContest) -> Day:
        return contest.day or in_year(self.league.today().year)

    def _names(self, read: list[PastContest], reading: Reading) -> Names:
        counts = Counter(result.name_now for contest in read for result in contest.results)
        counts.update(name for contest in read for name in contest.without_a_start)
        known = {key: eater.name for key, eater in self.known.items()}
        joined = set(map(fold, counts if reading.join_all else reading.same))
        return Names(counts, known, joined, self.notes)

    def _fill_in_foods(self) -> None:
        by_food = defaultdict(list)
        for contest in self.contests:
            by_food[food_key(contest.food)].append(contest)
        faults = Faults()
        for key, contests in by_food.items():
            if food := self.foods.get(key):
                self._fill_in(contests, food.name, food.chart.unit, food.chart.minutes)
                self._note_unlike(contests, food)
                self._note_slips(contests, food)
            else:
                with faults.at(contests[0].row):
                    self.new_foods[key] = self._new_food(contests)
        faults.raise_any()
        self.notes.add(
            "New foods get charts made from their best totals", *map(str, self.new_foods.values())
        )

    def _fill_in(self, contests: list[PastContest], name: str, unit: str, minutes: int) -> None:
        if not all(contest.minutes for contest in contests):
            self.notes.add(
                "Where no length is given, it is taken as", f"{minutes} minutes for {name}"
            )
        units = {food_key(unit): unit}
        for contest in contests:
            contest.food, contest.minutes = name, contest.minutes or minutes
            contest.unit = units.setdefault(food_key(contest.unit or unit), contest.unit)

    def _note_unlike(self, contests: list[PastContest], food: LoadedFood) -> None:
        usual = food.chart.unit, food.chart.minutes
        self.notes.add(
            "Kept in their own unit and length, which have their own records",
            *(
                f"{food.name} in {contest.unit} over {contest.minutes} minutes"
                for contest in contests
                if (contest.unit, contest.minutes) != usual
            ),
        )

    def _note_slips(self, contests: list[PastContest], food: LoadedFood) -> None:
        """A lost decimal point would stand as the league's record."""
        limit = _SUSPECT * food.record / food.chart.minutes
        for contest in (each for each in contests if each.unit == food.chart.unit):
            for result in contest.results:
                if result.total > limit * (contest.minutes or 0):
                    self.notes.row(_A_SLIP, result.row, f"{result.name}, {result.total_text}")

    def _new_food(self, contests: list[PastContest]) -> NewFood:
        """In the unit and length of its latest contest."""
        name = contests[-1].food
        unit = next((c.unit for c in reversed(contests) if c.unit), name.lower()[:20].strip())
        minutes = next((c.minutes for c in reversed(contests) if c.minutes), USUAL_MINUTES)
        read_details({"name": name, "unit": unit}, {})
        self._fill_in(contests, name, unit, minutes)
        pace = max(
            result.total / (contest.minutes or minutes)
            for contest in contests
            if contest.unit == unit
            for result in contest.results
        )
        return NewFood(name, unit, *nearest_possible(minutes, pace))

    def _seasons(self, read: list[PastContest]) -> list[PastSeason]:
        by_name, new = defaultdict(list), set(self.contests)
        for contest in read:
            by_name[fold(contest.season)].append(contest)
        if any(r.stable or r.points is not None for c in by_name.pop("", []) for r in c.results):
            self.notes.add("Points and stables count only in a season", "some rows name none")
        stored = {fold(season.name): season for season in self.league.seasons.all()}
        seasons, faults = [], Faults()
        for key, contests in by_name.items():
            if added := [contest for contest in contests if contest in new]:
                with faults.at(added[0].row):
                    seasons.append(self._season(contests, added, stored.get(key)))
        faults.raise_any()
        partial = (season.name for season in seasons if not season.is_whole)
        self.notes.add("No champion is named, as the file has only part of the season", *partial)
        return seasons

    def _season(
        self, contests: list[PastContest], added: list[PastContest], stored: Season | None
    ) -> PastSeason:
        name = contests[0].season
        if stored and (not stored.is_imported or stored.under_way):
            raise RuleError(
                f"The league has its own season called {quoted(stored.name)}, and an import adds "
                "nothing to it. Rename that season, or the one in the file."
            )
        if "points" in self._roles and "kind" not in self._roles:
            if len(contests) > 1 or "contest_id" in self._roles:
                scoring.find_final(contests)
            scoring.find_majors(contests)
        finals = [contest for contest in added if contest.kind == FINAL]
        if (
            finals
            and len(finals) + Fixture.objects.filter(season=stored, is_final=True).count() > 1
        ):
            raise RuleError(Fault(f"{name} has a final already.", finals[-1].row))
        scored = (result.points is not None for final in finals for result in final.results)
        return PastSeason(
            name=stored.name if stored else name,
            contests=added,
            points=scoring.season_points(added, stored.points if stored else ()),
            is_whole=all(contest.is_whole_season for contest in contests)
            or bool(stored and not stored.is_partial),
            final_scores=not finals or "points" not in self._roles or any(scored),
            without_a_start=[self.names.keys[n] for c in contests for n in c.without_a_start],
            stored=stored,
        )

    def _note_dates(self) -> None:
        today = self.league.today()
        undated = (contest.name for contest in self.contests if not contest.day)
        self.notes.add(f"Filed under {today.year}, as the file gives no date", *undated)
        future = (str(c) for c in self.contests if c.day and c.day.date > today)
        self.notes.add("Dated after today", *future)

    def _check_limits(self) -> None:
        for noun, most, has, adds in (
            ("eaters", MOST_EATERS, len(self.known), len(self.new_eaters)),
            ("foods", MOST_FOODS, len(self.foods), len(self.new_foods)),
            ("contests", MOST_CONTESTS, self.league.contests.count(), len(self.contests)),
        ):
            if adds and has + adds > most:
                raise RuleError(f"This would add {adds:,} {noun}, and a league holds {most:,}.")

    def summary(self) -> str:
        counts = {
            "contest": len(self.contests),
            "result": self.result_count,
            "season": len(self.seasons),
            "new eater": len(self.new_eaters),
            "new food": len(self.new_foods),
        }
        parts = [f"{n:,} {noun}{'s' * (n > 1)}" for noun, n in counts.items() if n]
        return ", ".join(parts) or "Nothing to change"

    def digest(self) -> str:
        """It changes if the league does, in any way that alters what the import would do."""
        contests = [(c.row, c.name, c.day, c.food, c.unit, c.minutes) for c in self.contests]
        seasons = [(season.name, list(season.points)) for season in self.seasons]
        shown = (contests, seasons, self.new_eaters, list(self.new_foods))
        return hashlib.sha256(msgspec.json.encode(shown)).hexdigest()
