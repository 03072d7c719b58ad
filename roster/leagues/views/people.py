"""The People page, and its invite links."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Case, When
from django.db.models.functions import Lower
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from charts.pieces.faults import RuleError
from roster.access import Can, MemberRequest, needs, require
from roster.leagues import invites, members
from roster.leagues.forms.people import ROLE_POWERS, InviteForm
from roster.models import Role
from roster.sharing import absolute, qr_code

PER_PAGE = 40
_HOSTS_FIRST = Case(*(When(role=role, then=rank) for rank, role in enumerate(Role)))


@needs(Can.BELONG)
def people(request: MemberRequest) -> HttpResponse:
    league, form = request.league, InviteForm(request.POST or None)
    if request.method == "POST":
        require(request, Can.HOST)
    if form.is_valid():
        try:
            invites.make_invite(league, by=request.user, **form.cleaned_data)
        except RuleError as error:
            messages.error(request, str(error))  # The form is shown again, with what was chosen.
        else:
            messages.success(request, "Your invite link is ready. One link serves a whole group.")
            return redirect("people", request.slug)
    everyone = league.memberships.select_related("user")
    listed = everyone.order_by(_HOSTS_FIRST, Lower("user__username"))
    live = league.invites.live().select_related("made_by__user").order_by("-pk")
    shown = live if Can.HOST in request.can else []
    mine = everyone.filter(user=request.user).first()
    context = {
        "page": Paginator(listed, PER_PAGE).get_page(request.GET.get("page")),
        "only_host": mine and members.is_only_host(mine),
        "may_leave": mine and members.may_leave(mine),
        "invites_leaving": mine and live.filter(made_by=mine).count(),
        "roles": ROLE_POWERS.items(),
        "form": form,
        "links": [(each, absolute(request, each.get_absolute_url())) for each in shown],
    }
    return render(request, "roster/leagues/people.html", context)


@require_safe
@needs(Can.HOST)
def invite_qr(request: MemberRequest, pk: int) -> HttpResponse:
    invite = get_object_or_404(request.league.invites.live(), pk=pk)
    return qr_code(absolute(request, invite.get_absolute_url()))


@require_POST
@needs(Can.HOST)
def revoke_invite(request: MemberRequest, pk: int) -> HttpResponse:
    invites.revoke_invite(request.league, pk, request.user)
    messages.success(request, "That link no longer works. Those who joined by it stay.")
    return redirect("people", request.slug)
