from typing import Any

from contests.forms import DayField
from contests.seasons import planning
from contests.seasons.forms.rules import SeasonRulesForm, StableRulesForm
from contests.seasons.forms.timing import TimedForm
from contests.seasons.models import Season
from contests.seasons.next_season import NextSeason
from roster.models import User


class NextSeasonForm(SeasonRulesForm, StableRulesForm, TimedForm):
    """The settings behind Start next season. They open on what the button alone would do."""

    date = DayField(label="First contest", help_text="The rest follow at last season’s intervals.")

    def __init__(self, data: Any, plan: NextSeason) -> None:
        self.plan, season = plan, plan.season
        initial = {name: getattr(season, name) for name in planning.RULES}
        initial |= {
            "points": season.points_text,
            "date": plan.first.date(),
            "time": plan.first.time(),
        }
        if plan.draft:
            initial |= {name: getattr(plan.draft, name) for name in planning.STABLE_RULES}
        super().__init__(data, initial=initial)
        self.set_zone(season.league)

    def clean(self) -> None:
        self.clean_first_start(has_stables=self.plan.draft is not None)

    def save(self, by: User) -> Season:
        for name in planning.RULES:
            setattr(self.plan.season, name, self.cleaned_data[name])
        if self.plan.draft:
            self.apply_to(self.plan.draft)
        self.plan.move_to(self.cleaned_data["start"])
        return self.plan.start(by)
