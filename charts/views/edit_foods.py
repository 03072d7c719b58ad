"""Adding, editing and deleting foods."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from charts.editor import editing
from charts.forms.food import FoodForm
from charts.forms.new_food import NewFoodForm
from charts.pieces.faults import RuleError
from charts.pieces.grade import GRADES
from charts.requests import EDIT, BoxRequest, require

LISTED_FAULTS = 5


def new_food(request: BoxRequest) -> HttpResponse:
    require(request, EDIT)
    form = NewFoodForm(request.POST or None)
    if food := form.save(request.box, request.user.pk):
        messages.success(request, f"{food.name} is added. Rate some eaters for it next.")
        return redirect("food", request.slug, food.pk)
    return render(request, "charts/edit_new_food.html", {"form": form})


def edit_food(request: BoxRequest, pk: int) -> HttpResponse:
    require(request, EDIT)
    food = get_object_or_404(request.box.foods.select_related("push"), pk=pk)
    form = FoodForm(request.POST or None, request.box, food)
    if saved := form.submit(request):
        messages.success(request, f"{saved.name} is saved.")
        return redirect("food", request.slug, pk)
    faults = list(form.cell_faults.items())
    context = {
        "form": form,
        "food": food,
        "grades": GRADES,
        "faults": faults[:LISTED_FAULTS],
        "unlisted": len(faults[LISTED_FAULTS:]),
    }
    return render(request, "charts/edit_food.html", context)


@require_POST
def delete_food(request: BoxRequest, pk: int) -> HttpResponse:
    require(request, EDIT)
    try:
        with editing(request.box, request.user.pk) as editor:
            if food := editor.box.foods.filter(pk=pk).first():
                editor.delete_food(food)
                messages.success(request, f"{food.name} is deleted.")
    except RuleError as error:
        messages.error(request, str(error))
        return redirect("edit-food", request.slug, pk)
    return redirect("foods", request.slug)
