from urllib.parse import urlsplit

import httpx
import pytest
from django.test import Client
from django.urls import Resolver404, resolve

from contests.league import archiving
from contests.seasons.simulation import start_simulating
from contests.seasons.stables.managers import name_stable
from contests.seasons.stables.models import Draft
from roster.accounts import owner
from roster.leagues.founding import found_league
from roster.models import User
from tests import cast
from tests.access.attempts import attempt
from tests.access.pages import Page, pages, posts
from tests.access.table import ADMITS, ALL_ROUTES, DOORS, ROLES, WATCHERS
from tests.access.world import undone
from tests.contests.typed.test_seasons import in_order
from tests.contests.typed.typist import seated, typed


def is_refusal(response):
    asks_to_sign_in = response.headers.get("Location", "").startswith("/sign-in/?next=")
    return asks_to_sign_in or response.status_code in {401, 403, 404, 405}


def test_the_table_has_every_url():
    assert sorted(door.name for door in DOORS) == sorted(name for name, _ in ALL_ROUTES)


def test_each_url_admits_just_whom_the_table_says_and_a_refusal_changes_nothing(world, subtests):
    offered = (posts(world, world.client(each), each) for each in ("member", "host"))
    forms = {urlsplit(action).path: fields for each in offered for action, fields in each[::-1]}
    forms[f"/leagues/{world.league.slug}/eaters/{world.eater.pk}/rating/"] = {"food": world.food.pk}
    for role in ROLES:
        with subtests.test(role), undone(Client()):
            assert wrong_answers(world, role, forms) == []


def wrong_answers(world, role, forms):
    client, wrong = world.client(role), []
    for door in DOORS:
        path = world.path(door)
        form = forms.get(urlsplit(path).path, {})
        tries = [("get", None, door.read), ("post", form, door.write)]
        for method, data, level in tries:
            # Every refusal is tried both ways. Pages are slow, so each is asked for by htmx once.
            first_admitted = next((each for each in ROLES if each in ADMITS[level]), None)
            is_repeat = role in ADMITS[level] and role != first_admitted
            for headers in [None] if is_repeat else [None, cast.HTMX]:
                response, wrote = attempt(client, method, path, data, headers)
                refused = is_refusal(response)
                hidden = door.in_a_league and role not in WATCHERS and level != "-"
                if (
                    refused == (role in ADMITS[level])
                    or (hidden and response.status_code != 404)
                    or (wrote and door.in_a_league and refused)
                ):
                    wrong.append((door.name, method, headers, response.status_code, wrote))
        for method in ("put", "delete"):
            if role in {"host", "stranger"} and door.in_a_league:
                response, wrote = attempt(client, method, path)
                # An import's preview is the import itself, rolled back.
                wrote &= door.name != "import-preview"
                if wrote or (role == "stranger" and not is_refusal(response)):
                    wrong.append((door.name, method, response.status_code))
    return wrong


@pytest.mark.parametrize("role", ["host", "admin", "member"])
def test_an_archived_league_refuses_every_form_that_it_offered(world, role):
    client = world.client(role)
    inside = (world.league.get_absolute_url(), "/contests/")
    forms = [form for form in posts(world, client, role) if form[0].startswith(inside)]
    archiving.archive(world.league, world.hana)
    answers = {action: attempt(client, "post", action, fields) for action, fields in forms}
    let_in = {
        resolve(a).url_name for a, (r, wrote) in answers.items() if wrote or not is_refusal(r)
    }
    assert len(forms) > 3
    assert let_in <= {"archive-league"}


def test_a_superuser_has_no_more_power_than_their_role(world):
    User.objects.update(is_superuser=True)
    path = f"{world.league.get_absolute_url()}charts/foods/new/"
    assert [world.client(role).get(path).status_code for role in ("admin", "member")] == [200, 403]


def test_the_stream_admits_those_who_can_watch(site, world):
    admitted = set()
    for role in ROLES:
        cookies = {name: morsel.value for name, morsel in world.client(role).cookies.items()}
        with httpx.Client(cookies=cookies, base_url=site.url, trust_env=False) as browser:
            for method in ("GET", "POST"):
                with browser.stream(method, f"/contests/{world.running.pk}/stream") as response:
                    admitted |= {(role, method)} if response.status_code == 200 else set()
    assert admitted == {(role, "GET") for role in WATCHERS}


def test_no_write_goes_through_without_its_csrf_token(world):
    client = Client(enforce_csrf_checks=True)
    client.cookies = world.client("host").cookies
    answers = {door.name: attempt(client, "post", world.path(door), {}) for door in DOORS}
    assert {name: (r.status_code, wrote) for name, (r, wrote) in answers.items()} == {
        door.name: (405 if door.route.startswith("api/") else 403, False) for door in DOORS
    }


def test_no_page_has_inline_script_or_style_and_the_policy_forbids_them(world):
    client = world.client("host")
    assert {page.path: page.inline for page in pages(world, client, "host") if page.inline} == {}
    policy = client.get("/").headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_nothing_is_reachable_only_by_typing_its_address(world):
    linked = set()
    owner.set_sign_up(is_open=True)
    found_league("Hostless", None)
    cast.simulate(cast.season(played_out := found_league("Played", world.hana), ["Ribs"], None))
    over = Page("/", world.client("host").get(played_out.get_absolute_url()).text)
    archiving.archive(archived := found_league("Put Away", world.hana), world.hana)
    gathering = cast.season(world.league, name="Next", draft=Draft(eaters_each=2, keeps=1))
    name_stable(gathering, "Newcomers", world.max_)
    keeping = Page("/", world.client("member").get(f"{gathering.get_absolute_url()}draft/").text)
    start_simulating(world.drafting, world.hana)
    room = Page("/", world.client("host").get(f"{gathering.get_absolute_url()}draft/").text)
    simulating = Page("/", world.client("host").get(world.drafting.get_absolute_url()).text)
    home = Page("/", world.client("host").get(archived.get_absolute_url()).text)
    exhibition = cast.scheduled(world.league)
    from_paper = typed(world.client("host"), exhibition, in_order(seated(exhibition)))
    result = Page("/", world.client("host").get(from_paper.get_absolute_url()).text)
    for role in ("host", "member", "owner", "watcher"):
        for page in [
            home,
            result,
            room,
            keeping,
            over,
            simulating,
            *pages(world, world.client(role), role),
        ]:
            for path in page.links:
                try:
                    linked.add(resolve(path).url_name)
                except Resolver404:
                    assert path.startswith("/static/"), f"{page.path} links to {path}"
    handed_out = {"claim", "join", "reset-password", "league-calendar"}
    for_chats = {"site-preview", "league-preview", "contest-preview"}
    for_programs = (
        for_chats | {"healthz", "save-rating"} | {d.name for d in DOORS if d.route[:4] == "api/"}
    )
    after_an_upload = {"import-preview", "import-progress", "rate-preview"}
    unlinked = {door.name for door in DOORS} - linked
    assert unlinked <= handed_out | for_programs | after_an_upload
