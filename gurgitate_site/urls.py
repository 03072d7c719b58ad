from django.urls import include, path

from gurgitate_site import views

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("rules/", views.rules, name="rules"),
    path("leagues/<slug:slug>/rules/", views.rules, name="league-rules"),
    path("", include("roster.urls")),
    path("", include("contests.urls")),
    path("", include("contests.seasons.urls")),
    path("leagues/<slug:slug>/charts/", include("charts.urls")),
]
