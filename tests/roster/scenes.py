"""Short ways to reach the People pages and to race requests."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

from django.db import connection

from roster.leagues.invites import make_invite
from roster.models import Role
from tests.cast import PASSWORD

ROBIN = {"username": "Robin", "password1": PASSWORD, "password2": PASSWORD}
NEW_PASSWORD = {"new_password1": "relish-the-day", "new_password2": "relish-the-day"}
CONFIRMED = {"password": PASSWORD}


def people(league, rest=""):
    return f"/leagues/{league.slug}/people/{rest}"


def about(league, user, action):
    return people(league, f"{league.memberships.get(user=user).pk}/{action}/")


def link(league, by, role=Role.MEMBER):
    return make_invite(league, role, timedelta(days=7), by).get_absolute_url()


def roles(league):
    return dict(league.memberships.values_list("user__username", "role"))


def logged(league):
    lines = league.box.changes.select_related("by").order_by("pk")
    return [f"{line.by} {line}" for line in lines]


def is_signed_in(client):
    return client.get("/account/").status_code == 200


def at_once(*requests):
    start = Barrier(len(requests))

    def run(request):
        try:
            start.wait()
            return request()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(run, requests))
