"""A forgotten password: asking for a link, and following it."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy

from roster.people import accounts
from roster.people.forms.account import NewPasswordForm
from roster.people.forms.forgotten import MailLinkForm
from roster.views.accounts import start_session


def forgotten(request: HttpRequest) -> HttpResponse:
    form = MailLinkForm(request.POST or None) if settings.RESET_BY_MAIL else None
    if form and form.send():
        messages.success(
            request,
            "If an account has that address, a link is on its way, "
            "or was sent in the last five minutes.",
        )
        return redirect("forgotten-password")
    return render(request, "people/forgotten.html", {"form": form})


class ResetPassword(PasswordResetConfirmView):
    form_class = NewPasswordForm
    template_name = "people/reset_password.html"
    success_url = reverse_lazy("home")

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        accounts.unlock(form.user)
        accounts.recheck_streams(form.user)
        start_session(self.request, form.user)
        messages.success(self.request, "Your new password is set, and you are signed in.")
        return response
