"""The People page, and what its buttons do."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.db.models import Case, When
from django.db.models.functions import Lower
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from charts.pieces.faults import RuleError
from charts.requests import refusal_shown
from roster.access import Can, MemberRequest, needs, require
from roster.models import League, Role
from roster.people import invites, members
from roster.people.forms.league import ROLE_POWERS, InviteForm, RoleForm
from roster.sharing import absolute, qr_code

PER_PAGE = 40
_HOSTS_FIRST = Case(*(When(role=role, then=rank) for rank, role in enumerate(Role)))


@needs(Can.BELONG)
def people(request: MemberRequest) -> HttpResponse:
    league, form = request.league, InviteForm(request.POST or None)
    if request.method == "POST":
        require(request, Can.HOST)
    if form.is_valid():
        with refusal_shown(request):
            invites.make_invite(league, by=request.user, **form.cleaned_data)
            messages.success(request, "Your invite link is ready. One link serves a whole group.")
        return redirect("people", request.slug)
    everyone = league.memberships.select_related("user")
    listed = everyone.order_by(_HOSTS_FIRST, Lower("user__username"))
    live = league.invites.live().select_related("made_by__user").order_by("-pk")
    shown = live if Can.HOST in request.can else []
    context = {
        "page": Paginator(listed, PER_PAGE).get_page(request.GET.get("page")),
        "only_host": any(map(members.is_only_host, everyone.filter(user=request.user))),
        "roles": ROLE_POWERS.items(),
        "form": form,
        "links": [(each, absolute(request, each.get_absolute_url())) for each in shown],
    }
    return render(request, "people/people.html", context)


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


@require_POST
@needs(Can.TAKE_PART)
def change_role(request: MemberRequest, pk: int) -> HttpResponse:
    form = RoleForm(request.POST)
    if not form.is_valid():
        raise BadRequest("There is no such role.")
    with refusal_shown(request):
        member = members.change_role(request.league, pk, form.cleaned_data["role"], request.user)
        if not member:
            raise RuleError("That person is no longer in the league.")
        messages.success(request, f"{member.user}’s role is now {member.role}.")
    return redirect("people", request.slug)


@require_POST
@needs(Can.HOST)
def remove(request: MemberRequest, pk: int) -> HttpResponse:
    with refusal_shown(request):
        if member := members.remove(request.league, pk, request.user):
            messages.success(request, f"{member.user} is out, and needs a new link to come back.")
    return redirect("people", request.slug)


@require_POST
@login_required
def leave(request: MemberRequest, pk: int) -> HttpResponse:
    """Its address has no slug, or the second half of a double click would find a 404."""
    if league := League.objects.filter(pk=pk, memberships__user=request.user).first():
        try:
            members.leave(league, request.user)
        except RuleError as error:
            messages.error(request, str(error))
            return redirect("people", league.slug)
        messages.success(request, f"You have left {league}.")
    return redirect("home")
