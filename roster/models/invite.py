from django.db import models
from django.urls import reverse
from django.utils import timezone

from roster.models.league import League, Membership, Role, new_token
from roster.models.user import User


class Invites(models.QuerySet["Invite"]):
    def live(self) -> "Invites":
        return self.filter(expires_at__gt=timezone.now(), made_by__role=Role.HOST)


class Invite(models.Model):
    """A link that lets any number of people into a league. Revoking it deletes the row."""

    league = models.ForeignKey(League, models.CASCADE, related_name="invites")
    token = models.CharField(max_length=32, default=new_token, unique=True)
    role = models.CharField(max_length=6, choices=Role)
    made_by = models.ForeignKey(Membership, models.CASCADE, related_name="invites")
    made_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    barred = models.ManyToManyField(
        User, related_name="+", help_text="Those removed or demoted since the link was made."
    )

    objects = Invites.as_manager()

    def __str__(self) -> str:
        return f"an invite link for {self.role}s"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])
