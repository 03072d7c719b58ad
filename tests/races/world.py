"""A site on which every action has something to do, and what its people type."""

from copy import copy
from dataclasses import replace
from types import SimpleNamespace
from uuid import uuid4

from django.test import Client
from django.urls import reverse
from django.utils import timezone

from charts.editor import editing
from charts.models import Chart
from charts.uploads import keep
from contests import autoplay
from contests.models import Contest
from contests.seasons import simulation, timetable
from contests.seasons.models import Fixture
from contests.seasons.stables import draft_clock, managers
from contests.seasons.stables.market import claiming
from contests.seasons.stables.models import Draft
from contests.seasons.stables.outlook import Outlook
from roster.accounts import owner
from roster.accounts.lifecycle import reset_path
from roster.leagues.founding import found_league
from roster.models import Eater, Role, User
from tests import cast
from tests.access.table import ADMITS, READABLE
from tests.access.world import World
from tests.contests.league.chat.chatting import MAX_ID
from tests.contests.league.chat.stand_in import forbidden_address
from tests.contests.typed.typist import Typist, lines, seated, typed
from tests.races.actions import Job, Post, cookies_of, offered
from tests.roster.scenes import CONFIRMED, NEW_PASSWORD, ROBIN, about, people

JOBS = [Job(module.tick) for module in (autoplay, timetable, simulation, draft_clock)]
_SIGN_IN = {"username": "Otto"} | CONFIRMED
_RESULTS = {"text": "name,eaten\nLatecomer,31"}

TYPED = {
    "sign-in": _SIGN_IN,
    "sign-in-to-join": _SIGN_IN,
    "sign-up": ROBIN,
    "claim": ROBIN,
    "join": ROBIN,
    "forgotten-password": {"email": "max@example.com"},
    "reset-password": NEW_PASSWORD,
    "change-password": CONFIRMED | NEW_PASSWORD,
    "change-email": CONFIRMED | {"email": "new@example.com"},
    "delete-account": CONFIRMED,
    "hand-over-site": CONFIRMED | {"heir": "Max"},
    "new-league": {"name": "Latecomers"},
    "delete-league": {"name": "Gluttons"},
    "settings": {"name": "Gourmands", "time_zone": "Asia/Tokyo"},
    "people": {"lasts": "720"},
    "chat": {"address": f"{forbidden_address()}2"},
    "choose-chat-messages": {"ticks": ["result"]},
    "chat-id": {"chat_id": MAX_ID},
    "new-eater": {"name": "Ann Chovy"},
    "edit-face": {"skin": "mint"},
    "edit-eater": {"name": "Bo Logna"},
    "import": {"file": b"name,Hot Dogs\nLatecomer,C-H"},
    "rate": _RESULTS,
    "rate-again": _RESULTS,
    "new-food": {"name": "Crumpets", "unit": "crumpets", "minutes": "8", "record": "40"},
    "edit-food": {"name": "Franks"},
    "change-role": {"role": "admin"},
    "new-event-chart": {"name": "hiccups", "text": "Hic."},
    "new-push-chart": {"name": "Gentle"},
    "new-contest": {"name": "Pier Open"},
    "edit-contest": {"name": "Pier Cup"},
    "rematch": {"name": "Pier Rematch"},
    "add-fixture": {"name": "Pier Extra"},
    "void": {"reason": "Seagulls"},
    "new-season": {"name": "Winter"},
    "edit-season": {"name": "Thaw"},
    "edit-stable": {"name": "Little Dippers"},
    "next-season": {"name": "Encore"},
    "time-draft": {"clock": "0:05:00"},
    "name-stable": {"name": "Big Dippers"},
}
"""By URL, what to type where a form's own values would be refused or would change nothing."""


class BusyWorld(World):
    """The access tests' league, with a second host, an owner, and work due for the clock."""

    def __init__(self):
        super().__init__()
        league, self.clients = self.league, {"stranger": Client()}
        self.hugo = cast.member(league, "Hugo", Role.HOST)
        self.clients["second host"] = cast.signed_in(self.hugo)
        for role in ("host", "admin", "member", "outsider"):
            self.clients[role] = self.client(role)
        owner.make_owner(olive := cast.account("Olive"))
        self.clients["owner"] = cast.signed_in(olive)
        User.objects.filter(pk=self.max_.pk).update(email="max@example.com")
        self.reset_uid, self.reset_token = reset_path(self.hugo).split("/")[2:4]
        owner.set_sign_up(is_open=True)
        found_league("Hostless", None)

        rules = {"foods": ["Hot Dogs"], "final": None, "field_size": 4}
        gathering = cast.season(
            league, name="Next", draft=Draft(eaters_each=2, starts_each=1, keeps=1), **rules
        )
        managers.name_stable(gathering, "Newcomers", self.max_)
        ending = cast.season(league, name="Ending", starts_itself=True, **rules)
        simulation.start_simulating(ending, self.hana)
        Fixture.objects.filter(season=ending).update(due_at=timezone.now())
        Draft.objects.filter(season=self.drafting).update(due_at=timezone.now())
        autoplay.set_pace(self.running.pk, "quick")
        Contest.objects.filter(pk=self.running.pk).update(due_at=timezone.now())
        self.back(1)
        self.paper = typed(self.clients["host"], league, lines(seated(self.finished), 20, 21))
        entry = {f"contest-{self.scheduled.pk}": str(self.stable.signings.first().eater_id)}
        self.typed = TYPED | {"stable": entry, "keep-eaters": {"keep": []}}
        self.typed["hand-over-score"] = {"to": str(self.max_.pk)}
        past = b"year,season,name,Ribs\n1999,Old,Latecomer,9\n1999,Old,Ann Chovy,7"
        past_upload = keep(league.box, "past.csv", past)
        self._market_paths = self._open_market()
        self.over = cast.season(
            found_league("Played Out", self.hana), ["Cannoli"], final=None, field_size=4
        )
        cast.simulate(self.over)
        [last], exhibition = cast.contests_of(ending), cast.scheduled(league, size=4)
        self._contests = [self.scheduled, cast.contests_of(self.drafting)[0], last, exhibition]
        self._other_ids = [
            {"drafting": gathering, "season": gathering},
            {"season": ending, "scheduled": last},
            {"scheduled": exhibition, "running": self.locked},
            {"running": self.finished},
            {"running": self.paper, "upload": past_upload},
            {"running": self.scheduled},
            {"membership": self.hugo.memberships.get()},
            self._unused_things(),
        ]

    def _open_market(self):
        """Max has an offer to answer and a claim waiting. Returns where he can make more."""
        mine, free = (self.stable.holdings.last().eater_id, Outlook(self.season).undrafted())
        claiming.claim(self.season, self.max_, free[0], mine)
        rival = self.trade.proposer
        theirs = rival.holdings.last().eater_id
        self.typed["offer-trade"] = {"gives": [str(mine)], "gets": [str(theirs)]}
        market = f"{self.season.get_absolute_url()}market/"
        return [f"{market}offer/?to={rival.pk}", f"{market}claims/?eater={free[1]}"]

    def _unused_things(self):
        """Only these can be deleted."""
        food = copy(self.food)
        food.pk, food.name = None, "Spare Dogs"
        with editing(self.league.box, None) as editor:
            food.save()
            chart = editor.box.charts.create(
                kind=Chart.Kind.PUSH, name="Spare", rows=food.push.rows
            )
            editor.box.edition = uuid4()
            editor.box.save()
        eater = Eater(league=self.league).assign({"name": "Spare", str(food.pk): "C-H"})
        eater.save()
        return {"food": food, "chart": chart, "eater": eater}

    def _paths(self, role):
        doors = [
            door
            for door in READABLE
            if (role in ADMITS[door.read] or not door.in_a_league)
            and door.route.endswith("/")
            and not door.name.startswith("print")
        ]
        yield from map(self.path, doors)
        for ids in self._other_ids:
            other = SimpleNamespace(**vars(self) | ids, one=1)
            yield from (self.path(door, other) for door in doors if ids.keys() & set(door.ids))
        if role == "member":
            yield from self._market_paths
        if role == "host":
            yield f"{self.over.get_absolute_url()}next/"
        if role in ADMITS["member"]:
            yield from (contest.get_absolute_url() for contest in self._contests)

    def offered(self, role, *paths):
        return offered(
            role, self.clients[role], paths or dict.fromkeys(self._paths(role)), self.typed
        )

    def actions(self):
        roles = ("host", "admin", "member", "owner", "outsider", "stranger")
        posts = [post for role in roles for post in self.offered(role)]
        return [
            *posts,
            *self._between_hosts(),
            *self._typed_results(),
            self._rating_cell(),
            self._presence(),
            self._chart_edit(posts),
            *JOBS,
        ]

    def _typed_results(self):
        """Saving comes after a check: a new exhibition, a season's contest, and two corrections."""
        first, second = seated(self.paper)
        for role, target, paste, details in [
            ("host", self.league, lines([first, second], 30, 31), {"name": "Kitchen Cup"}),
            ("host", self.locked, lines(seated(self.locked), *range(20, 32)), {}),
            ("host", self.paper, lines([first], 12), {"reason": "Smudged"}),
            ("second host", self.paper, lines([second], 13), {"reason": "Blotted"}),
        ]:
            client = self.clients[role]
            typist = Typist(client, target).check(paste, **details)
            fields = typist.fields | {"do": "save"}
            yield Post(role, typist.path, "do=save", fields, details, cookies_of(client))

    def _between_hosts(self):
        """Each host can take the other's place, or give up their own."""
        league, hana, hugo = self.league, self.hana, self.hugo
        yield from self.offered("host", about(league, hugo, "role") + "?role=admin")
        yield from self.offered(
            "second host",
            about(league, hana, "role") + "?role=admin",
            about(league, hana, "remove"),
            people(league),
            reverse("delete-account"),
        )

    def _chart_edit(self, posts):
        """A push chart, with its results in the opposite order."""
        post = next(each for each in posts if each.name == "edit-chart" and "result" in each.fields)
        return replace(post, button="save", typed={"result": post.fields["result"][::-1]})

    def _presence(self):
        """A manager's page reports without a button."""
        path = reverse("presence", args=[self.locked.pk])
        return Post("member", path, "", {"is_here": "1"}, {}, cookies_of(self.clients["member"]))

    def _rating_cell(self):
        """The ratings grid saves a cell without a form."""
        path = reverse("save-rating", args=[self.league.slug, self.eater.pk])
        cell = {"food": self.food.pk, "seen": self.eater.ratings[str(self.food.pk)]}
        return Post("admin", path, "", cell, {"typed": "K-M"}, cookies_of(self.clients["admin"]))
