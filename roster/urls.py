from django.urls import URLPattern, URLResolver, include, path

from roster.views import accounts, eaters, grid, history, leagues, transfer

in_a_league: list[URLPattern | URLResolver] = [
    path("settings/", leagues.settings, name="settings"),
    path("settings/revoke/", leagues.revoke_watch_link, name="revoke-watch-link"),
    path("qr.svg", leagues.league_qr, name="league-qr"),
    path("eaters/", eaters.eaters, name="eaters"),
    path("eaters/new/", eaters.edit_eater, name="new-eater"),
    path("eaters/<int:pk>/edit/", eaters.edit_eater, name="edit-eater"),
    path("eaters/<int:pk>/delete/", eaters.delete_eater, name="delete-eater"),
    path("eaters/<int:pk>/rating/", grid.save_rating, name="save-rating"),
    path("eaters/ratings/", grid.ratings, name="ratings"),
    path("eaters/ratings/worth/", grid.worth, name="worth"),
    path("eaters/history/", history.history, name="history"),
    path("eaters/spreadsheets/", transfer.spreadsheets, name="import"),
    path("eaters/spreadsheets/<uuid:pk>/", transfer.preview, name="import-preview"),
    path("roster.csv", transfer.roster_csv, name="roster-csv"),
    path("box.zip", transfer.box_zip, name="box-zip"),
    path("eaters/rate/", include("roster.rating.urls")),
]

urlpatterns = [
    path("welcome/<str:token>/", accounts.claim, name="claim"),
    path("sign-in/", accounts.sign_in, name="sign-in"),
    path("sign-out/", accounts.sign_out, name="sign-out"),
    path("", include("roster.people.urls")),
    path("leagues/new/", leagues.new_league, name="new-league"),
    path("leagues/<slug:slug>/", include(in_a_league)),
]
