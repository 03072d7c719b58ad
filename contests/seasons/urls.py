from django.urls import include, path

from contests.seasons.views import downloads, league

in_a_league = [
    path("", league.league, name="league"),
    path("results.csv", downloads.league_results, name="league-results"),
    path("", include("contests.seasons.history.urls")),
]

urlpatterns = [
    path("leagues/<slug:slug>/", include(in_a_league)),
    path("contests/<int:pk>/results.csv", downloads.contest_results, name="contest-results"),
]
