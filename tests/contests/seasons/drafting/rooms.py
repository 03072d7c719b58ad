"""Short ways to look at a draft and to act in it."""

from datetime import timedelta
from html import unescape

from contests.seasons.stables import draft, draft_clock, queues
from contests.seasons.stables.board import Board
from contests.seasons.stables.models import Draft
from roster.leagues import invites
from roster.models import Role
from tests import cast


def state(season):
    return Draft.objects.get(season=season)


def manager_up(season):
    return state(season).up.manager.user


def free(season):
    return Board(season).free()


def signed(season):
    return list(season.signings.values_list("eater", flat=True))


def sign(season, eater=None):
    eater = eater or free(season)[0]
    draft.sign(season, state(season).turn, eater, manager_up(season), is_host=False)
    return eater


def queue(season, user, eaters):
    for eater in eaters:
        queues.add(season, user, eater)


def run_out(wall, season):
    wall.now = state(season).due_at
    draft_clock.tick()


def page(client, season):
    return unescape(client.get(f"{season.get_absolute_url()}draft/").text)


def press(client, season, action, **form):
    address = f"{season.get_absolute_url()}draft/{action}/"
    return unescape(client.post(address, form, follow=True).text)


def join(league, name):
    host = league.memberships.filter(role=Role.HOST).first().user
    invite = invites.make_invite(league, role=Role.MEMBER, lasts=timedelta(days=1), by=host)
    invites.accept(invite, user := cast.account(name))
    return user


def home(user, league):
    return unescape(cast.signed_in(user).get(league.get_absolute_url()).text)
