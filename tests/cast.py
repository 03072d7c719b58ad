"""Short ways to make people and contests."""

import csv
import io
import re
from datetime import timedelta

from django.conf import settings
from django.test import Client, RequestFactory
from django.utils import timezone

from charts.contents import contents
from contests import play, seating
from contests.engine.steps import Step
from contests.league.your_move import your_move
from contests.models import Contest
from contests.seasons.actions import lock_contest
from contests.seasons.calendar import fresh_calendar
from contests.seasons.models import Season
from contests.seasons.planning import make_season
from contests.seasons.points import USUAL_POINTS
from contests.seasons.simulation import play_next
from contests.seasons.stables.managers import step_down
from roster.models import Membership, User

PASSWORD = "mustard-on-top"
HTMX = {"HX-Request": "true"}


def account(name):
    return User.objects.create_user(name, password=PASSWORD)


def member(league, name, role):
    return Membership.objects.create(league=league, user=account(name), role=role).user


def signed_in(user):
    client = Client()
    client.force_login(user, backend="roster.access.LeagueBackend")
    return client


def session_cookie(user):
    name = settings.SESSION_COOKIE_NAME
    return {name: signed_in(user).cookies[name].value}


def sign_in_page(page, site, user):
    cookies = session_cookie(user).items()
    page.context.add_cookies([{"name": n, "value": v, "url": site.url} for n, v in cookies])
    return page


def food(league, name="Hot Dogs"):
    league.box.refresh_from_db()
    return next(each for each in contents(league.box).foods.values() if each.name == name)


def scheduled(league, on="Hot Dogs", size=10, name="Boardwalk Classic"):
    served = food(league, on)
    eaters = league.eaters.active().rated_for(served).order_by("key")[:size]
    draft = Contest(league=league, name=name, date=league.today())
    return seating.schedule(draft, served, list(eaters))


def locked(league, *args, **kwargs):
    return lock(scheduled(league, *args, **kwargs))


def lock(contest):
    return lock_contest(contest.pk)


def simulate(season):
    while play_next(season, None):
        pass
    season.refresh_from_db()


def season(
    league,
    foods=("Hot Dogs", "Ribs", "Gyoza"),
    final="Hot Dogs",
    first=None,
    draft=None,
    for_everyone=False,
    **options,
):
    """Unless it is `for_everyone`, members decline new stables, so that a test names its own."""
    rules = {"name": "Spring", "points": list(USUAL_POINTS), "field_size": 10, "final_size": 6}
    made = Season(league=league, **rules | {"starts_itself": False} | options)
    menu = [food(league, name) for name in foods]
    first = first or timezone.now() + timedelta(days=1)
    calendar = fresh_calendar(menu, first, timedelta(weeks=1), final and food(league, final))
    carried_over = list(league.stables.values_list("pk", flat=True))
    make_season(made, calendar, 16, None, draft)
    while not for_everyone and (
        given := made.stables.exclude(league_stable__in=carried_over).first()
    ):
        step_down(made, given.pk, given.manager.user)
    return made


def contests_of(season):
    return [fixture.contest for fixture in season.fixtures.in_order()]


def step(contest, size="card"):
    seen = Contest.objects.get(pk=contest.pk).draw_count
    return play.advance(contest.pk, step=Step(size), seen=seen, by=None)


def reminders_of(user):
    request = RequestFactory().get("/")
    request.user = User.objects.get(pk=user.pk)
    return your_move(request)


def body(response):
    return response.getvalue().decode()


def without_tokens(html):
    """A page without the parts that differ each time that it is sent."""
    return re.sub(
        r'name="csrfmiddlewaretoken" value="[^"]*"|"server-time"[^>]*|data-csrf="\w*"',
        "",
        html,
    )


def csv_rows(response):
    return list(csv.DictReader(io.StringIO(body(response).removeprefix("\ufeff"))))
