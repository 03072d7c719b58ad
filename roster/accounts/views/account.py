from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from charts.pieces.faults import RuleError
from roster.access import AccountRequest
from roster.accounts import lifecycle
from roster.accounts.forms.account import ChangePasswordForm, ConfirmedForm, EmailForm


@require_safe
@login_required
def account(request: AccountRequest) -> HttpResponse:
    memberships = request.user.memberships.select_related("league").order_by("league__name")
    return render(request, "roster/accounts/account.html", {"memberships": memberships})


@login_required
def change_password(request: AccountRequest) -> HttpResponse:
    form = ChangePasswordForm(request, user=request.user)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        lifecycle.recheck_streams(request.user)
        messages.success(request, "Password changed. Your other devices are signed out.")
        return redirect("account")
    return render(request, "roster/accounts/change_password.html", {"form": form})


@login_required
def change_email(request: AccountRequest) -> HttpResponse:
    form = EmailForm(request, initial={"email": request.user.email})
    if form.is_valid():
        email = form.cleaned_data["email"]
        with lifecycle.account_write(request.user) as user:
            user.email = email
            user.save(update_fields=["email"])
        messages.success(request, "Email address saved." if email else "Email address removed.")
        return redirect("account")
    context = {"form": form, "by_mail": settings.RESET_BY_MAIL}
    return render(request, "roster/accounts/change_email.html", context)


@login_required
def delete_account(request: AccountRequest) -> HttpResponse:
    form = ConfirmedForm(request)
    if form.is_valid():
        try:
            lifecycle.delete_account(request.user)
        except RuleError as error:
            messages.error(request, str(error))
        else:
            logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("home")
    context = {"form": form, "only_host_of": lifecycle.leagues_to_hand_over(request.user)}
    return render(request, "roster/accounts/delete_account.html", context)
