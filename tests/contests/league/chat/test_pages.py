"""The host's page, and the member's."""

from django.db import connection
from django.urls import reverse

from charts.models import Change
from charts.writes import BusyError
from contests.league.chat import actions
from contests.league.chat.actions import send_test
from contests.league.chat.models import Chat, ChatId, Message, State
from tests import cast
from tests.access.pages import Page
from tests.contests.league.chat.chatting import MAX_ID, SITE, connect, stabled_season, told
from tests.contests.league.chat.stand_in import SECRET, forbidden_address


def url(league, name="chat"):
    return reverse(name, args=[league.slug])


def test_connecting_twice_makes_one_chat_one_test_and_one_line_of_history(league, host):
    for _ in range(2):
        page = host.post(url(league), {"address": f" {forbidden_address()}\n"}, follow=True)
    chat = Chat.objects.get()
    assert (chat.service, chat.address) == ("discord", forbidden_address())
    assert (len(chat.kinds), chat.site_url) == (7, "http://testserver")
    assert Message.objects.get().kind == "test"
    assert Change.objects.filter(action="connected").count() == 1
    assert "Sending a test" in page.text
    assert SECRET not in page.text


def test_a_refused_address_is_not_sent_back(league, host, monkeypatch):
    def busy(*_):
        raise BusyError("The league is busy.")

    bad = host.post(url(league), {"address": forbidden_address().replace("https", "http")}).text
    monkeypatch.setattr(actions, "league_write", busy)
    delayed = host.post(url(league), {"address": forbidden_address()}).text
    assert "must begin with https" in bad
    assert "The league is busy." in delayed
    assert SECRET not in bad + delayed
    assert not Chat.objects.exists()


def test_an_old_page_saves_only_its_own_changes_of_what_is_sent(league, host):
    connect(league, service="slack")
    action = url(league, "choose-chat-messages")
    [shown] = [f for a, f, _ in Page("/", host.get(url(league)).text).posts() if a == action]
    cast.step(cast.locked(league, size=2))
    host.post(action, shown | {"ticks": [*{*shown["ticks"], "open_results"} - {"starting"}]})
    host.post(action, shown | {"ticks": [*{*shown["ticks"]} - {"trade"}]})
    chat = Chat.objects.get()
    assert set(shown["ticks"]) - set(chat.kinds) == {"starting", "trade"}
    assert chat.open_results
    assert Message.objects.get().state == "dropped"


def test_disconnecting_forgets_the_address_and_an_old_page_is_told_so(league, host):
    connect(league)
    host.post(url(league, "disconnect-chat"))
    assert not Chat.objects.exists()
    assert "has disconnected" in host.post(url(league, "test-chat"), follow=True).text


def test_a_chat_id_is_out_of_sight_with_no_chat_and_counts_only_on_its_service(league, member):
    page = url(league, "chat-id")
    assert page not in member.get(url(league, "people")).text
    assert member.get(page).status_code == 404
    connect(league)
    assert page in member.get(url(league, "people")).text
    for wrong in ("max#1234", "9" * 19, f"{MAX_ID}> @everyone"):
        assert "not a Discord id" in member.post(page, {"chat_id": wrong}).text
    member.post(page, {"chat_id": f" {MAX_ID} "})
    assert f'value="{MAX_ID}"' in member.get(page).text

    season = stabled_season(league, league.memberships.last().user)
    connect(league, service="slack")
    cast.lock(cast.contests_of(season)[0])
    assert [post.mentions for _, post in told()] == [[]]
    member.post(page, {"chat_id": ""})
    assert not ChatId.objects.exists()


def test_a_host_who_removes_someone_is_told_that_the_chat_gets_the_new_link(league, host, max_):
    removal = f"{league.get_absolute_url()}people/{max_.memberships.get().pk}/remove/"
    assert "will carry the new link" not in host.get(removal).text
    connect(league)
    assert "will carry the new link" in host.get(removal).text


def test_a_page_made_just_as_a_test_is_sent_does_not_wait_for_ever(league, host):
    def send_after_reading(execute, sql, *rest):
        result = execute(sql, *rest)
        if sql.startswith(f'SELECT "{Message._meta.db_table}"'):
            Message.objects.update(state=State.SENT)
        return result

    send_test(connect(league).league, SITE)
    with connection.execute_wrapper(send_after_reading):
        page = host.get(reverse("chat", args=[league.slug])).text
    assert "took the test message" in page
