from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from charts.contents import contents
from charts.pieces.event_charts import REQUIRED, title
from charts.pieces.grade import GRADES
from charts.views.browse import get_food
from contests.access import open_contest, open_contest_with_sheet
from contests.models import Source, Stage
from contests.printing import eater_cards, score_sheets
from contests.printing.food_charts import figures
from contests.printing.forms import BlankSheetForm
from contests.printing.paper import ACTION_CARDS_TO_A_SHEET, EATERS_AT_A_TIME, batches, type_size
from roster.access import LeagueRequest
from roster.eaters.browsing import find_eaters
from roster.eaters.forecasts import Forecaster


@require_safe
def index(request: LeagueRequest, form: BlankSheetForm | None = None) -> HttpResponse:
    menu, contests = contents(request.box).menu, request.league.contests
    with_sheets = contests.locked() | contests.filter(source=Source.TYPED)
    context = {
        "menu": menu,
        "form": form or BlankSheetForm(None, menu),
        "at_a_time": EATERS_AT_A_TIME,
        "contests": [*contests.upcoming()[:3], *with_sheets.order_by("-pk")[:6]],
    }
    return render(request, "printing/index.html", context)


@require_safe
def eaters(request: LeagueRequest) -> HttpResponse:
    forecaster = Forecaster(request.league)
    found = find_eaters(request.league, forecaster, request.GET, EATERS_AT_A_TIME)
    sheets = eater_cards.of_eaters(found.eaters, forecaster.box.menu)
    return render(request, "printing/eaters.html", {"sheets": sheets, "page": found.page})


@require_safe
def field(request: LeagueRequest, pk: int) -> HttpResponse:
    contest = open_contest(request, pk)
    sheets = eater_cards.of_field(contest, contents(request.box).menu)
    return render(request, "printing/eaters.html", {"sheets": sheets, "contest": contest})


@require_safe
def foods(request: LeagueRequest, pk: int | None = None) -> HttpResponse:
    foods = contents(request.box).menu if pk is None else [get_food(request, pk)]
    sheets = [(food, type_size(food.name, 24), figures(food.chart)) for food in foods]
    grades = [grade.name for grade in GRADES]
    return render(request, "printing/foods.html", {"sheets": sheets, "grades": grades})


@require_safe
def events(request: LeagueRequest) -> HttpResponse:
    box = contents(request.box)
    charts = [(name, title(name), chart.bands) for name, chart in box.events.charts.items()]
    context = {
        "main": charts[: len(REQUIRED)],
        "further": charts[len(REQUIRED) :],
        "pushes": [
            (name, chart.bands, [food.name for food in box.menu if food.push_name == name])
            for name, chart in box.pushes.items()
        ],
        "grades": GRADES,
    }
    return render(request, "printing/events.html", context)


@require_safe
def rules(request: LeagueRequest) -> HttpResponse:
    return render(request, "printing/rules.html", {"grades": GRADES})


@require_safe
def deck(request: LeagueRequest) -> HttpResponse:
    faces = [card and card.to_json() for card in contents(request.box).deck.cards]
    sheets = batches(faces, ACTION_CARDS_TO_A_SHEET)
    return render(request, "printing/deck.html", {"sheets": sheets})


@require_safe
def blank_sheet(request: LeagueRequest) -> HttpResponse:
    box = contents(request.box)
    form = BlankSheetForm(request.GET, box.menu)
    if not form.is_valid():
        return index(request, form)
    food, minutes = form.chosen()
    context = {
        "sheets": score_sheets.blank(minutes),
        "food": food.name if food else "",
        "unit": food.chart.unit if food else "",
        "minutes": minutes,
    }
    return render(request, "printing/score_sheet.html", context)


@require_safe
def filled_sheet(request: LeagueRequest, pk: int) -> HttpResponse:
    contest = open_contest_with_sheet(request, pk)
    if contest.is_typed:
        sheets = score_sheets.typed(contest)
    else:
        sheets = score_sheets.filled(contest.game(), final=contest.stage == Stage.FINISHED)
    context = {
        "sheets": sheets,
        "contest": contest,
        "name_size": type_size(contest.name, 36),
        "food": contest.food_name,
        "unit": contest.unit,
        "minutes": contest.minutes,
    }
    return render(request, "printing/score_sheet.html", context)
