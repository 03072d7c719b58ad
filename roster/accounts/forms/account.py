"""Changes to an account. Each asks for the password, so a borrowed phone cannot make them."""

from typing import Any

from django import forms
from django.contrib.auth import authenticate
from django.contrib.auth.forms import SetPasswordForm, UsernameField
from django.http import HttpRequest

from roster.accounts.forms.signing_in import PASSWORD_ADVICE, PasswordTypedTwice, password_field
from roster.accounts.lifecycle import account_write
from roster.models import User


class ConfirmedForm(forms.Form):
    password = password_field("Your password", autocomplete="current-password")

    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        self.request = request
        super().__init__(data=request.POST or None, **kwargs)

    def clean_password(self) -> None:
        """Through `authenticate`, so that guesses here count with those at sign-in."""
        name, typed = self.request.user.get_username(), self.cleaned_data["password"]
        if not authenticate(self.request, username=name, password=typed):
            raise forms.ValidationError("That is not your password.")


class NewPasswordForm(PasswordTypedTwice, SetPasswordForm):  # type: ignore[type-arg]  # Generic only in the stubs.
    new_password1 = password_field("New password", PASSWORD_ADVICE)
    new_password2 = password_field("New password again")

    def save(self, commit: bool = True) -> User:
        """Only the password: hashing is slow, and the rest of the row may change meanwhile."""
        user: User = super().save(commit=False)
        with account_write(user):
            user.save(update_fields=["password"])
        return user


class ChangePasswordForm(ConfirmedForm, NewPasswordForm):
    field_order = ["password"]


class EmailForm(ConfirmedForm):
    email = forms.EmailField(
        label="Email address", required=False, max_length=254, help_text="Leave it empty for none."
    )

    field_order = ["email"]


class HandOverForm(ConfirmedForm):
    heir = UsernameField(label="New owner’s name", max_length=150)

    field_order = ["heir"]

    def clean_heir(self) -> User:
        name = self.cleaned_data["heir"]
        if not (heir := User.objects.named(name)):
            raise forms.ValidationError(f"There is no account called “{name}”.")
        if heir == self.request.user:
            raise forms.ValidationError("That is you. Name someone else.")
        return heir
