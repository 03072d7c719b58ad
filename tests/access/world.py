"""A league with one of everything in it, and a browser for each kind of visitor."""

from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.test import Client
from django.urls import reverse

from charts.uploads import keep
from contests.keypad import scoring
from contests.seasons.actions import void_contest
from contests.seasons.picks import backing
from contests.seasons.stables import draft, entries, managers, queues
from contests.seasons.stables.market import trades
from contests.seasons.stables.models import Draft
from roster.accounts import lifecycle, owner
from roster.eaters.editing import save_eater
from roster.leagues import invites
from roster.leagues.founding import found_league
from roster.models import Role, User
from tests import cast
from tests.contests.keypad.table import at_table
from tests.contests.league.chat.chatting import connect


class World:
    one = 1
    icon_size = 192
    face, mood = "pomp-mint-black-none-none-smile", "flying"

    def __init__(self, tag="", name=lambda text, longest: text, league=None):
        """`name` turns each plain name into the one to use, given the longest allowed."""
        self.hana = cast.account(name(f"Hana{tag}", 30).replace(" ", ""))
        league = self.league = league or found_league(name(f"Gluttons{tag}", 60), None)
        league.memberships.create(user=self.hana, role=Role.HOST)
        self.ada = cast.member(league, f"Ada{tag}", Role.ADMIN)
        self.max_ = cast.member(league, f"Max{tag}", Role.MEMBER)
        self.membership = self.max_.memberships.get()
        self.food = league.box.foods.get(name="Hot Dogs")
        self.chart = league.box.charts.get(name="mid")
        for eater in league.eaters.rated_for(cast.food(league)).order_by("key")[::3]:
            typed = {"name": name(f"{eater.name}{tag}", 60), "hometown": name(eater.hometown, 60)}
            save_eater(league, eater.pk, eater.values(), typed, self.ada)

        self.finished = cast.step(cast.locked(league, name=name("Finished", 80)), "end")
        self.eater, self.rival = (entry.eater for entry in self.finished.field[:2])
        # An off-season follows, and a rematch needs everyone still to be eating.
        league.eaters.filter(entries__contest=self.finished).update(pinned=True)
        self.running = cast.step(cast.locked(league, name=name("Running", 80)), "minute")
        self.at_table = at_table(cast.scheduled(league, size=3, name=name("Kitchen", 80)))
        for seen, press in enumerate(["start", "event", "1", "2", "3", "back"]):
            scoring.press(self.at_table.pk, press, seen=seen, by=self.hana)
        self.void = void_contest(cast.locked(league).pk, reason=name("Rain", 200), by=self.hana)

        self.closed = self._stabled_season("Last Year", name, foods=["Cannoli"], final=None)
        cast.simulate(self.closed)
        self.drafting = self._stabled_season("Drafting", name)
        draft.start(self.drafting)
        draft.sign(self.drafting, self.drafting.signings.count(), None, self.hana, is_host=True)
        self.season = self._stabled_season("Spring", name)
        draft.finish(self.season)
        self.stable = self.season.stables.get(manager=self.membership)
        played, locked, self.scheduled, _ = cast.contests_of(self.season)
        backing.back(cast.lock(played).fixture, self.ada, 0)
        cast.step(played, "end")
        self.locked = cast.lock(locked)
        self.league_stable = self.stable.league_stable
        rival = self.season.stables.get(manager__user=self.ada)
        gives, gets = ([each.holdings.first().eater_id] for each in (rival, self.stable))
        self.trade = trades.propose(self.season, self.ada, self.stable.pk, gives, gets)

        self.invite = invites.make_invite(
            league, role=Role.MEMBER, lasts=timedelta(days=1), by=self.hana
        )
        self.invite_token = self.invite.token
        self.claim_token = owner._token()
        self.reset_uid, self.reset_token = lifecycle.reset_path(self.ada).split("/")[2:4]
        self.upload = keep(league.box, "roster.csv", b"name,Hot Dogs\nNewcomer,C-H")
        self.results = keep(league.box, "results.csv", b"name,eaten\nNewcomer,30")
        self.chat = connect(league)

    def _stabled_season(self, title, name, foods=("Hot Dogs",) * 3, **options):
        rules = Draft(eaters_each=2, starts_each=3, keeps=1, has_condition=True, trade_deadline=3)
        season = cast.season(self.league, foods, draft=rules, name=name(title, 60), **options)
        for user in (self.ada, self.max_):
            managers.name_stable(season, name(f"Team {user}", 30), user)
        return season

    def seal_entry(self, which):
        able = self.league.eaters.rated_for(cast.food(self.league))
        eater = self.stable.signings.filter(eater__in=able)[which].eater_id
        entries.enter(self.season, self.stable.pk, self.max_, {self.scheduled.pk: eater})

    def queue_an_eater(self):
        queues.add(
            self.drafting,
            self.max_,
            self.drafting.eaters.active().exclude(holdings__season=self.drafting).first().pk,
        )
        queues.set_at_once(self.drafting, self.max_, at_once=True)

    def back(self, seat):
        backing.back(self.locked.fixture, self.max_, seat)

    def path(self, door, ids_from=None):
        ids = [getattr(ids_from or self, name) for name in door.ids]
        slug = [self.league.slug] if "<slug" in door.route else []
        query = {"food": self.food.pk} if door.name in {"worth", "rate-preview"} else None
        return reverse(door.name, args=[*slug, *(getattr(i, "pk", i) for i in ids)], query=query)

    def user(self, role):
        if role == "outsider":
            return found_league("Otto’s Own", cast.account("Otto")).memberships.get().user
        if role == "owner":
            return User.objects.create_user("Olive", is_owner=True)
        return {"host": self.hana, "admin": self.ada, "member": self.max_}.get(role)

    def client(self, role):
        client = cast.signed_in(user) if (user := self.user(role)) else Client()
        if role == "watcher":
            client.get(self.league.get_absolute_url(), {"watch": self.league.watch_token})
        return client


@contextmanager
def undone(client):
    """Whatever the client does inside is forgotten, by the database and by its cookie jar."""
    cookies = client.cookies.output(header="", sep=";")
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.load(cookies)
