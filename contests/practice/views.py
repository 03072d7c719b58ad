from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from charts.pieces.faults import RuleError
from contests.luck import LUCK
from contests.practice import showcase as showcasing
from contests.practice.coach import advice
from contests.practice.kits import Kit, league_kit, starter_kit
from contests.practice.setting import Practice
from contests.table.chances import percent
from contests.table.frames import stepped_frame
from contests.table.stepping import asked_for, number_in
from roster.access import Can, MemberRequest, needs
from roster.eaters.forecasts import about
from roster.models import Pace


@require_safe
def play(request: HttpRequest) -> HttpResponse:
    return _page(request, starter_kit())


@require_safe
@needs(Can.BELONG)
def practise(request: MemberRequest) -> HttpResponse:
    return _page(request, league_kit(request.league))


@require_safe
def showcase(request: HttpRequest) -> HttpResponse:
    number, at = number_in(request, "contest"), number_in(request, "at")
    return HttpResponse(showcasing.showcase(number, at))


def _page(request: HttpRequest, kit: Kit) -> HttpResponse:
    if "field" not in request.GET:
        return _choices(request, kit)
    try:
        return _table(request, Practice.named_in(request.GET, kit))
    except RuleError as error:
        messages.info(request, str(error))
        leave = HttpResponseClientRedirect if "HX-Request" in request.headers else redirect
        return leave(request.path)


def _choices(request: HttpRequest, kit: Kit) -> HttpResponse:
    """The foods, and a field to choose from. Each visit deals another."""
    foods = {food.key: food for food in kit.menu}
    food = foods.get(request.GET.get("food", "")) or next(iter(kit.menu), None)
    context: dict[str, object] = {"menu": kit.menu, "food": food}
    try:
        if food:
            context["choices"] = _field(Practice.dealt(kit, food, LUCK.randrange(1, 10**9)))
    except RuleError as error:
        context["problem"] = str(error)
    return render(request, "practice/choose.html", context)


def _field(practice: Practice) -> list[dict[str, object]]:
    forecast = practice.food.forecast(practice.kit.rules.single_grade_up)
    chances = practice.scene(practice.game(0)).odds[0]
    return [
        {
            "eater": eater,
            "rating": entrant.rating,
            "expected": about(forecast[entrant.rating].total),
            "chance": percent(chance),
            "query": urlencode(practice.backing(eater).query()),
        }
        for eater, entrant, chance in zip(
            practice.eaters, practice.setup.field, chances, strict=True
        )
    ]


def _table(request: HttpRequest, practice: Practice) -> HttpResponse:
    scene = practice.scene(practice.game(*asked_for(request)))
    context = {
        "contest": scene.contest,
        "frame": stepped_frame(scene, "Practice"),
        "advice": advice(scene),
        "at": len(scene.game.cards),
        "ended": scene.game.finished,
        "state": practice.query(),
        "paces": Pace.values,
    }
    partial = "#step" if "HX-Request" in request.headers else ""
    return render(request, f"practice/table.html{partial}", context)
