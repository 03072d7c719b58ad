from django.urls import include, path

from contests.printing import views

of_a_league = [
    path("", views.index, name="print"),
    path("eaters/", views.eaters, name="print-eaters"),
    path("foods/", views.foods, name="print-foods"),
    path("foods/<int:pk>/", views.foods, name="print-food"),
    path("events/", views.events, name="print-events"),
    path("rules/", views.rules, name="print-rules"),
    path("deck/", views.deck, name="print-deck"),
    path("sheet/", views.blank_sheet, name="print-blank-sheet"),
]

urlpatterns = [
    path("leagues/<slug:slug>/print/", include(of_a_league)),
    path("contests/<int:pk>/print/", views.filled_sheet, name="print-sheet"),
    path("contests/<int:pk>/print/cards/", views.field, name="print-field"),
]
