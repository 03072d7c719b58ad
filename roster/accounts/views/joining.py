"""Signing up or joining a league, by an invite link or by open sign-up."""

from collections.abc import Callable

from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from roster.accounts.forms.signing_in import NewAccountForm, SignInForm
from roster.accounts.names import NAME_TAKEN
from roster.accounts.owner import sign_up_is_open
from roster.accounts.views.signing_in import start_session
from roster.leagues.forms.people import ROLE_POWERS
from roster.leagues.invites import DeadInvite, accept, find_invite
from roster.leagues.members import outranks
from roster.models import Invite, Role, User


def _new_account(
    request: HttpRequest, form: NewAccountForm, then: Callable[[User], None] = lambda _: None
) -> User | None:
    """The account is kept only if `then` goes through."""
    if form.is_valid():
        user = form.save(commit=False)
        try:
            with transaction.atomic():
                user.save()
                then(user)
        except IntegrityError:
            form.add_error("username", NAME_TAKEN)
        else:
            return user
    return None


def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("new-league")
    if not sign_up_is_open():
        return render(request, "roster/accounts/by_invitation.html", status=403)
    form = NewAccountForm(request.POST or None)
    if user := _new_account(request, form):
        start_session(request, user)
        return redirect("new-league")
    return render(request, "roster/accounts/sign_up.html", {"form": form})


def join(request: HttpRequest, token: str, *, has_account: bool = False) -> HttpResponse:
    try:
        if isinstance(request.user, User):
            return _join_as(request, find_invite(token, request.user), request.user)
        return _join_signed_out(request, find_invite(token), has_account=has_account)
    except DeadInvite as dead:
        return render(
            request, "roster/accounts/dead_invite.html", {"reason": str(dead)}, status=404
        )


def _join_as(request: HttpRequest, invite: Invite, user: User) -> HttpResponse:
    held = user.roles.get(invite.league_id)
    if not outranks(invite.role, held):
        return redirect(invite.league)
    if request.method != "POST":
        return _offer(request, invite, held=held)
    accept(invite, user)
    return _welcome(request, invite)


def _join_signed_out(request: HttpRequest, invite: Invite, *, has_account: bool) -> HttpResponse:
    form: SignInForm | NewAccountForm
    if has_account:
        form = SignInForm(request, request.POST or None)
        if user := form.get_user() if form.is_valid() else None:
            accept(invite, user)
    else:
        form = NewAccountForm(request.POST or None)
        user = _new_account(request, form, lambda new: accept(invite, new))
    if not user:
        return _offer(request, invite, form=form, has_account=has_account)
    start_session(request, user)
    return _welcome(request, invite)


def _offer(request: HttpRequest, invite: Invite, **context: object) -> HttpResponse:
    context |= {"invite": invite, "powers": ROLE_POWERS[Role(invite.role)]}
    return render(request, "roster/accounts/join.html", context)


def _welcome(request: HttpRequest, invite: Invite) -> HttpResponse:
    messages.success(request, f"Welcome to {invite.league}.")
    return redirect(invite.league)
