"""An account's password, and its end."""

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
from roster.writes import league_write


def account_for_update(user: User) -> User | None:
    """Hold the account's row, unless it is deleted. Do this before any league's write."""
    return User.objects.select_for_update(no_key=True).filter(pk=user.pk, is_active=True).first()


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
    peopled = hosted.filter(pk__in=others.values("league"))
    return list(peopled.exclude(pk__in=others.filter(role=Role.HOST).values("league")))


@transaction.atomic
def delete_account(account: User) -> None:
    """The row stays, with nothing personal in it, because draws and history point at it."""
    if not (user := account_for_update(account)):
        return
    if user.is_owner:
        raise RuleError("You own this site. Hand it to someone else first.")
    for league in League.objects.filter(memberships__user=user).order_by("pk"):
        with league_write(league, even_if_archived=True):
            if league in leagues_to_hand_over(user):
                raise RuleError(
                    f"You are the only host of {league}. Make someone else a host first."
                )
            for member in league.memberships.filter(user=user):
                members.depart(member)
    forget_failed_sign_ins(user)
    nameless = former_name(user.pk)
    members.rename_in_logs(user.username, nameless)
    user.username, user.is_active, user.last_login = nameless, False, None
    user.name_key = None
    user.email = user.first_name = user.last_name = ""
    user.set_unusable_password()
    user.save()
