from functools import cache, partial
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.core.files.uploadedfile import UploadedFile

from charts.editor import Editor
from charts.fields import ReadField, add_faults
from charts.forms.seen import SeenForm
from charts.pieces.faults import RuleError
from charts.sheets.reading import read_file
from roster.eaters.imports.archive import unpack
from roster.leagues.founding import fill_from_starter, fill_with_charts, found_league
from roster.leagues.settings import change_settings
from roster.models import League, User

_SETTINGS = [
    "name",
    "time_zone",
    "visibility",
    "single_grade_up",
    "eat_off",
    "pace",
    "has_off_season",
]


@cache
def time_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


class NewLeagueForm(forms.Form):
    name = ReadField(
        label="League name",
        max_length=60,
        widget=forms.TextInput({"autofocus": True, "placeholder": "Thursday Night Gluttons"}),
    )
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-time-zone": True}))

    no_eaters = forms.BooleanField(
        label="Leave out the invented eaters",
        required=False,
        help_text="For a league that will import real eaters, or its own past results.",
    )
    box = forms.FileField(
        label="Start from another league’s box",
        required=False,
        help_text="Optional: the zip from its Spreadsheets page, on this site or any other.",
    )

    def save(self, host: User) -> League | None:
        league = self._found(host) if self.is_valid() else None
        if not league and self.files and "box" not in self.errors:
            # A browser empties a file box, and the next try would quietly use the starter's.
            self.add_error("box", "Choose the file again: it was not kept.")
        return league

    def _found(self, host: User) -> League | None:
        name, zone, file = (self.cleaned_data[key] for key in ("name", "time_zone", "box"))
        try:
            starter = fill_with_charts if self.cleaned_data["no_eaters"] else fill_from_starter
            fill = partial(unpack, read_file(file, file.name)) if file else starter
            return found_league(name, host, time_zone=zone, fill=fill)
        except RuleError as error:
            add_faults(self, error)
            return None

    def clean_box(self) -> UploadedFile | None:
        box: UploadedFile | None = self.cleaned_data["box"]
        if box and self.cleaned_data.get("no_eaters"):
            raise forms.ValidationError(
                "A box brings its own eaters. Untick that, or choose no box."
            )
        return box

    def clean_time_zone(self) -> str:
        """The browser's guess, which the host can change later."""
        zone: str = self.cleaned_data["time_zone"]
        return zone if zone in time_zones() else "UTC"


def _values(league: League) -> dict[str, str]:
    return {name: str(getattr(league, name)) for name in _SETTINGS}


class SettingsForm(SeenForm[League]):
    name = ReadField(label="League name", max_length=60)
    time_zone = forms.CharField(
        widget=forms.TextInput({"list": "time-zones"}),
        help_text="Type a city, such as London. Contests still to play keep their time of day.",
    )

    def __init__(self, data: Any, league: League, by: User) -> None:
        self.league, self.by = league, by
        self.consequences: list[str] = []
        initial = forms.model_to_dict(league, _SETTINGS)
        super().__init__(data, league.box, _values(league), initial)
        self.fields |= forms.fields_for_model(
            League,
            _SETTINGS[2:],
            widgets=dict.fromkeys(["visibility", "single_grade_up", "pace"], forms.RadioSelect),
            help_texts={
                "visibility": "“Members only” ends the watch link. Reopening makes a new one.",
                "eat_off": "House rules reach only contests that are locked from now on.",
                "has_off_season": "They improve, fade and retire, and rookies arrive. Eaters whom "
                "you added, imported or rated from real results are left alone until you opt "
                "them in.",
            },
        )

    def _put(self, editor: Editor) -> League:
        league = League.objects.get(pk=self.league.pk)
        self.consequences = change_settings(league, self._edited(_values(league)), self.by)
        return league

    def clean_time_zone(self) -> str:
        typed = self.cleaned_data["time_zone"].replace(" ", "_").lower()
        for zone in sorted(time_zones(), key=len):
            if typed in {zone.lower(), zone.lower().rpartition("/")[2]}:
                return zone
        raise forms.ValidationError("Choose a time zone from the list, such as America/New_York.")
