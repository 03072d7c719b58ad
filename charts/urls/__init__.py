from django.urls import include, path

from charts.sheets.exports import FILES
from charts.views import browse, downloads

urlpatterns = [
    path("", browse.foods, name="foods"),
    path("foods/<int:pk>/", browse.food, name="food"),
    path("events/", browse.events, name="events"),
    path("push/", browse.pushes, name="pushes"),
    path("deck/", browse.deck, name="deck"),
    path("foods/<int:pk>.csv", downloads.food_csv, name="food-csv"),
    *(path(f"{n}.csv", downloads.charts_csv, {"name": n}, name=f"{n}-csv") for n in FILES),
    path("", include("charts.urls.editing")),
]
