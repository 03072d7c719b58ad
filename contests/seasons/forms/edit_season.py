from typing import Any

from django import forms
from django.db.models import Q

from charts.editor import Editor
from charts.fields import ReadField, ids
from charts.forms.seen import SeenForm
from charts.names import fold
from contests.seasons import planning
from contests.seasons.forms.rules import MOST_EATERS, SeasonRulesForm, StableRulesForm
from contests.seasons.models import Season
from contests.seasons.writes import season_write
from roster.models import Eater, User


def _rules(season: Season) -> dict[str, object]:
    rules = {name: getattr(season, name) for name in planning.RULES} | {
        "points": season.points_text
    }
    if season.has_stables:
        rules |= {name: getattr(season.draft, name) for name in planning.STABLE_RULES}
    return rules


def _values(season: Season) -> dict[str, str]:
    """Its rules, and its eaters under their ids."""
    eaters = {str(pk): "in" for pk in season.eaters.order_by("pk").values_list("pk", flat=True)}
    return {name: str(value) for name, value in _rules(season).items()} | eaters


class EditSeasonForm(SeenForm[Season], SeasonRulesForm, StableRulesForm):
    add = ReadField(label="Add an eater by name", required=False, max_length=60)

    def __init__(self, data: Any, season: Season, by: User) -> None:
        self.season, self.by = season, by
        stored = _values(season)
        initial = _rules(season) | {"eaters": ids(stored)}
        super().__init__(data, season.league.box, stored, initial)
        # Points that were sent are checked: they may have been typed before a contest counted.
        sent = bool(data) and "points" in data
        self.fields["points"].disabled = not sent and planning.points_are_fixed(season)
        for name in ("keeps", "trade_deadline"):
            self.fields[name].required = season.has_stables
        self.fields["add"].widget.attrs["list"] = "eater-names"
        # Another host may have dropped an eater who is still ticked here.
        offered = Q(pk__in=ids(stored)) | Q(pk__in=ids(data.getlist("eaters") if data else []))
        self.fields["eaters"] = forms.ModelMultipleChoiceField(
            season.league.eaters.filter(offered).order_by("key"),
            label="The season’s eaters",
            required=False,
            # Back would restore the ticks by position, onto a list that has since changed.
            widget=forms.CheckboxSelectMultiple({"autocomplete": "off"}),
            help_text="Changing them deals the fields that are not locked or hand-picked again.",
        )
        self.is_name_only = season.is_imported and not season.under_way
        if self.is_name_only:  # Nothing is left to play, and no season follows its rules.
            for name in self.fields.keys() - {"name", "seen"}:
                self.fields[name].disabled = True

    def clean_add(self) -> list[Eater]:
        if not (name := self.cleaned_data["add"]):
            return []
        if self.season.eaters.count() >= MOST_EATERS:
            raise forms.ValidationError(f"A season holds at most {MOST_EATERS} eaters.")
        eaters = self.season.league.eaters.active()
        found = list(eaters.filter(key=fold(name)) or eaters.matching(name)[:2])
        if len(found) != 1:
            raise forms.ValidationError(
                f"{'Several eaters match' if found else 'No eater has'} that name."
            )
        return found

    def _put(self, editor: Editor) -> Season:
        typed = self.cleaned_data
        with season_write(self.season) as season:
            stored = _values(season)
            for name, value in self._edited(stored).items():
                setattr(season if name in planning.RULES else season.draft, name, value)
            unticked = {str(pk): "" for pk in ids(typed["seen"])}
            ticks = self._merge(stored, unticked | {str(e.pk): "in" for e in typed["eaters"]})
            untouched = season.eaters.exclude(pk__in=ids(ticks))
            restored = [eater for eater in typed["eaters"] if str(eater.pk) in ticks]
            planning.change_season(season, [*untouched, *restored, *typed["add"]], self.by)
        return season
