from django import forms
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm, UsernameField
from django.http import HttpRequest

from roster.models import User


class SignInForm(AuthenticationForm):
    username = UsernameField(label="Name", widget=forms.TextInput({"autofocus": True}))

    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That name and password don’t match an account."
    }


class NewAccountForm(BaseUserCreationForm[User]):
    username = UsernameField(
        label="Your name",
        max_length=30,
        help_text="One word. You sign in with it, and your league sees it.",
    )
    password1 = forms.CharField(
        label="Password",
        strip=False,
        max_length=200,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text="At least 8 characters, and not a common one.",
    )
    password2 = forms.CharField(
        label="Password again",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    class Meta:
        model = User
        fields = ["username"]
        error_messages = {"username": {"unique": "That name is taken."}}


def attempted_name(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    """Guesses at one account are counted together, however its name is capitalised."""
    return (credentials or request.POST).get("username", "").upper()[:150]
