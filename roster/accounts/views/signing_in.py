from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth import get_user, login
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView, LogoutView
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render

from roster.accounts import owner
from roster.accounts.forms.owner import OwnerForm
from roster.accounts.forms.signing_in import SignInForm
from roster.accounts.lifecycle import recheck_streams
from roster.models import User

SIGNED_IN_FOR = "signed_in_for"


class SignIn(LoginView):
    template_name = "roster/accounts/sign_in.html"
    form_class = SignInForm

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        """Notes where it leads, in case that turns out to be a button's address and not a page."""
        response = super().form_valid(form)
        self.request.session[SIGNED_IN_FOR] = urlsplit(response["Location"]).path
        return response


sign_in = SignIn.as_view()


def sign_out(request: HttpRequest) -> HttpResponseBase:
    user = get_user(request)
    response = LogoutView.as_view()(request)
    if isinstance(user, User) and not request.user.is_authenticated:
        recheck_streams(user)
    return response


def start_session(request: HttpRequest, user: User) -> None:
    login(request, user, backend="roster.access.LeagueBackend")


def claim(request: HttpRequest, token: str) -> HttpResponse:
    if not owner.is_claim(token):
        raise Http404
    if owner.owner():
        messages.info(request, "That link has been used: the site has its owner.")
        return redirect("home" if request.user.is_authenticated else "sign-in")
    form = OwnerForm(request.POST or None)
    if form.is_valid():
        user = form.save(commit=False)
        try:
            owner.make_owner(user)
        except IntegrityError:
            return redirect(request.path)
        start_session(request, user)
        return redirect(form.found_league(user) or "new-league")
    return render(request, "roster/accounts/claim.html", {"form": form})
