"""Every address of the site, but for a contest's stream, which `asgi.py` answers before Django.

Middleware checks access to each one under a league's slug, and `open_contest` to each one under a
contest's id. `once` guards a form that makes something against being sent twice.
"""

from django.urls import URLPattern, include, path

from charts.models import Chart
from charts.sheets.exports import FILES
from charts.views import browse, edit_foods, edit_rows
from charts.views import downloads as chart_files
from contests.history.views import careers, honours, stables
from contests.keypad import views as keypad
from contests.league.api import contests as contests_api
from contests.league.api import description
from contests.league.api import leagues as leagues_api
from contests.league.chat import views as chat
from contests.league.past import views as past
from contests.league.views import archiving, contest, front, home, screen, setup, stakes, typed
from contests.league.views import downloads as league_files
from contests.poster import views as posters
from contests.practice import views as practice
from contests.printing import views as printing
from contests.seasons.offseason import views as off_season
from contests.seasons.picks import views as picks
from contests.seasons.stables.market import views as market
from contests.seasons.stables.views import draft, draft_hosting, stable
from contests.seasons.views import hosting, season
from contests.spoilers.views import spoilers
from contests.views import downloads as contest_files
from contests.views import listing, looking_back, table
from gurgitate_site import home_screen
from gurgitate_site import views as shell
from gurgitate_site.double_sends import once
from roster.accounts.views import account, forgotten, joining, signing_in, site
from roster.eaters.rating import views as rating
from roster.eaters.views import cards, grid, spreadsheets
from roster.faces import views as faces
from roster.leagues.views import history, league, members, people

accounts = [
    path("welcome/<str:token>/", once(signing_in.claim), name="claim"),
    path("sign-in/", signing_in.sign_in, name="sign-in"),
    path("sign-out/", signing_in.sign_out, name="sign-out"),
    path("sign-up/", once(joining.sign_up), name="sign-up"),
    path("join/<str:token>/", once(joining.join), name="join"),
    path("join/<str:token>/sign-in/", joining.join, {"has_account": True}, name="sign-in-to-join"),
    path("reset/", forgotten.forgotten, name="forgotten-password"),
    path("reset/<uidb64>/<token>/", forgotten.ResetPassword.as_view(), name="reset-password"),
    path("account/", account.account, name="account"),
    path("account/password/", account.change_password, name="change-password"),
    path("account/email/", account.change_email, name="change-email"),
    path("account/delete/", account.delete_account, name="delete-account"),
    path("account/leave/<int:pk>/", members.leave, name="leave-league"),
]

# Under /site/
for_the_owner = [
    path("", site.site, name="site"),
    path("sign-up/", site.set_sign_up, name="set-sign-up"),
    path("hand-over/", site.hand_over, name="hand-over-site"),
    path("accounts/<int:pk>/reset-link/", site.reset_link, name="reset-link"),
    path("leagues/", site.leagues, name="site-leagues"),
    path("leagues/<int:pk>/adopt/", site.adopt, name="adopt-league"),
    path("leagues/<int:pk>/delete/", archiving.delete_league, name="delete-league"),
]

# Under /leagues/<slug>/
of_a_league = [
    path("", home.league, name="league"),
    path("screen/", screen.screen, name="screen"),
    path("rules/", shell.rules, name="league-rules"),
    path("contests/", listing.contests, name="contests"),
    path("contests/new/", once(setup.new_contest), name="new-contest"),
    path("contests/result/", once(typed.new_result), name="new-result"),
    path("records/", careers.records, name="records"),
    path("records/<int:pk>/", careers.food_records, name="food-records"),
    path("records/hall-of-fame/", honours.hall_of_fame, name="hall-of-fame"),
    path("records/stables/", stables.all_time, name="all-stables"),
    path("records/stables/<int:pk>/", stables.stable, name="league-stable"),
    path("records/stables/<int:pk>/edit/", stable.edit, name="edit-stable"),
    path("records/managers/<int:pk>/", stables.manager, name="manager"),
    path("seasons/", season.current, name="standings"),
    path("seasons/all/", season.seasons, name="seasons"),
    path("seasons/new/", once(hosting.new_season), name="new-season"),
    path("settings/", league.settings, name="settings"),
    path("settings/revoke/", league.revoke_watch_link, name="revoke-watch-link"),
    path("settings/chat/", chat.chat, name="chat"),
    path("settings/chat/test/", chat.send_test, name="test-chat"),
    path("settings/chat/choose/", chat.choose, name="choose-chat-messages"),
    path("settings/chat/disconnect/", chat.disconnect, name="disconnect-chat"),
    path("archive/", archiving.archive, name="archive-league"),
    path("bring-back/", archiving.bring_back, name="bring-back-league"),
    path("people/", once(people.people), name="people"),
    path("people/chat-id/", chat.chat_id, name="chat-id"),
    path("people/<int:pk>/role/", members.change_role, name="change-role"),
    path("people/<int:pk>/remove/", members.remove, name="remove-member"),
    path("people/invites/<int:pk>/qr.svg", people.invite_qr, name="invite-qr"),
    path("people/invites/<int:pk>/revoke/", people.revoke_invite, name="revoke-invite"),
    path("practice/", practice.practise, name="practice"),
    path("preview.png", posters.of_league, name="league-preview"),
    path("qr.svg", league.league_qr, name="league-qr"),
    path("results.csv", league_files.league_results, name="league-results"),
    path("standings.csv", league_files.standings, name="league-standings"),
    path("stables.csv", stable.download, name="league-stables"),
    path("calendar.ics", league_files.calendar, name="league-calendar"),
    path("roster.csv", spreadsheets.roster_csv, name="roster-csv"),
    path("box.zip", spreadsheets.box_zip, name="box-zip"),
]

# Under /leagues/<slug>/seasons/<id>/
of_a_season = [
    path("", season.season, name="season"),
    path("calendar/", season.calendar, name="calendar"),
    path("edit/", hosting.edit_season, name="edit-season"),
    path("add/", once(setup.add_fixture), name="add-fixture"),
    path("simulate/", hosting.simulate, name="simulate"),
    path("simulate/progress/", season.progress, name="simulation-progress"),
    path("stop/", hosting.stop_simulating, name="stop-simulating"),
    path("delete/", hosting.delete_season, name="delete-season"),
    path("next/", once(hosting.next_season), name="next-season"),
    path("review/", honours.review, name="review"),
    path("off-season/", off_season.report, name="off-season"),
    path("market/", market.market, name="market"),
    path("market/offer/", once(market.offer), name="offer-trade"),
    path("market/trades/<int:trade_id>/", market.answer, name="answer-trade"),
    path("market/claims/", market.claims, name="claims"),
    path("picks/", picks.table, name="picks"),
    path("draft/", draft.room, name="draft"),
    path("draft/name/", once(draft.name_stable), name="name-stable"),
    path("draft/remove/<int:stable_id>/", draft.remove_stable, name="remove-stable"),
    path("draft/keep/", draft.keep, name="keep-eaters"),
    path("draft/start/", draft_hosting.start, name="start-draft"),
    path("draft/sign/", draft.sign, name="sign-eater"),
    path("draft/finish/", draft_hosting.finish, name="finish-draft"),
    path("draft/join/", draft.ask_for_stable, name="ask-for-stable"),
    path("draft/queue/", draft.queue, name="queue-eaters"),
    path("draft/timing/", draft_hosting.timing, name="time-draft"),
    path("draft/pause/", draft_hosting.pause, name="pause-draft"),
    path("draft/undo/", draft_hosting.undo, name="undo-signing"),
    path("stables/", stable.stables, name="stables"),
    path("stables/<int:stable_id>/", stable.stable, name="stable"),
    path("stables/<int:stable_id>/manager/", stable.change_manager, name="stable-manager"),
]

# Under /leagues/<slug>/eaters/
of_eaters = [
    path("", cards.eaters, name="eaters"),
    path("new/", once(cards.edit_eater), name="new-eater"),
    path("<int:pk>/", careers.eater, name="eater"),
    path("<int:pk>/versus/", careers.find_rival, name="rivals"),
    path("<int:pk>/versus/<int:rival_pk>/", careers.head_to_head, name="head-to-head"),
    path("<int:pk>/edit/", cards.edit_eater, name="edit-eater"),
    path("<int:pk>/face/", cards.edit_face, name="edit-face"),
    path("<int:pk>/delete/", cards.delete_eater, name="delete-eater"),
    path("<int:pk>/rating/", grid.save_rating, name="save-rating"),
    path("ratings/", grid.ratings, name="ratings"),
    path("ratings/worth/", grid.worth, name="worth"),
    path("ageing/", off_season.who_ages, name="who-ages"),
    path("history/", history.history, name="history"),
    path("spreadsheets/", spreadsheets.spreadsheets, name="import"),
    path("spreadsheets/<uuid:pk>/", past.preview, name="import-preview"),
    path("spreadsheets/<uuid:pk>/progress/", past.progress, name="import-progress"),
    path("rate/", rating.rate, name="rate"),
    path("rate/<uuid:pk>/", rating.preview, name="rate-preview"),
    path("rate/<uuid:pk>/again/", rating.rate, name="rate-again"),
]

# Under /leagues/<slug>/charts/
new_chart = once(edit_rows.new_chart)
of_charts: list[URLPattern] = [
    path("", browse.foods, name="foods"),
    path("foods/new/", once(edit_foods.new_food), name="new-food"),
    path("foods/<int:pk>/", browse.food, name="food"),
    path("foods/<int:pk>.csv", chart_files.food_csv, name="food-csv"),
    path("foods/<int:pk>/edit/", edit_foods.edit_food, name="edit-food"),
    path("foods/<int:pk>/delete/", edit_foods.delete_food, name="delete-food"),
    path("events/", browse.events, name="events"),
    path("events/new/", new_chart, {"kind": Chart.Kind.EVENT}, name="new-event-chart"),
    path("push/", browse.pushes, name="pushes"),
    path("push/new/", new_chart, {"kind": Chart.Kind.PUSH}, name="new-push-chart"),
    path("deck/", browse.deck, name="deck"),
    path("<int:pk>/edit/", edit_rows.edit_chart, name="edit-chart"),
    path("<int:pk>/delete/", edit_rows.delete_chart, name="delete-chart"),
    *(path(f"{n}.csv", chart_files.charts_csv, {"name": n}, name=f"{n}-csv") for n in FILES),
]

# Under /leagues/<slug>/print/
on_paper = [
    path("", printing.index, name="print"),
    path("rules/", printing.rules, name="print-rules"),
    path("eaters/", printing.eaters, name="print-eaters"),
    path("foods/", printing.foods, name="print-foods"),
    path("foods/<int:pk>/", printing.foods, name="print-food"),
    path("events/", printing.events, name="print-events"),
    path("deck/", printing.deck, name="print-deck"),
    path("sheet/", printing.blank_sheet, name="print-blank-sheet"),
]

# Under /contests/<id>/
of_a_contest = [
    path("", contest.contest, name="contest"),
    path("edit/", setup.edit, name="edit-contest"),
    path("rematch/", once(setup.rematch), name="rematch"),
    path("result/", once(typed.result), name="type-result"),
    path("on-paper/", typed.on_paper, name="on-paper"),
    path("with-the-cards/", past.reenact, name="reenact"),
    path("lock/", contest.lock, name="lock"),
    path("void/", contest.void, name="void"),
    path("cancel/", contest.cancel, name="cancel"),
    path("source/", contest.set_source, name="set-source"),
    path("keypad/", keypad.keypad, name="keypad"),
    path("keypad/press/", keypad.press, name="press"),
    path("keypad/hand-over/", keypad.hand_over, name="hand-over-score"),
    path("advance/", table.advance, name="advance"),
    path("presence/", table.report_presence, name="presence"),
    path("pace/", table.set_pace, name="pace"),
    path("stakes/", stakes.panel, name="stakes"),
    path("picks/", picks.panel, name="picks-panel"),
    path("pick/", picks.pick, name="pick"),
    path("replay/", looking_back.replay, name="replay"),
    path("turns/<int:minute>/<int:seat>/", looking_back.turn, name="turn"),
    path("commentary/", looking_back.commentary, name="commentary"),
    path("fair/", looking_back.fair_deck, name="fair"),
    path("print/", printing.filled_sheet, name="print-sheet"),
    path("print/cards/", printing.field, name="print-field"),
    path("preview.png", posters.of_contest, name="contest-preview"),
    path("qr.svg", table.qr, name="contest-qr"),
    path("results.csv", league_files.contest_results, name="contest-results"),
    path("sheet.csv", contest_files.sheet, name="sheet-csv"),
    path("draws.csv", contest_files.draws, name="draws-csv"),
    path("record.json", contest_files.record, name="record"),
]

# Under /api/. The description covers each address whose name begins with "api-".
for_scripts = [
    path("openapi.json", description.openapi, name="openapi"),
    path("leagues/<slug:slug>/", leagues_api.league, name="api-league"),
    path("leagues/<slug:slug>/contests/", contests_api.contests, name="api-contests"),
    path("leagues/<slug:slug>/eaters/", leagues_api.eaters, name="api-eaters"),
    path("leagues/<slug:slug>/seasons/<int:pk>/", leagues_api.season, name="api-season"),
    path("contests/<int:pk>/", contests_api.contest, name="api-contest"),
]

urlpatterns = [
    path("", front.front_page, name="home"),
    path("play/", practice.play, name="play"),
    path("play/showcase/", practice.showcase, name="showcase"),
    path("preview.png", posters.of_site, name="site-preview"),
    path("manifest.webmanifest", home_screen.manifest, name="manifest"),
    path("icon-<int:size>.png", home_screen.icon, name="icon"),
    path("healthz", shell.healthz, name="healthz"),
    path("rules/", shell.rules, name="rules"),
    path("spoilers/", spoilers, name="spoilers"),
    path("faces/<str:parts>/<str:mood>/<str:shirt>.svg", faces.face, name="face"),
    path("", include(accounts)),
    path("api/", include(for_scripts)),
    path("site/", include(for_the_owner)),
    path("leagues/new/", once(league.new_league), name="new-league"),
    path("leagues/<slug:slug>/", include(of_a_league)),
    path("leagues/<slug:slug>/seasons/<int:pk>/", include(of_a_season)),
    path("leagues/<slug:slug>/eaters/", include(of_eaters)),
    path("leagues/<slug:slug>/charts/", include(of_charts)),
    path("leagues/<slug:slug>/print/", include(on_paper)),
    path("contests/<int:pk>/", include(of_a_contest)),
]
