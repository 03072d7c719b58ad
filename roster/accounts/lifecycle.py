"""Changing an account, resetting its password, and deleting it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from axes.utils import reset as forget_guesses
from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from charts.pieces.faults import RuleError
from roster.accounts.names import former_name, name_key
from roster.leagues import members
from roster.models import League, Membership, Role, User
from roster.notify import ACCESS, notify
from roster.signals import name_erased
from roster.writes import league_write


class AccountDeletedError(RuleError):
    """The account was deleted after its request was let in."""


@contextmanager
def account_write(user: User) -> Iterator[User]:
    """A transaction in which the account cannot be deleted. Yields the account as it now is.

    It goes outside any league's write, so that all writes take their rows in one order.
    """
    with transaction.atomic():
        accounts = User.objects.select_for_update(no_key=True)
        if not (stored := accounts.filter(pk=user.pk, is_active=True).first()):
            raise AccountDeletedError("Your account has been deleted.")
        yield stored


def recheck_streams(user: User) -> None:
    """A session has ended, and the streams that it opened must end too."""
    for league_id in user.roles:
        notify(ACCESS, league_id)


def forget_failed_sign_ins(user: User) -> None:
    forget_guesses(username=name_key(user.username))


def reset_path(user: User) -> str:
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("reset-password", args=[uid, default_token_generator.make_token(user)])


def reset_terms() -> str:
    return f"It works once, for {settings.PASSWORD_RESET_TIMEOUT // 3600} hours."


def leagues_to_hand_over(user: User) -> list[League]:
    """Those where other people would be left with no host."""
    hosted = League.objects.filter(memberships__user=user, memberships__role=Role.HOST)
    others = Membership.objects.exclude(user=user)
    with_others = hosted.filter(pk__in=others.values("league"))
    return list(with_others.exclude(pk__in=others.filter(role=Role.HOST).values("league")))


def delete_account(account: User) -> None:
    """The row stays, with nothing personal in it, because draws and history point at it."""
    with suppress(AccountDeletedError), account_write(account) as user:
        if user.is_owner:
            raise RuleError("You own this site. Hand it to someone else first.")
        new_name = former_name(user.pk)
        for league in members.leagues_that_name(user).order_by("pk"):
            with league_write(league, even_if_archived=True):
                _leave(league, user)
                members.rename_in_log(league, user.username, new_name)
                name_erased.send(League, league=league, old=user.username, new=new_name)
        forget_failed_sign_ins(user)
        user.username, user.is_active, user.last_login = new_name, False, None
        user.name_key, user.results_seen = None, {}
        user.email = user.first_name = user.last_name = ""
        user.set_unusable_password()
        user.save()


def _leave(league: League, user: User) -> None:
    if league in leagues_to_hand_over(user):
        raise RuleError(f"You are the only host of {league}. Make someone else a host first.")
    for member in league.memberships.filter(user=user):
        members.depart(member)
