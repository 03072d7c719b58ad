from django import forms
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm, UsernameField
from django.http import HttpRequest

from roster.models import User

NAME_TAKEN = "That name is taken."
PASSWORD_ADVICE = "At least 8 characters, and not a common one."


def password_field(
    label: str, help_text: str = "", autocomplete: str = "new-password"
) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(
        label=label, strip=False, max_length=200, widget=widget, help_text=help_text
    )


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
    password1 = password_field("Password", PASSWORD_ADVICE)
    password2 = password_field("Password again")

    class Meta:
        model = User
        fields = ["username"]
        error_messages = {"username": {"unique": NAME_TAKEN}}

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if User.objects.named(name):
            raise forms.ValidationError(NAME_TAKEN)
        return name


def attempted_name(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    """Guesses at one account are counted together, however its name is capitalised."""
    return (credentials or request.POST).get("username", "").upper()[:150]
