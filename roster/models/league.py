import secrets
from datetime import date
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone

from charts.models import Box
from charts.pieces.rating import SINGLE_GRADE_REACH
from roster.models.user import User


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Visibility(models.TextChoices):
    LINK = "link", "Members, and anyone with the watch link"
    MEMBERS = "members", "Members only"
    PUBLIC = "public", "Everyone; it is listed on the front page"


_AUDIENCES: dict[str, str] = {
    Visibility.LINK: "Private, with a watch link",
    Visibility.MEMBERS: "Members only",
    Visibility.PUBLIC: "Anyone can watch",
}


class Role(models.TextChoices):
    HOST = "host"
    ADMIN = "admin"
    MEMBER = "member"


class Pace(models.TextChoices):
    LEISURELY = "leisurely", "Leisurely: card by card, about ten minutes a contest"
    LIVELY = "lively", "Lively: turn by turn, about six minutes"
    QUICK = "quick", "Quick: about two minutes"


class League(models.Model):
    name = models.CharField(max_length=60)
    slug = models.SlugField(max_length=60, unique=True)
    box = models.OneToOneField(Box, models.CASCADE)
    founded_at = models.DateTimeField(default=timezone.now)
    archived = models.BooleanField(default=False)
    time_zone = models.CharField(max_length=60, default="UTC")
    visibility = models.CharField(
        "who can watch", max_length=7, choices=Visibility, default=Visibility.LINK
    )
    watch_token = models.CharField(max_length=32, default=new_token)
    single_grade_up = models.PositiveSmallIntegerField(
        "eaters with one grade",
        choices=[
            (2, "Two grades either way, as the rulebook’s rule says"),
            (1, "One up and two down, as the rulebook’s example shows"),
        ],
        default=SINGLE_GRADE_REACH,
    )
    eat_off = models.BooleanField("settle a tie for first with an eat-off", default=False)
    pace = models.CharField(
        "pace of contests that play themselves", max_length=9, choices=Pace, default=Pace.LIVELY
    )
    has_off_season = models.BooleanField("eaters age between seasons", default=False)
    last_live_finish = models.DateTimeField(
        null=True, editable=False, help_text="Kept by `contests.spoilers`."
    )

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.slug])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def audience(self) -> str:
        """Who can watch, as a description of the league and not as a choice in its settings."""
        return _AUDIENCES[self.visibility]

    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)


class LeagueLevel(models.Model):
    """The standard to which off-seasons hold a league. Without one, the next takes it afresh."""

    league = models.OneToOneField(League, models.CASCADE, primary_key=True, related_name="+")
    level = models.JSONField()

    def __str__(self) -> str:
        return f"The level of {self.league}"


class Membership(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=6, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint("league", "user", name="one_role")]

    def __str__(self) -> str:
        return f"{self.user}, {self.role}"
