from django.urls import path

from contests.seasons.history import views

urlpatterns = [
    path("eaters/<int:pk>/", views.eater, name="eater"),
    path("eaters/<int:pk>/versus/", views.find_rival, name="rivals"),
    path("eaters/<int:pk>/versus/<int:rival_pk>/", views.head_to_head, name="head-to-head"),
    path("records/", views.records, name="records"),
    path("records/<int:pk>/", views.food_records, name="food-records"),
]
