from datetime import datetime

from django import forms
from django.utils import timezone

from roster.models import League


class TimedForm(forms.Form):
    """A form with a `date`, and a time of day in its league's zone."""

    time = forms.TimeField(widget=forms.TimeInput({"type": "time"}, format="%H:%M"))

    def set_zone(self, league: League) -> None:
        self.zone = league.zone
        self.fields["time"].label = f"Time, in {league.time_zone.replace('_', ' ')}"

    def clean_start(self, *, starts_itself: bool, stored: datetime | None = None) -> None:
        typed = self.cleaned_data
        if {"date", "time"} <= typed.keys():
            start = typed["start"] = datetime.combine(typed["date"], typed["time"], self.zone)
            if starts_itself and start != stored and start < timezone.now():
                self.add_error("time", "That time has passed, so it would start at once.")
