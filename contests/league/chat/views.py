from urllib.parse import urlsplit

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from charts.fields import add_faults
from charts.pieces.faults import RuleError
from contests.league.chat import actions
from contests.league.chat.forms import AddressForm, ChatIdForm, KindsForm
from contests.league.chat.models import Chat, ChatId, Kind, Service
from contests.league.chat.outbox import chat_of
from contests.league.chat.services import FORMATS
from roster.access import Can, MemberRequest, needs
from roster.sharing import ONLY_HERE, absolute

MOST_LISTED = 20


@sensitive_post_parameters("address")
@needs(Can.HOST)
def chat(request: MemberRequest) -> HttpResponse:
    form = AddressForm(request.POST or None)
    if form.is_valid():
        address, site_url = form.cleaned_data["address"], _site_url(request)
        try:
            actions.connect(request.league, address, form.chosen_service, site_url, request.user)
            return redirect("chat", request.slug)
        except RuleError as error:  # The usual page for a busy league would hold the address.
            add_faults(form, error)
    found = chat_of(request.league.pk)
    return render(request, "chat/chat.html", {"form": form, **(_about(found) if found else {})})


def _about(chat: Chat) -> dict[str, object]:
    # Read first, or a message sent in between would show as waiting on a page that stops asking.
    waiting = chat.messages.sendable().order_by("pk").first()
    sent = list(chat.messages.order_by("-pk")[:MOST_LISTED])
    return {
        "chat": chat,
        "kinds": KindsForm(None, chat),
        "sent": sent,
        "test": sent[0] if sent and sent[0].kind == Kind.TEST else None,
        "next": waiting,
        "links_are_local": urlsplit(chat.links_begin).netloc.startswith(ONLY_HERE),
    }


@require_POST
@needs(Can.HOST)
def send_test(request: MemberRequest) -> HttpResponse:
    actions.send_test(request.league, _site_url(request))
    return redirect("chat", request.slug)


@require_POST
@needs(Can.HOST)
def choose(request: MemberRequest) -> HttpResponse:
    form = KindsForm(request.POST)
    if not form.is_valid():
        raise RuleError("This form is damaged. Open the page again.")
    actions.choose(request.league, *form.edits(), request.user)
    messages.success(request, "Saved what is sent.")
    return redirect("chat", request.slug)


@require_POST
@needs(Can.HOST)
def disconnect(request: MemberRequest) -> HttpResponse:
    actions.disconnect(request.league, request.user)
    messages.success(request, "The chat is disconnected, and the site has forgotten its address.")
    return redirect("chat", request.slug)


@needs(Can.TAKE_PART)
def chat_id(request: MemberRequest) -> HttpResponse:
    service = get_object_or_404(Chat, league=request.league).service
    mine = ChatId.objects.filter(member__league=request.league, member__user=request.user)
    form = ChatIdForm(
        request.POST or None, initial={"chat_id": mine.filter(service=service).first()}
    )
    field = form.fields["chat_id"]
    field.label = "Your id" if service == Service.JSON else f"Your {Service(service).label} id"
    field.help_text = FORMATS[service].id_help
    if form.is_valid():
        value = form.cleaned_data["chat_id"]
        try:
            actions.set_chat_id(request.league, request.user, value)
        except RuleError as error:
            form.add_error("chat_id", str(error))
        else:
            messages.success(request, f"The chat will {'' if value else 'not '}mention you.")
            return redirect("people", request.slug)
    return render(request, "chat/chat_id.html", {"form": form})


def _site_url(request: MemberRequest) -> str:
    """The clock has no request, so it borrows the address at which a host found the site."""
    return absolute(request, "/").removesuffix("/")
