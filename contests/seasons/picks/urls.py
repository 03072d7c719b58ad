from django.urls import path

from contests.seasons.picks import views

urlpatterns = [
    path("leagues/<slug:slug>/seasons/<int:pk>/picks/", views.table, name="picks"),
    path("contests/<int:pk>/picks/", views.panel, name="picks-panel"),
    path("contests/<int:pk>/pick/", views.pick, name="pick"),
]
