from datetime import datetime, timedelta

from django import forms
from django.utils import timezone

from roster.models import League

_TIME_TO_DRAFT = timedelta(minutes=20)
_NO_TIME_TO_DRAFT = (
    "The draft ends before the first contest locks. Start 20 minutes from now or later, or "
    "untick “Contests start by themselves”."
)


class TimedForm(forms.Form):
    """A form with a `date`, and a time of day in its league's zone."""

    time = forms.TimeField(widget=forms.TimeInput({"type": "time"}, format="%H:%M"))

    def set_zone(self, league: League) -> None:
        self.zone = league.zone
        self.fields["time"].label = f"Time, in {league.time_zone.replace('_', ' ')}"
        self.fields["time"].widget.attrs["data-zone"] = league.time_zone

    def clean_start(self, *, starts_itself: bool, stored: datetime | None = None) -> None:
        typed = self.cleaned_data
        if {"date", "time"} <= typed.keys():
            start = typed["start"] = datetime.combine(typed["date"], typed["time"], self.zone)
            if starts_itself and start != stored and start < timezone.now():
                self.add_error("time", "That time has passed, so it would start at once.")

    def clean_first_start(self, *, has_stables: bool) -> None:
        """The start of a season, which with stables must leave time for the draft."""
        typed = self.cleaned_data
        self.clean_start(starts_itself=typed.get("starts_itself", False))
        timed_draft = has_stables and typed.get("starts_itself") and "time" in typed
        if timed_draft and "start" in typed and typed["start"] < timezone.now() + _TIME_TO_DRAFT:
            self.add_error("time", _NO_TIME_TO_DRAFT)
