from django.db import models


class Site(models.Model):
    """What the owner has chosen for the whole site. There is one row, or none for the defaults."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    open_sign_up = models.BooleanField(default=False)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_site")]

    def __str__(self) -> str:
        return "the site"
