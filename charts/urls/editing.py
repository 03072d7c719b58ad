from django.urls import path

from charts.models import Chart
from charts.views import edit_foods, edit_rows

urlpatterns = [
    path("foods/new/", edit_foods.new_food, name="new-food"),
    path("foods/<int:pk>/edit/", edit_foods.edit_food, name="edit-food"),
    path("foods/<int:pk>/delete/", edit_foods.delete_food, name="delete-food"),
    path("events/new/", edit_rows.new_chart, {"kind": Chart.Kind.EVENT}, name="new-event-chart"),
    path("push/new/", edit_rows.new_chart, {"kind": Chart.Kind.PUSH}, name="new-push-chart"),
    path("<int:pk>/edit/", edit_rows.edit_chart, name="edit-chart"),
    path("<int:pk>/delete/", edit_rows.delete_chart, name="delete-chart"),
]
