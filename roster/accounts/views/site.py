"""The owner's pages."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required, user_passes_test
from django.core.paginator import Paginator
from django.db.models import Q
from django.db.models.functions import Upper
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from charts.pieces.faults import RuleError
from roster.access import AccountRequest
from roster.accounts import owner
from roster.accounts.forms.account import HandOverForm
from roster.accounts.lifecycle import reset_path, reset_terms
from roster.leagues import oversight
from roster.models import League, User
from roster.sharing import absolute
from roster.signals import site_page_opened

PER_PAGE = 30
FIRST_LEAGUES = 6


def _owns_site(user: object) -> bool:
    if isinstance(user, User) and not user.is_owner:
        raise Http404
    return isinstance(user, User)


# A stranger is asked to sign in, and any other account finds nothing there.
owner_only = user_passes_test(_owns_site)


@require_safe
@owner_only
def site(request: AccountRequest) -> HttpResponse:
    accounts = User.objects.filter(is_active=True).order_by(Upper("username"))
    if words := request.GET.get("q", "").strip():
        accounts = accounts.filter(Q(username__icontains=words) | Q(email__icontains=words))
    page = Paginator(accounts, PER_PAGE).get_page(request.GET.get("page"))
    first = Paginator(oversight.all_leagues(), FIRST_LEAGUES).page(1)
    context = {"page": page, "leagues": first}
    for _, values in site_page_opened.send(User):
        context |= cast("dict[str, object]", values)
    return render(request, "roster/accounts/site.html", context)


@require_safe
@owner_only
def leagues(request: AccountRequest) -> HttpResponse:
    found = oversight.all_leagues().filter(name__icontains=request.GET.get("q", "").strip())
    page = Paginator(found, PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "roster/accounts/leagues.html", {"page": page})


@require_POST
@owner_only
def adopt(request: AccountRequest, pk: int) -> HttpResponse:
    league = get_object_or_404(League, pk=pk)
    try:
        oversight.adopt(league, request.user)
    except RuleError as error:
        messages.error(request, str(error))
        return redirect("site")
    messages.success(request, f"You now host {league}.")
    return redirect(league)


@require_POST
@owner_only
def set_sign_up(request: AccountRequest) -> HttpResponse:
    owner.set_sign_up(is_open=request.POST.get("sign_up") == "open")
    return redirect("site")


@require_POST
@owner_only
def reset_link(request: AccountRequest, pk: int) -> HttpResponse:
    """Not for the owner's own account, whose password a borrowed phone could then change."""
    account = get_object_or_404(User, pk=pk, is_active=True, is_owner=False)
    link = absolute(request, reset_path(account))
    context = {"account": account, "link": link, "terms": reset_terms()}
    return render(request, "roster/accounts/reset_link.html", context)


@login_required
def hand_over(request: AccountRequest) -> HttpResponse:
    if not request.user.is_owner:
        if request.method == "POST":
            messages.info(request, "You do not own this site now, so it is not yours to hand over.")
        return redirect("account")
    form = HandOverForm(request)
    if form.is_valid():
        try:
            owner.hand_over(request.user, form.cleaned_data["heir"])
        except RuleError as error:
            form.add_error("heir", str(error))
        else:
            messages.success(request, f"{form.cleaned_data['heir']} now owns this site.")
            return redirect("account")
    return render(request, "roster/accounts/hand_over.html", {"form": form})
