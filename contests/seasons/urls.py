from django.urls import URLPattern, URLResolver, include, path

from contests.seasons.views import contest, downloads, hosting, league, screen, season

in_a_league: list[URLPattern | URLResolver] = [
    path("", league.league, name="league"),
    path("results.csv", downloads.league_results, name="league-results"),
    path("standings.csv", downloads.standings, name="league-standings"),
    path("calendar.ics", downloads.calendar, name="league-calendar"),
    path("screen/", screen.screen, name="screen"),
    path("seasons/", season.current, name="standings"),
    path("seasons/all/", season.seasons, name="seasons"),
    path("seasons/new/", hosting.new_season, name="new-season"),
    path("seasons/<int:pk>/", season.season, name="season"),
    path("seasons/<int:pk>/calendar/", season.calendar, name="calendar"),
    path("seasons/<int:pk>/edit/", hosting.edit_season, name="edit-season"),
    path("seasons/<int:pk>/add/", contest.add_fixture, name="add-fixture"),
    path("seasons/<int:pk>/simulate/", hosting.simulate, name="simulate"),
    path("seasons/<int:pk>/delete/", hosting.delete_season, name="delete-season"),
    path("", include("contests.seasons.history.urls")),
    path("", include("contests.seasons.stables.urls")),
]

of_a_contest = [
    path("", contest.contest, name="contest"),
    path("lock/", contest.lock, name="lock"),
    path("edit/", contest.edit, name="edit-contest"),
    path("void/", contest.void, name="void"),
    path("cancel/", contest.cancel, name="cancel"),
    path("results.csv", downloads.contest_results, name="contest-results"),
]

urlpatterns = [
    path("leagues/<slug:slug>/", include(in_a_league)),
    path("contests/<int:pk>/", include(of_a_contest)),
    path("", include("contests.seasons.picks.urls")),
]
