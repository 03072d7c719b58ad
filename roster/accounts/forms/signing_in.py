from typing import Any

from django import forms
from django.contrib.auth.forms import (
    AuthenticationForm,
    BaseUserCreationForm,
    SetPasswordMixin,
    UsernameField,
)
from django.http import HttpRequest

from roster.accounts.names import LONGEST_TYPED, NAME_TAKEN, name_key, tidy_name
from roster.models import User

PASSWORD_ADVICE = "At least 8 characters, and not a common one."


def password_field(
    label: str, help_text: str = "", autocomplete: str = "new-password"
) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(
        label=label, strip=False, max_length=200, widget=widget, help_text=help_text
    )


class PasswordTypedTwice(SetPasswordMixin):  # type: ignore[type-arg]  # Generic only in the stubs.
    """Reports a weak password beside the advice. Django would report it under the repeat."""

    def validate_password_for_user(
        self, user: User, password_field_name: str = "password2"
    ) -> None:
        super().validate_password_for_user(user, password_field_name.replace("2", "1"))


class NameField(UsernameField):
    def to_python(self, value: Any) -> str:
        typed: str = super().to_python(value) or ""
        # Anything longer is refused as it stands, and tidying it would take time.
        return tidy_name(typed) if len(typed) <= LONGEST_TYPED else typed


class SignInForm(AuthenticationForm):
    username = UsernameField(
        label="Name", max_length=LONGEST_TYPED, widget=forms.TextInput({"autofocus": True})
    )

    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That name and password don’t match an account."
    }


class NewAccountForm(PasswordTypedTwice, BaseUserCreationForm[User]):
    username = NameField(
        label="Your name",
        max_length=30,
        help_text="You sign in with it, and your league sees it.",
    )
    password1 = password_field("Password", PASSWORD_ADVICE)
    password2 = password_field("Password again")

    class Meta:
        model = User
        fields = ["username"]

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if User.objects.named(name):
            raise forms.ValidationError(NAME_TAKEN)
        return name


def attempted_name(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    """Guesses at one account are counted together, however its name is typed."""
    typed = (credentials or request.POST).get("username", "")
    return name_key(typed[:LONGEST_TYPED])[:LONGEST_TYPED]
