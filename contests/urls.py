from django.urls import include, path

from contests.views import downloads, listing, looking_back, setup, table

of_a_contest = [
    path("pace/", table.set_pace, name="pace"),
    path("advance/", table.advance, name="advance"),
    path("replay/", looking_back.replay, name="replay"),
    path("turns/<int:minute>/<int:seat>/", looking_back.turn, name="turn"),
    path("fair/", looking_back.fair_deck, name="fair"),
    path("qr.svg", table.qr, name="contest-qr"),
    path("rematch/", setup.rematch, name="rematch"),
    path("sheet.csv", downloads.sheet, name="sheet-csv"),
    path("draws.csv", downloads.draws, name="draws-csv"),
    path("record.json", downloads.record, name="record"),
]

urlpatterns = [
    path("", listing.home, name="home"),
    path("leagues/<slug:slug>/contests/", listing.contests, name="contests"),
    path("leagues/<slug:slug>/contests/new/", setup.new_contest, name="new-contest"),
    path("", include("contests.printing.urls")),
    path("contests/<int:pk>/", include(of_a_contest)),
]
