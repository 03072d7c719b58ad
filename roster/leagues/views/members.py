"""Changing a role, removing someone and leaving: what each will end, and then what it did."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_http_methods, require_POST

from charts.pieces.faults import RuleError
from roster.access import AccountRequest, Can, MemberRequest, needs, require
from roster.leagues import members
from roster.leagues.forms.people import ROLE_POWERS, RemovalForm, RoleForm
from roster.models import League, Role

GONE = "That person is no longer in the league."

asks_then_acts = require_http_methods(["GET", "HEAD", "POST"])


@asks_then_acts
@needs(Can.BELONG)
def change_role(request: MemberRequest, pk: int) -> HttpResponse:
    if request.method != "POST":
        return _ask_about_demotion(request, pk)
    form = RoleForm(request.POST)
    if not form.is_valid():
        raise BadRequest("There is no such role.")
    role = form.cleaned_data["role"]
    # An archived league can still gain a host, or its only host could never go.
    require(request, Can.ARCHIVE if role == Role.HOST else Can.TAKE_PART)
    outcome = members.change_role(request.league, pk, role, request.user)
    _report(request, "roster/leagues/role_changed.txt", outcome)
    return redirect("people", request.slug)


def _ask_about_demotion(request: MemberRequest, pk: int) -> HttpResponse:
    require(request, Can.HOST)
    member, form = request.league.memberships.filter(pk=pk).first(), RoleForm(request.GET)
    if not member:
        messages.error(request, GONE)
    elif form.is_valid():
        role = form.cleaned_data["role"]
        if role != member.role:
            ending = members.invites_lost_with_role(member)
            context = {"member": member, "role": role, "powers": ROLE_POWERS[role]}
            return render(request, "roster/leagues/change_role.html", context | {"ending": ending})
        messages.info(request, f"{member.user}’s role is already {role}.")
    return redirect("people", request.slug)


@asks_then_acts
@needs(Can.HOST)
def remove(request: MemberRequest, pk: int) -> HttpResponse:
    league = request.league
    if request.method == "POST":
        kept = RemovalForm(request.POST).kept()
        outcome = members.remove(league, pk, request.user, **kept)
        _report(request, "roster/leagues/removed.txt", outcome, **kept)
    elif member := league.memberships.filter(pk=pk).first():
        ending = members.invites_lost_with_role(member)
        keepable = league.invites.live().exclude(pk__in=ending).select_related("made_by__user")
        context = {"member": member, "ending": ending, "keepable": keepable.order_by("pk")}
        return render(request, "roster/leagues/remove.html", context | {"form": RemovalForm()})
    else:
        messages.error(request, GONE)
    return redirect("people", request.slug)


def _report(
    request: MemberRequest, template: str, outcome: members.Outcome | None, **context: object
) -> None:
    if not outcome:
        raise RuleError(GONE)
    context |= {"outcome": outcome, "name": outcome.member.user.username, "league": request.league}
    # Joining gives a plain string, which the page escapes like any other message.
    messages.success(request, " ".join(render_to_string(template, context).split()))


@require_POST
@login_required
def leave(request: AccountRequest, pk: int) -> HttpResponse:
    """Its address has no slug, so that it still answers someone who has already left."""
    if league := League.objects.filter(pk=pk, memberships__user=request.user).first():
        try:
            members.leave(league, request.user)
        except RuleError as error:
            messages.error(request, str(error))
            return redirect("people", league.slug)
        messages.success(request, f"You have left {league}.")
    return redirect("home")
