from django.urls import path

from roster.rating import views

urlpatterns = [
    path("", views.rate, name="rate"),
    path("<uuid:pk>/", views.preview, name="rate-preview"),
    path("<uuid:pk>/again/", views.rate, name="rate-again"),
]
