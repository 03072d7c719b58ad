from datetime import timedelta

from django import forms
from django.http import QueryDict

from charts.names import fold
from roster.models import League, Role

ROLE_POWERS = {
    Role.MEMBER: "takes part",
    Role.ADMIN: "edits eaters and charts",
    Role.HOST: "runs everything",
}


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(
        label="They join as",
        coerce=Role,
        choices=[(role.value, f"{role.label}: {does}") for role, does in ROLE_POWERS.items()],
    )


class InviteForm(RoleForm):
    lasts = forms.TypedChoiceField(
        label="The link lasts",
        coerce=lambda hours: timedelta(hours=int(hours)),
        choices=[(1, "An hour"), (24, "A day"), (7 * 24, "A week"), (30 * 24, "30 days")],
        initial=7 * 24,
    )


class RemovalForm(forms.Form):
    keep_watch_link = forms.BooleanField(
        label="Keep the watch link",
        required=False,
        help_text="Then they can still watch, if they have opened or copied it.",
    )
    keep_invites = forms.BooleanField(
        label="Keep the invite links",
        required=False,
        help_text="Then only their present account is kept out.",
    )

    def kept(self) -> dict[str, bool]:
        return {field.name: field.data for field in self}


class DeleteLeagueForm(forms.Form):
    name = forms.CharField(
        label="Type the league’s name", widget=forms.TextInput({"autocomplete": "off"})
    )

    def __init__(self, league: League, data: QueryDict | None) -> None:
        self.league = league
        super().__init__(data)

    def clean_name(self) -> None:
        if fold(self.cleaned_data["name"]) != fold(self.league.name):
            raise forms.ValidationError(f"That is not its name. It is called “{self.league}”.")
