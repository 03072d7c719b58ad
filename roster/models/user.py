from typing import Any, ClassVar

from django.apps import apps
from django.contrib.auth import get_backends
from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.db.models.functions import Upper
from django.utils.functional import cached_property

from charts.queries import compiled
from roster.accounts.names import LONGEST_TYPED, NAME_TAKEN, name_key, validate_name


class Users(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        if user := self.named(username or ""):
            return user
        raise self.model.DoesNotExist

    def named(self, name: str) -> "User | None":
        """However it is capitalised or spaced. An account that has no key is found by its name."""
        active = self.filter(is_active=True)
        exact = active.filter(username__iexact=name).first()
        return exact or active.filter(name_key=name_key(name)).first()


class User(AbstractUser):
    username = models.CharField(
        max_length=LONGEST_TYPED,
        unique=True,
        validators=[validate_name],
        error_messages={"unique": NAME_TAKEN},
    )
    name_key = models.TextField(  # noqa: DJ001 - any number of nulls can be unique
        null=True,
        unique=True,
        editable=False,
        help_text="Keeps out look-alikes. Empty once deleted, or if an older account has the key.",
    )
    is_owner = models.BooleanField(default=False)
    reset_mailed_at = models.DateTimeField(null=True, editable=False)

    # Kept by `contests.spoilers`.
    veils_results = models.BooleanField(default=True, editable=False)
    results_seen = models.JSONField(default=dict, editable=False, help_text="By the league's id.")

    objects: ClassVar[Users] = Users()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Upper("username"),
                name="one_username",
                violation_error_message=NAME_TAKEN,
            ),
            models.UniqueConstraint(
                fields=["is_owner"], condition=models.Q(is_owner=True), name="one_owner"
            ),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding:
            self.name_key = name_key(self.username)
        super().save(*args, **kwargs)

    def has_perm(self, perm: str, obj: models.Model | None = None) -> bool:
        """Only a role in a league gives power over it. Django would let a superuser by."""
        deciders = (each for each in get_backends() if hasattr(each, "has_perm"))
        return any(backend.has_perm(self, perm, obj) for backend in deciders)

    @cached_property
    def roles(self) -> dict[int, str]:
        """This account's role in each of its leagues, by the league's id."""
        return dict(_roles(self.pk))


@compiled
def _roles(user: int) -> models.QuerySet[Any, tuple[int, str]]:
    memberships: models.Manager[Any] = apps.get_model("roster", "Membership").objects
    return memberships.filter(user=user).values_list("league", "role")
