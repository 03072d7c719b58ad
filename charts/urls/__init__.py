from django.urls import include, path

from charts.views import browse

urlpatterns = [
    path("", browse.foods, name="foods"),
    path("foods/<int:pk>/", browse.food, name="food"),
    path("events/", browse.events, name="events"),
    path("push/", browse.pushes, name="pushes"),
    path("deck/", browse.deck, name="deck"),
    path("", include("charts.urls.editing")),
]
