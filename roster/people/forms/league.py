from datetime import timedelta

from django import forms

from roster.models import Role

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
