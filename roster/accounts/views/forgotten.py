"""A forgotten password: asking for a link, and following it."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy

from roster.accounts import lifecycle
from roster.accounts.forms.account import NewPasswordForm
from roster.accounts.forms.forgotten import MailLinkForm
from roster.accounts.views.signing_in import start_session


def forgotten(request: HttpRequest) -> HttpResponse:
    form = MailLinkForm(request.POST or None) if settings.RESET_BY_MAIL else None
    if form and form.send():
        messages.success(
            request,
            "If an account has that address, a link is on its way, "
            "or was sent in the last five minutes.",
        )
        return redirect("forgotten-password")
    return render(request, "roster/accounts/forgotten.html", {"form": form})


class ResetPassword(PasswordResetConfirmView):
    form_class = NewPasswordForm
    template_name = "roster/accounts/reset_password.html"
    success_url = reverse_lazy("home")

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        lifecycle.forget_failed_sign_ins(form.user)
        lifecycle.recheck_streams(form.user)
        start_session(self.request, form.user)
        messages.success(self.request, "Your new password is set, and you are signed in.")
        return response
