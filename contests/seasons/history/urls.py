from django.urls import path

from contests.seasons.history import views

urlpatterns = [path("eaters/<int:pk>/", views.eater, name="eater")]
