from collections.abc import Collection
from typing import Self

from django.db import models
from django.db.models.functions import Lower

from charts.addresses import address
from charts.queries import compiled
from contests.models import Entry
from contests.seasons.models import Fixture, Season
from roster.models import Eater, League, Membership, User

_SHOWN_WITH = ("league_stable", "manager__user", "run_by")


class Colour(models.IntegerChoices):
    """The numbers are those of the `seat-` classes in the style sheets."""

    KETCHUP = 0
    BLUEBERRY = 1
    PICKLE = 2
    GRAPE = 3
    PUMPKIN = 4
    MINT = 5
    RASPBERRY = 6
    GRAVY = 7
    PLUM = 8
    OLIVE = 9
    OYSTER = 10
    SALAMI = 11


class LeagueStable(models.Model):
    """A stable as it lasts from season to season."""

    league = models.ForeignKey(League, models.CASCADE, related_name="stables")
    name = models.CharField(max_length=30)
    colour = models.PositiveSmallIntegerField(choices=Colour)
    manager = models.OneToOneField(Membership, models.SET_NULL, null=True, related_name="stable")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return address("league-stable", self.league.slug, self.pk)


class StableQuerySet(models.QuerySet["Stable"]):
    def shown(self) -> Self:
        """With what a page needs to give each one's colour and manager."""
        return self.select_related(*_SHOWN_WITH, "season")


class Stable(models.Model):
    """A stable in one season, under the name and the manager that it has there."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="stables")
    league_stable = models.ForeignKey(LeagueStable, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=30)
    manager = models.ForeignKey(
        Membership, models.SET_NULL, null=True, related_name="stables", help_text="None: autopilot."
    )
    ever_run_by = models.ManyToManyField(User, related_name="+")
    order = models.PositiveSmallIntegerField(default=0, help_text="Its place in the first round.")
    keepers = models.JSONField(null=True, help_text="Whom to keep. None leaves it to autopilot.")
    kept = models.PositiveSmallIntegerField(default=0, help_text="How many it did keep.")

    # Stored at the season's closing.
    place = models.PositiveSmallIntegerField(null=True)
    points = models.FloatField(null=True)
    run_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="stables_run")

    objects = StableQuerySet.as_manager()

    class Meta:
        ordering = ["order", "pk"]
        constraints = [
            models.UniqueConstraint("season", Lower("name"), name="one_stable_name"),
            models.UniqueConstraint("season", "manager", name="one_stable_each"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return address("stable", self.season.league.slug, self.season_id, self.pk)

    @property
    def colour(self) -> int:
        return self.league_stable.colour

    @property
    def manager_name(self) -> str:
        """Who runs it, or ran it at the closing, even if they have left the league since."""
        user = self.run_by if self.points is not None else self.manager and self.manager.user
        if user:
            return user.username
        return "Manager unknown" if self.season.is_imported else "Autopilot"


def shown_in(*seasons: Season) -> list[Stable]:
    """These seasons' stables, as `shown` has them. They share the objects for the seasons."""
    by_id = {season.pk: season for season in seasons}
    stables = _shown_in(by_id)
    for stable in stables:
        stable.season = by_id[stable.season_id]
    return stables


@compiled
def _shown_in(seasons: Collection[int]) -> StableQuerySet:
    stables = Stable.objects.filter(season__in=seasons).select_related(*_SHOWN_WITH)
    own = [field.name for field in Stable._meta.concrete_fields]
    return stables.only(*own, "manager__user__username", "run_by__username")


class Holding(models.Model):
    """The stable that an eater belongs to now, or did when the season closed."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="holdings", db_index=False)
    stable = models.ForeignKey(Stable, models.CASCADE, related_name="holdings")
    eater = models.ForeignKey(Eater, models.RESTRICT, related_name="holdings")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("season", "eater", name="one_holder_per_eater")]

    def __str__(self) -> str:
        return f"{self.eater} of {self.stable}"


@compiled
def owners_in(season: int) -> models.QuerySet[Holding, tuple[int, int]]:
    """Each eater who has a stable, and that stable, by their ids."""
    return Holding.objects.filter(season=season).values_list("eater", "stable")


class SecretEntry(models.Model):
    """Whom a manager means to enter. Only they see it, and the lock turns it into a seat."""

    stable = models.ForeignKey(Stable, models.CASCADE, related_name="secret_entries")
    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="+")
    eater = models.ForeignKey(Eater, models.CASCADE, related_name="+")

    class Meta:
        db_table = "stables_sealedentry"
        constraints = [models.UniqueConstraint("stable", "fixture", name="one_entry_per_contest")]

    def __str__(self) -> str:
        return "A secret entry"


class StableSeat(models.Model):
    """The stable for which an eater sat in a contest. It is set at the lock, and never moves."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="for_stable")
    stable = models.ForeignKey(Stable, models.CASCADE, related_name="seats")

    def __str__(self) -> str:
        return f"{self.entry} for {self.stable}"
