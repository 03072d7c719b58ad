from django.core.exceptions import ValidationError

from charts.fields import ReadField
from roster.accounts.forms.signing_in import NewAccountForm
from roster.accounts.owner import leagues_without_a_host
from roster.leagues.forms.league import NewLeagueForm
from roster.models import League, User


class OwnerForm(NewAccountForm):
    """The site's first account, and a name for its league, which saves a page."""

    league = ReadField(
        label="Your league’s name",
        max_length=60,
        required=False,
        help_text="Leave it empty to decide later, or to bring your own eaters.",
    )
    time_zone = NewLeagueForm.base_fields["time_zone"]

    def clean_league(self) -> str:
        name: str = self.cleaned_data["league"]
        if leagues_without_a_host().filter(name=name).exists():
            raise ValidationError(
                "This site has a league with that name, and you will host it. Choose another name."
            )
        return name

    def found_league(self, host: User) -> League | None:
        name, zone = self.cleaned_data["league"], self.cleaned_data["time_zone"]
        return NewLeagueForm({"name": name, "time_zone": zone}).save(host)
