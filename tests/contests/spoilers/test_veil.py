from datetime import timedelta
from html import escape

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import F
from django.test import Client, RequestFactory
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from contests import play
from contests.engine.steps import Step
from contests.models import Contest
from contests.seasons.actions import void_contest
from contests.spoilers.live_results import FRESH_FOR
from contests.spoilers.memory import seen_cookie
from contests.spoilers.missed import leagues_with_missed
from roster.accounts.lifecycle import delete_account
from roster.models import League, User
from tests import cast
from tests.access.pages import Page
from tests.contests.spoilers.watching import (
    is_veil,
    is_veiled,
    played_live,
    press,
    records,
    replay,
)


def another(league, name):
    return played_live(cast.locked(league, size=3, name=name))


@pytest.fixture
def missed(league):
    return another(league, "Pier Open")


@pytest.fixture(params=["member", "watcher"])
def visitor(request):
    return request.getfixturevalue(request.param)


def test_a_watch_link_offers_the_replay_and_previews_the_contest(league, missed, stranger):
    response = stranger.get(missed.get_absolute_url(), {"watch": league.watch_token})
    assert is_veil(response)
    assert f'href="{replay(missed)}?next=' in response.text
    assert '<meta property="og:title" content="Pier Open">' in response.text
    assert not any(escape(entry.name) in response.text for entry in missed.field)
    assert "no-store" in response["Cache-Control"]


def test_one_tap_shows_every_result_and_goes_on_to_the_same_address(league, missed, visitor):
    later, address = another(league, "Dock Derby"), f"{records(league)}?page=2"
    sessions = Session.objects.count()
    veil = visitor.get(address)
    assert veil.text.index("Pier Open") < veil.text.index("Dock Derby")
    assert press(visitor, veil, "show").url == address
    assert not is_veiled(visitor, address)
    assert not is_veiled(visitor, later.get_absolute_url())
    assert Session.objects.count() == sessions


def test_an_old_veil_does_not_show_a_contest_that_ended_after_it(league, missed, visitor):
    veil = visitor.get(records(league))
    later = another(league, "Dock Derby")
    press(visitor, veil, "show")
    assert not is_veiled(visitor, missed.get_absolute_url())
    assert is_veiled(visitor, later.get_absolute_url())


def test_replays_are_offered_in_order_and_each_counts_at_its_end(league, missed, visitor):
    later, onward = another(league, "Dock Derby"), {"next": records(league)}
    page = visitor.get(replay(missed), {"at": 5, "step": "turn"} | onward)
    assert f'href="{replay(later)}?next={records(league)}"' in page.text
    assert is_veiled(visitor, missed.get_absolute_url())
    visitor.get(replay(missed), {"at": missed.draw_count}, headers=cast.HTMX)
    assert not is_veiled(visitor, missed.get_absolute_url())
    assert "You missed Dock Derby" in visitor.get(records(league)).text
    page = visitor.get(replay(later), {"at": later.draw_count - 1, "step": "turn"} | onward)
    assert f'href="{records(league)}">Carry on' in page.text
    assert not is_veiled(visitor, records(league))


def test_a_link_to_the_end_of_a_replay_is_veiled(missed, visitor):
    assert is_veiled(visitor, f"{replay(missed)}?at={missed.draw_count}")
    assert is_veiled(visitor, missed.get_absolute_url())


def test_skipping_to_the_result_shows_that_one_alone(league, missed, visitor):
    later = another(league, "Dock Derby")
    landed = press(visitor, visitor.get(replay(later)), "show", follow=True)
    assert 'class="podium"' in landed.text
    assert is_veiled(visitor, missed.get_absolute_url())


def test_whoever_drew_the_last_card_has_not_missed_it(league, hana, host, member):
    contest = cast.step(cast.locked(league, size=3))
    play.advance(contest.pk, step=Step.END, seen=1, by=hana)
    assert (is_veiled(host, records(league)), is_veiled(member, records(league))) == (False, True)


def test_what_a_browser_has_seen_reaches_the_accounts_other_devices(league, missed, max_, member):
    phone = cast.signed_in(max_)
    assert is_veiled(phone, records(league))
    member.cookies[seen_cookie(league)] = f".{missed.pk}"
    member.head(reverse("spoilers"), query_params={"league": league.slug})
    assert not is_veiled(phone, records(league))
    delete_account(max_)
    assert User.objects.get(pk=max_.pk).results_seen == {}


def test_only_a_contest_played_live_and_lately_is_veiled(league, finished, member, monkeypatch):
    cast.simulate(cast.season(league, ["Ribs"], None, field_size=3))
    assert not is_veiled(member, records(league))
    # As the demo does to make its history.
    Contest.objects.update(started_at=F("started_at") - timedelta(weeks=1))
    void_contest(another(league, "Washout").pk, reason="Rain", by=None)
    assert not is_veiled(member, records(league))
    stale = another(league, "Pier Open").ended_at + FRESH_FOR
    monkeypatch.setattr(timezone, "now", lambda: stale - timedelta(minutes=1))
    assert is_veiled(member, records(league))
    monkeypatch.setattr(timezone, "now", lambda: stale)
    assert not is_veiled(member, records(league))


def test_the_switch_turns_it_off_in_every_league_and_on_again(league, missed, visitor):
    press(visitor, visitor.get(records(league)), "switch")
    another(league, "Dock Derby")
    assert not is_veiled(visitor, records(league))
    switch = visitor.get(reverse("spoilers"))
    assert "Results are always shown" in switch.text
    press(visitor, switch, "switch")
    assert is_veiled(visitor, records(league))


def test_the_switch_follows_someone_who_signs_in(league, missed, max_, watcher):
    press(watcher, watcher.get(records(league)), "switch")
    watcher.force_login(max_, backend="roster.access.LeagueBackend")
    watcher.get(league.get_absolute_url())
    assert not is_veiled(cast.signed_in(max_), records(league))


def test_a_browser_without_cookies_still_gets_past_the_veil(league, missed):
    browser = Client(enforce_csrf_checks=True)
    veil = browser.get(missed.get_absolute_url(), {"watch": league.watch_token})
    browser.cookies.clear()
    assert 'class="podium"' in press(browser, veil, "show", follow=True).text


@pytest.mark.parametrize("address", ["https://example.com/", "//example.com/", "home", "/\n"])
def test_it_goes_on_only_to_a_page_of_this_site(league, missed, member, address):
    here = f"{reverse('spoilers')}?league={league.slug}"
    assert member.post(here, {"show": "", "next": address}).url == here


def test_nonsense_in_a_cookie_or_a_form_hides_no_later_contest(league, missed, visitor, outsider):
    here = f"{reverse('spoilers')}?league={league.slug}"
    visitor.cookies[seen_cookie(league)] = f"t.x.-1.t{'9' * 40}"
    assert is_veiled(visitor, records(league))
    visitor.post(here, {"show": f"t{'9' * 17}"})
    another(league, "Dock Derby")
    assert is_veiled(visitor, records(league))
    assert visitor.post(here).status_code == 400
    assert outsider.post(here, {"show": missed.pk}).status_code == 404


def test_a_form_is_saved_and_its_message_is_shown_on_the_veil(league, missed, host):
    eater = missed.field[0].eater
    edit = host.get(reverse("edit-eater", args=[league.slug, eater.pk]))
    fields = next(each for _, each, _ in Page("", edit.text).posts() if "name" in each)
    landed = host.post(edit.wsgi_request.path, fields | {"name": "Thaw"}, follow=True)
    assert league.eaters.get(pk=eater.pk).name == "Thaw"
    assert is_veil(landed)
    assert 'role="status"' in landed.text


def test_a_page_that_was_open_is_not_sent_the_result(league, missed, member):
    response = member.get(records(league), headers=cast.HTMX)
    assert response.status_code == 204
    assert "has just finished" in response["HX-Trigger"]


def test_the_big_screen_goes_on_by_itself_and_never_holds_up_live_play(league, missed, watcher):
    screen = reverse("screen", args=[league.slug])
    veil = watcher.get(screen)
    assert is_veil(veil)
    assert not is_veiled(watcher, veil["Refresh"].partition("url=")[2])
    assert watcher.get(screen, headers=cast.HTMX).status_code == 200
    live = cast.step(cast.locked(league, size=3))
    assert not is_veiled(watcher, screen)
    assert not is_veiled(watcher, live.get_absolute_url())
    assert is_veiled(watcher, missed.get_absolute_url())


def test_it_costs_one_query_while_something_is_missed_and_otherwise_none(league, visitor):
    def asked():
        with CaptureQueriesContext(connection) as queries:
            visitor.get(league.get_absolute_url())
        return sum("finished_by" in q["sql"] or "UPDATE" in q["sql"] for q in queries)

    assert asked() == 0
    another(league, "Pier Open")
    assert asked() == 1
    press(visitor, visitor.get(league.get_absolute_url()), "show")
    assert asked() == 0


def test_one_query_says_which_leagues_have_a_missed_result(
    league, missed, other_league, max_, django_assert_num_queries
):
    seen = another(other_league, "Otto’s Cup")
    request, leagues = RequestFactory().get("/"), list(League.objects.all())
    request.user, request.COOKIES = max_, {seen_cookie(other_league): str(seen.pk)}
    with django_assert_num_queries(1):
        assert leagues_with_missed(request, leagues) == {league.pk}
