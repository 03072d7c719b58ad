from django.urls import path

from contests.seasons.stables.views import draft, stable

urlpatterns = [
    path("stables.csv", stable.download, name="league-stables"),
    path("seasons/<int:pk>/draft/", draft.room, name="draft"),
    path("seasons/<int:pk>/draft/act/", draft.act, name="draft-act"),
    path("seasons/<int:pk>/stables/", stable.stables, name="stables"),
    path("seasons/<int:pk>/stables/<int:stable_id>/", stable.stable, name="stable"),
    path(
        "seasons/<int:pk>/stables/<int:stable_id>/manager/",
        stable.change_manager,
        name="stable-manager",
    ),
]
