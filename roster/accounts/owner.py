"""The site's owner. There is no default password: the first account comes from a one-time link."""

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from charts.pieces.faults import RuleError
from roster.models import League, Role, Site, User
from roster.writes import league_write


def _token() -> str:
    return salted_hmac("roster.accounts.owner", "claim", algorithm="sha256").hexdigest()[:32]


def owner() -> User | None:
    return User.objects.filter(is_owner=True).first()


def claim_path() -> str | None:
    return None if owner() else reverse("claim", args=[_token()])


def is_claim(token: str) -> bool:
    return constant_time_compare(token, _token())


def leagues_without_a_host() -> QuerySet[League]:
    return League.objects.exclude(memberships__role=Role.HOST).order_by("pk")


@transaction.atomic
def make_owner(user: User) -> None:
    """Save the owner, who hosts any league that was made before there was anyone to host it."""
    user.is_owner = True
    user.save()
    for league in leagues_without_a_host():
        with league_write(league, even_if_archived=True):
            league.memberships.create(user=user, role=Role.HOST)


@transaction.atomic
def hand_over(old: User, new_owner: User) -> None:
    accounts = User.objects.filter(is_active=True)
    if not accounts.filter(pk=old.pk, is_owner=True).update(is_owner=False):
        raise RuleError("You have already handed the site over.")
    if not accounts.filter(pk=new_owner.pk).update(is_owner=True):
        raise RuleError("That account has just been deleted. Name someone else.")


def sign_up_is_open() -> bool:
    return Site.objects.filter(open_sign_up=True).exists()


def set_sign_up(*, is_open: bool) -> None:
    Site.objects.update_or_create(pk=1, defaults={"open_sign_up": is_open})
