from functools import cached_property
from typing import ClassVar

from django.contrib.auth import get_backends
from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.db.models.functions import Upper


class Users(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """Phones capitalise the first letter of whatever is typed."""
        return self.get(username__iexact=username)

    def named(self, name: str) -> "User | None":
        return self.filter(username__iexact=name, is_active=True).first()


class User(AbstractUser):
    is_owner = models.BooleanField(default=False)
    reset_mailed_at = models.DateTimeField(null=True, editable=False)

    objects: ClassVar[Users] = Users()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Upper("username"),
                name="one_username",
                violation_error_message="That name is taken.",
            ),
            models.UniqueConstraint(
                fields=["is_owner"], condition=models.Q(is_owner=True), name="one_owner"
            ),
        ]

    def has_perm(self, perm: str, obj: models.Model | None = None) -> bool:
        """Only a role in a league gives power over it. Django would let a superuser by."""
        deciders = (each for each in get_backends() if hasattr(each, "has_perm"))
        return any(backend.has_perm(self, perm, obj) for backend in deciders)

    @cached_property
    def roles(self) -> dict[int, str]:
        """This account's role in each of its leagues, by the league's id."""
        return dict(self.memberships.values_list("league", "role"))
