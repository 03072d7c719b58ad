from django.contrib.auth.views import LogoutView
from django.urls import include, path

from roster.views import accounts, eaters, leagues

in_a_league = [
    path("settings/", leagues.settings, name="settings"),
    path("settings/revoke/", leagues.revoke_watch_link, name="revoke-watch-link"),
    path("qr.svg", leagues.league_qr, name="league-qr"),
    path("eaters/", eaters.eaters, name="eaters"),
    path("eaters/new/", eaters.edit_eater, name="new-eater"),
    path("eaters/<int:pk>/edit/", eaters.edit_eater, name="edit-eater"),
    path("eaters/rate/", include("roster.rating.urls")),
]

urlpatterns = [
    path("welcome/<str:token>/", accounts.claim, name="claim"),
    path("sign-in/", accounts.sign_in, name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("leagues/new/", leagues.new_league, name="new-league"),
    path("leagues/<slug:slug>/", include(in_a_league)),
]
