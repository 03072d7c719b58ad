"""The form for a draft's start and clock."""

from datetime import datetime, time, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.dateparse import parse_duration
from django.utils.formats import time_format

from charts.editor import Editor
from charts.forms.seen import SeenForm
from contests.seasons.models import Season
from contests.seasons.stables.draft_clock import set_timing
from contests.seasons.stables.models.draft import CLOCKS, USUAL_NIGHT
from contests.seasons.writes import season_write
from roster.models import User

_HOURS = [(str(time(hour)), time_format(time(hour))) for hour in range(24)]
_FURTHEST = timedelta(days=366)


def _timing(season: Season) -> dict[str, object]:
    draft = season.draft
    return {
        "starts_at": draft.starts_at and timezone.localtime(draft.starts_at, season.league.zone),
        "clock": draft.clock,
        "night_from": draft.night_from,
        "night_until": draft.night_until,
    }


def _values(season: Season) -> dict[str, str]:
    return {name: str(value) for name, value in _timing(season).items()}


class TimingForm(SeenForm[Season]):
    starts_at = forms.DateTimeField(
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
        help_text="It goes in the league’s calendar. Leave it empty to start when a host says.",
    )
    clock = forms.TypedChoiceField(
        label="Time for each signing",
        choices=[*((str(length), name) for length, name in CLOCKS.items()), ("", "No limit")],
        coerce=parse_duration,
        empty_value=None,
        required=False,
        help_text="When it runs out, the manager’s queue signs, or else autopilot.",
    )
    night_from = forms.TypedChoiceField(
        label="The clock stops each night at",
        choices=[("", "It never stops"), *_HOURS],
        coerce=time.fromisoformat,
        empty_value=None,
        required=False,
    )
    night_until = forms.TypedChoiceField(
        label="And runs again at", choices=_HOURS, coerce=time.fromisoformat
    )

    def __init__(self, data: Any, season: Season, by: User) -> None:
        self.season, self.by = season, by
        initial = _timing(season) | {"night_until": season.draft.night_until or USUAL_NIGHT[1]}
        super().__init__(data, season.league.box, _values(season), initial)
        self.fields["starts_at"].label = f"Start, in {season.league.time_zone.replace('_', ' ')}"
        if season.draft.phase != season.draft.Phase.GATHERING and "starts_at" not in self.data:
            del self.fields["starts_at"]

    def clean_starts_at(self) -> datetime | None:
        start: datetime | None = self.cleaned_data["starts_at"]
        if start and start > timezone.now() + _FURTHEST:
            raise forms.ValidationError("Choose a start within a year.")
        return start

    def clean_night_until(self) -> time | None:
        begins, ends = self.cleaned_data.get("night_from"), self.cleaned_data["night_until"]
        if begins == ends:
            raise forms.ValidationError("Choose another hour than the one at which it stops.")
        return begins and ends

    def _put(self, editor: Editor) -> Season:
        with season_write(self.season) as season:
            set_timing(season, self._edited(_values(season)), self.by)
        return season
