from collections.abc import Iterator
from datetime import timedelta

from django import forms
from django.contrib.auth.forms import PasswordResetForm
from django.utils import timezone

from roster.models import User

BETWEEN_MAILS = timedelta(minutes=5)


class MailLinkForm(PasswordResetForm):
    email = forms.EmailField(label="Email address", max_length=254)

    def get_users(self, email: str) -> Iterator[User]:
        """Only those not mailed lately, so that this form cannot flood anyone's inbox."""
        now = timezone.now()
        due = User.objects.exclude(reset_mailed_at__gt=now - BETWEEN_MAILS)
        for user in super().get_users(email):
            if due.filter(pk=user.pk).update(reset_mailed_at=now):
                yield user
