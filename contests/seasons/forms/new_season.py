from datetime import date, time, timedelta
from typing import Any, cast

from django import forms

from charts.contents import contents
from contests.engine.setup import SMALLEST_FIELD
from contests.forms import DayField
from contests.seasons import planning
from contests.seasons.calendar import MOST_WEEKS, fresh_calendar
from contests.seasons.finals import usual_final
from contests.seasons.forms.rules import LEAD_CHOICES, MOST_EATERS, SeasonRulesForm, StableRulesForm
from contests.seasons.forms.timing import TimedForm
from contests.seasons.lead_time import DAY, EVENING
from contests.seasons.models import Season
from contests.seasons.stables.models import USUAL_STABLE, Draft
from roster.models import League, User

_GAPS = {
    "week": ("Every week", timedelta(weeks=1)),
    "fortnight": ("Every two weeks", timedelta(weeks=2)),
    "day": ("Every day", timedelta(days=1)),
    "evening": ("Every 15 minutes, all in one go", timedelta(minutes=15)),
}


def _first_day(league: League) -> date:
    """Tomorrow, or a week after the last contest that a season still has to play."""
    waiting = league.contests.upcoming().filter(fixture__isnull=False)
    last = waiting.values_list("date", flat=True).last()
    return max(league.today() + timedelta(days=1), last + timedelta(weeks=1) if last else date.min)


class NewSeasonForm(SeasonRulesForm, StableRulesForm, TimedForm):
    foods = forms.MultipleChoiceField()
    date = DayField(label="First contest")
    every = forms.ChoiceField(label="Then", choices=[(k, label) for k, (label, _) in _GAPS.items()])
    contests = forms.IntegerField(
        label="Contests before the final",
        required=False,
        min_value=1,
        max_value=MOST_WEEKS,
        help_text="Empty is one on each food. With more, the foods come round again.",
    )
    majors = forms.IntegerField(
        required=False,
        min_value=0,
        max_value=MOST_WEEKS,
        help_text="How many contests are worth double points.",
    )
    eater_count = forms.IntegerField(
        label="Eaters in the season",
        initial=16,
        min_value=SMALLEST_FIELD,
        max_value=MOST_EATERS,
        help_text="They share the starts. More join if a food needs them, or to fill the stables.",
    )
    final = forms.ChoiceField(required=False)
    stables = forms.BooleanField(
        label="Play with stables",
        required=False,
        help_text="Each member drafts a few eaters, and secretly enters one in each contest.",
    )
    eaters_each = forms.IntegerField(
        label="Eaters in a stable", required=False, initial=USUAL_STABLE, min_value=1, max_value=8
    )
    starts_each = forms.IntegerField(
        label="Starts for each eater",
        required=False,
        min_value=1,
        max_value=100,
        help_text="Leave it empty to suit the calendar: three in a season of ten.",
    )

    def __init__(self, data: Any, league: League) -> None:
        self.league = league
        self.menu = {food.key: food for food in contents(league.box).menu}
        keys = list(self.menu)
        initial: dict[str, object] = {
            "name": f"Season {league.seasons.count() + 1}",
            "foods": keys[:10],
        }
        initial["stables"] = league.stables.exists()
        initial["final"] = usual_final(league, list(self.menu.values())).key
        super().__init__(data, initial=initial | {"date": _first_day(league), "time": time(20)})
        choices = [(key, food.name) for key, food in self.menu.items()]
        self.fields["foods"] = forms.MultipleChoiceField(
            label="Foods", choices=choices, widget=forms.CheckboxSelectMultiple
        )
        self.fields["final"] = forms.ChoiceField(
            label="The final",
            required=False,
            choices=[("", "No final: the leader is champion"), *choices],
            help_text="The season chooses eaters who are rated for it, as far as it can.",
        )
        self.fields["keeps"].widget.attrs["placeholder"] = "One in four"
        self.fields["trade_deadline"].widget.attrs["placeholder"] = "Two thirds of the way"
        lead = cast("forms.ChoiceField", self.fields["lead_minutes"])
        lead.choices = [("", "A day before; ten minutes if all in one go"), *LEAD_CHOICES]
        self.set_zone(league)

    def clean(self) -> None:
        typed = self.cleaned_data
        self.clean_first_start(has_stables=typed.get("stables", False))
        if not typed.get("lead_minutes"):
            typed["lead_minutes"] = EVENING if typed.get("every") == "evening" else DAY
        contests = typed["contests"] = typed.get("contests") or len(typed.get("foods", ()))
        if contests and (typed.get("majors") or 0) > contests:
            self.add_error("majors", f"The calendar has only {contests} before the final.")

    def save(self, by: User) -> Season:
        typed = self.cleaned_data
        rules = {name: typed[name] for name in planning.RULES}
        season = Season(league=self.league, **rules)
        foods = [food for key, food in self.menu.items() if key in typed["foods"]]
        _, every = _GAPS[typed["every"]]
        final, contests = self.menu.get(typed["final"]), typed["contests"]
        calendar = fresh_calendar(
            foods, typed["start"], every, final, contests=contests, majors=typed["majors"] or 0
        )
        draft = Draft.usual(contests, typed["eaters_each"] or USUAL_STABLE)
        draft.starts_each = typed["starts_each"]
        self.apply_to(draft)
        return planning.make_season(
            season, calendar, typed["eater_count"], by, draft if typed["stables"] else None
        )
