"""Mailing a reset link, with an answer that is true and does not tell who has an account."""

import logging
from datetime import timedelta
from smtplib import SMTPResponseException

from django import forms
from django.conf import settings
from django.contrib.auth.forms import PasswordResetForm
from django.core import mail
from django.core.mail.backends import smtp
from django.core.mail.backends.base import BaseEmailBackend
from django.core.mail.message import sanitize_address
from django.db import transaction
from django.template.loader import render_to_string
from django.utils import timezone

from roster.accounts.lifecycle import reset_path, reset_terms
from roster.models import User

BETWEEN_MAILS = timedelta(minutes=5)
NOT_SENT = (
    "No mail was sent: the site’s mail server could not be reached, or refused it. "
    "Try again, or ask whoever runs the site for a reset link."
)

logger = logging.getLogger("gurgitate")


class MailLinkForm(forms.Form):
    email = forms.EmailField(
        label="Email address", max_length=254, widget=forms.EmailInput({"autocomplete": "email"})
    )

    def send(self) -> bool:
        """False, with the reason added to the form, if the mail server failed or refused."""
        if not self.is_valid():
            return False
        address = self.cleaned_data["email"]
        try:
            with mail.get_connection() as server:
                _check_server_accepts(server, address)
                for user in PasswordResetForm().get_users(address):
                    _mail_link(server, user)
        except (OSError, ValueError) as error:
            logger.warning("A password reset mail could not be sent: %r", error)
            self.add_error(None, NOT_SENT)
            return False
        return True


def _check_server_accepts(server: BaseEmailBackend, address: str) -> None:
    """Start a mail and abandon it, so that a refusal is the same with or without an account."""
    if isinstance(server, smtp.EmailBackend) and (session := server.connection):
        session.ehlo_or_helo_if_needed()
        for offer, party in ((session.mail, settings.DEFAULT_FROM_EMAIL), (session.rcpt, address)):
            code, reply = offer(sanitize_address(party, "utf-8"))
            if code // 100 != 2:
                raise SMTPResponseException(code, reply)
        session.rset()


@transaction.atomic
def _mail_link(server: BaseEmailBackend, user: User) -> None:
    """Not if one went lately, so that no inbox is flooded. A failure rolls the time back."""
    now = timezone.now()
    due = User.objects.filter(pk=user.pk).exclude(reset_mailed_at__gt=now - BETWEEN_MAILS)
    if due.update(reset_mailed_at=now):
        link = settings.PUBLIC_URL + reset_path(user)
        context = {"user": user, "link": link, "terms": reset_terms()}
        body = render_to_string("roster/accounts/reset_mail.txt", context)
        subject = "Set a new password for Gurgitate!"
        mail.send_mail(subject, body, None, [user.email], connection=server)
