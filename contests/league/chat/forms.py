from typing import Any

from django import forms
from django.utils.html import format_html

from charts.fields import ReadField
from contests.league.chat.actions import CHOICES
from contests.league.chat.addresses import read_address, service_of
from contests.league.chat.models import Chat, Service

OPEN_RESULTS = "open_results"


class SecretInput(forms.TextInput):
    """Never sends back what was typed. A password input would draw in password managers."""

    def format_value(self, value: object) -> None:
        return None


class AddressForm(forms.Form):
    address = ReadField(
        read_address,
        label="Webhook address",
        max_length=2000,
        widget=SecretInput(
            {
                "autocomplete": "off",
                "inputmode": "url",
                "spellcheck": "false",
                "placeholder": "https://",
            }
        ),
        help_text="Whoever has it can post to your chat, so it is never shown again.",
    )
    service = forms.ChoiceField(
        choices=[("", "Tell from the address"), *Service.choices], required=False
    )

    @property
    def chosen_service(self) -> Service:
        return Service(self.cleaned_data["service"] or service_of(self.cleaned_data["address"]))


class KindsForm(forms.Form):
    ticks = forms.MultipleChoiceField(widget=forms.CheckboxSelectMultiple, required=False)
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, chat: Chat | None = None) -> None:
        """`chat` gives the ticks to show. A posted form says itself which it showed."""
        ticks = [*chat.kinds, *[OPEN_RESULTS] * chat.open_results] if chat else []
        super().__init__(data, initial={"ticks": ticks, "seen": " ".join(ticks)})
        label = "<span><b>{}</b> <small>{}</small></span>"
        choices = [(k.value, format_html(label, k.label, more)) for k, more in CHOICES.items()]
        if not chat or chat.service == Service.SLACK:
            more = "Slack has no spoiler tag, so without this a result is only a link to its replay"
            choices.append((OPEN_RESULTS, format_html(label, "Say who won", more)))
        self.fields["ticks"].choices = choices  # type: ignore[attr-defined]

    def edits(self) -> tuple[set[str], set[str], bool | None]:
        """What was ticked, what was unticked, and whether to say who won if that was changed."""
        ticks, seen = set(self.cleaned_data["ticks"]), set(self.cleaned_data["seen"].split())
        open_results = OPEN_RESULTS in ticks if OPEN_RESULTS in ticks ^ seen else None
        return ticks - seen, seen - ticks, open_results


class ChatIdForm(forms.Form):
    chat_id = ReadField(
        max_length=64,
        required=False,
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
    )
