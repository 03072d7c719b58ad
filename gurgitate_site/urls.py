from django.urls import include, path

from contests.seasons.views import archiving
from gurgitate_site import views
from gurgitate_site.backups.latest import last_backup
from roster.people.views.site import site

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("rules/", views.rules, name="rules"),
    path("leagues/<slug:slug>/rules/", views.rules, name="league-rules"),
    path("site/", site, {"last_backup": last_backup}, name="site"),
    path("site/leagues/<int:pk>/delete/", archiving.delete_league, name="delete-league"),
    path("leagues/<slug:slug>/archive/", archiving.archive, name="archive-league"),
    path("leagues/<slug:slug>/bring-back/", archiving.bring_back, name="bring-back-league"),
    path("", include("roster.urls")),
    path("", include("contests.urls")),
    path("", include("contests.seasons.urls")),
    path("leagues/<slug:slug>/charts/", include("charts.urls")),
]
