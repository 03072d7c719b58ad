from datetime import timedelta
from itertools import dropwhile

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from contests import autoplay
from contests.league import archiving
from contests.models import ChartSet, Contest
from contests.seasons import timetable
from contests.seasons.models import Fixture
from roster.accounts.owner import make_owner
from roster.leagues.invites import make_invite
from roster.models import League, Role, Visibility
from tests import cast
from tests.access.pages import Page
from tests.contests.live.listening import listening
from tests.released.league import exports, lived_in


@pytest.fixture
def owner(db):
    make_owner(olive := cast.account("Olive"))
    return cast.signed_in(olive)


def at(league, rest=""):
    return league.get_absolute_url() + rest


def deletion(league):
    return f"/site/leagues/{league.pk}/delete/"


def is_archived(league):
    return League.objects.get(pk=league.pk).archived


def row_counts():
    models = apps.get_models(include_auto_created=True)
    ours = [model for model in models if model._meta.app_label not in {"sessions", "axes"}]
    return {model._meta.label: model.objects.count() for model in ours}


def test_only_a_host_archives_or_brings_back_and_a_double_click_counts_once(
    league, host, admin, member, watcher
):
    for action, before in [("archive/", False), ("bring-back/", True)]:
        for client in (admin, member, watcher):
            assert client.post(at(league, action)).status_code == 403
        assert is_archived(league) is before
        assert [host.post(at(league, action)).url for _ in range(2)] == [at(league)] * 2
        assert is_archived(league) is not before
    actions = league.box.changes.order_by("pk").values_list("action", flat=True)
    assert list(actions) == ["archived", "brought back"]


def test_its_pages_can_still_be_read_and_say_so(league, hana, host, member, watcher, contest):
    archiving.archive(league, hana)
    for url in (
        at(league),
        at(league, "people/"),
        at(league, "eaters/history/"),
        contest.get_absolute_url(),
    ):
        page = member.get(url)
        assert page.status_code == 200
        assert "This league is archived" in page.text
        assert "Bring it back" not in page.text
    assert "Bring it back" in host.get(at(league)).text
    assert "This league is archived" in watcher.get(at(league)).text
    assert watcher.get(at(league, "people/")).status_code == 403


def test_it_leaves_the_public_list_but_not_its_members(league, hana, host, stranger, contest):
    League.objects.update(visibility=Visibility.PUBLIC)
    assert league.name in stranger.get("/").text
    archiving.archive(league, hana)
    assert league.name not in stranger.get("/").text
    page = host.get("/").text
    assert (league.name in page, contest.name in page) == (True, False)


def test_invites_wait_until_it_is_back(league, hana, otto, outsider):
    link = make_invite(league, Role.MEMBER, timedelta(days=1), hana).get_absolute_url()
    archiving.archive(league, hana)
    refusal = outsider.post(link)
    assert (refusal.status_code, "Its league is archived" in refusal.text) == (404, True)
    assert not league.memberships.filter(user=otto).exists()
    archiving.bring_back(league, hana)
    assert outsider.post(link).url == at(league)


def test_its_only_host_can_hand_over_and_go_without_bringing_it_back(league, hana, host, max_):
    archiving.archive(league, hana)
    assert at(league, "people/") in host.get("/account/delete/").text
    people = Page("/", host.get(at(league, "people/")).text)
    [(action, form)] = [(action, form) for action, form, _ in people.posts() if "role" in form]
    assert host.post(action, {"role": "admin"}).status_code == 403
    host.post(action, form)
    host.post("/account/delete/", {"password": cast.PASSWORD})
    assert list(league.memberships.values_list("user", "role")) == [(max_.pk, "host")]
    assert is_archived(league)


def test_a_host_who_is_alone_can_leave_it_once_it_is_archived(league, hana, host):
    leave = f"/account/leave/{league.pk}/"
    assert "you can also leave once" in host.post(leave, follow=True).text
    archiving.archive(league, hana)
    assert leave in host.get(at(league, "people/")).text
    host.post(leave)
    assert not league.memberships.exists()


def test_its_clock_stops_and_nothing_overdue_plays_itself_on_return(
    league, hana, contest, other_league
):
    late = timezone.now() - timedelta(hours=1)
    missed, *ahead = cast.contests_of(cast.season(league, first=late, starts_itself=True))
    elsewhere = cast.locked(other_league)
    for playing in (contest, elsewhere):
        autoplay.set_pace(playing.pk, "quick")
    archiving.archive(league, hana)
    assert timetable.tick() is None
    archiving.bring_back(league, hana)
    timetable.tick()
    assert Contest.objects.get(due_at__isnull=False) == elsewhere
    assert {f.contest for f in Fixture.objects.exclude(due_at=None)} == set(ahead)
    assert Fixture.objects.missed().get(contest__seal="").contest == missed


def test_only_the_owner_deletes_and_only_by_its_name(league, owner, host, stranger):
    before = row_counts()
    assert host.post(deletion(league), {"name": league.name}).status_code == 404
    assert "/sign-in/" in stranger.post(deletion(league), {"name": league.name}).url
    page = owner.post(deletion(league), {"name": "Thursday"}).text
    assert "That is not its name" in page
    assert 'value="Thursday"' in page
    assert row_counts() == before


def test_deleting_leaves_no_rows_and_spares_other_leagues(owner, hana, other_league):
    cast.step(cast.locked(other_league), "end")
    before, others = row_counts(), exports()
    league = lived_in(hana)
    cast.locked(league, "Ribs")
    assert ChartSet.objects.count() == 2
    for _ in range(2):
        assert owner.post(deletion(league), {"name": league.name}).url == "/site/"
    assert row_counts() == before | {"roster.User": before["roster.User"] + 2}
    assert exports() == others


@pytest.mark.parametrize(("food", "holds_them"), [("Hot Dogs", False), ("Ribs", True)])
def test_deleting_holds_the_shared_charts_only_to_drop_its_own_at_the_very_end(
    league, other_league, food, holds_them
):
    cast.locked(other_league, "Hot Dogs")
    cast.step(cast.locked(league, food), "end")
    with CaptureQueriesContext(connection) as queries:
        archiving.delete_for_good(league)
    statements = [query["sql"] for query in queries]
    while_held = list(dropwhile(lambda sql: not sql.startswith("LOCK TABLE"), statements))
    deleted = [sql.split()[2] for sql in while_held if sql.startswith("DELETE")]
    assert (bool(while_held), deleted) == (holds_them, ['"contests_chartset"'] * holds_them)
    assert ChartSet.objects.count() == 1


def test_deleting_ends_open_streams(site, league, contest):
    with listening(site, contest, f"?watch={league.watch_token}") as events:
        next(each for each in events if "id" in each)
        archiving.delete_for_good(league)
        assert [each["event"] for each in events] == ["gone"]


def test_no_command_changes_an_archived_league(league, hana, tmp_path):
    archiving.archive(league, hana)
    before = row_counts()
    (file := tmp_path / "results.csv").write_text("name,eaten\nNewcomer,30")
    rate = ["rate", file, "--food", "Hot Dogs", "--league", league.slug, "--apply"]
    for command in (["import", league.slug, file], rate):
        with pytest.raises(CommandError, match="is archived"):
            call_command(*command)
    assert row_counts() == before
