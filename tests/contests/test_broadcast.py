import re
from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone

from contests import autoplay
from contests.engine.game import Game
from contests.engine.odds import chances
from contests.league.big_screen import now_showing
from contests.live.packets import frame_packet
from contests.models import Contest
from contests.revisions import publish
from contests.seasons.actions import void_contest
from contests.table.chances import percent
from contests.table.frames import frame
from tests import cast


def replay(client, contest, **query):
    return client.get(f"/contests/{contest.pk}/replay/", query).text


def panel(html, name):
    return re.search(f'<section class="panel {name}".*?</section>', html)[0]


def long_table(html):
    return re.search('<div id="long-table".*?<section id="felt"', html)[0]


def test_an_open_chance_is_never_shown_as_certain():
    assert [percent(p) for p in (0, 0.004, 0.5, 0.996, 1)] == ["<1%", "<1%", "50%", ">99%", ">99%"]


def test_odds_are_stored_from_the_lock_and_come_from_the_draws_alone(contest):
    contest = cast.step(contest, "minute")
    stored = dict(contest.odds.values_list("drawn", "chances"))
    assert stored == {
        0: chances(Game(contest.setup())),
        contest.draw_count: chances(Game(contest.setup(), contest.cards())),
    }


def test_a_replay_shows_each_moment_as_it_was_seen_live(watcher, contest):
    seen = {}
    for step in ("card", "turn", "minute", "minute", "turn", "card"):
        contest = cast.step(contest, step)
        seen[contest.draw_count] = frame(contest).html
    cast.step(contest, "end")
    for at, live in seen.items():
        again = replay(watcher, contest, at=at)
        assert all(panel(again, p) == panel(live, p) for p in ("chances", "commentary", "race"))
        assert long_table(again) == long_table(live)


def test_a_replay_gives_nothing_away_until_its_end(watcher, finished):
    winner = next(entry for entry in finished.field if entry.place == 1)
    spoilers = ["mood-won", "Result · ", 'class="podium"', f">{winner.total_text}"]
    opening, ending = (replay(watcher, finished, at=at) for at in (0, 9999))
    assert not any(spoiler in opening for spoiler in spoilers)
    assert all(spoiler in ending for spoiler in spoilers)
    assert 'og:title" content="Replay: Boardwalk Classic"' in ending


def test_a_contest_under_way_has_no_replay_and_no_later_turn(watcher, contest):
    cast.step(contest, "turn")
    assert watcher.get(f"/contests/{contest.pk}/replay/", {"at": 50}).status_code == 302
    codes = [watcher.get(f"/contests/{contest.pk}/turns/1/{n}/").status_code for n in (1, 2)]
    assert codes == [200, 404]


def test_the_fair_deck_page_checks_for_real(watcher, contest):
    def page():
        return watcher.get(f"/contests/{contest.pk}/fair/").text

    assert contest.seal in page()
    assert contest.secret_seed.hex() not in page()
    cast.step(contest, "end")
    assert "It holds." in page()
    contest.entries.filter(seat=0).update(name="A Ringer")
    assert "It does not hold. The seal does not follow" in page()


@pytest.mark.parametrize("food", ["Gyoza", "Tamales"])
def test_a_full_fields_frame_is_at_most_6_kb_alone_and_fits_the_window_of_deflate(league, food):
    contest = cast.locked(league, food, size=12)
    contest.entries.update(stable="Second Sitting", colour=1)
    while contest.stage != "finished":
        contest = cast.step(contest, "minute")
        packet = frame_packet(1, frame(contest).html, b"")
        assert len(packet.alone) <= 6000
        assert len(packet.data) < 31_000


def test_the_big_screen_goes_from_countdown_to_contest_to_standings_to_the_next(league):
    first, second, *_ = cast.contests_of(cast.season(league))

    def showing():
        now = now_showing(league, "")
        return now.scene, now.contest

    def wait(seconds):
        Contest.objects.finished().update(ended_at=timezone.now() - timedelta(seconds=seconds))

    assert showing() == ("next", first)
    cast.lock(first)
    assert showing() == ("contest", first)
    cast.step(first, "end")
    assert showing() == ("contest", first)
    wait(40)
    assert showing() == ("standings", None)
    wait(70)
    assert showing() == ("next", second)


def test_the_big_screen_stays_with_its_contest_when_another_starts(league, contest):
    cast.step(contest)
    key = now_showing(league, "").key
    cast.step(cast.locked(league))
    assert now_showing(league, key).contest == contest


def draw_a_while_ago(contest, seconds=25):
    then = timezone.now() - timedelta(seconds=seconds)
    with mock.patch("django.utils.timezone.now", return_value=then):
        return cast.step(contest)


def test_the_big_screen_passes_over_a_contest_with_no_card_for_half_an_hour(league, contest):
    publish(draw_a_while_ago(contest, 31 * 60))
    assert now_showing(league, "").scene == "next"


@pytest.mark.parametrize("step", ["card", "end"])
def test_the_big_screen_leaves_a_paused_contest_for_one_that_is_played(league, contest, step):
    draw_a_while_ago(contest)
    key = now_showing(league, "").key
    assert now_showing(league, key).contest == contest
    other = cast.step(cast.locked(league), step)
    assert now_showing(league, key).contest == other


def test_the_big_screen_never_takes_autoplay_for_a_pause(league, contest):
    autoplay.set_pace(draw_a_while_ago(contest).pk, "leisurely")
    key = now_showing(league, "").key
    cast.step(cast.locked(league))
    assert now_showing(league, key).contest == contest


def test_the_big_screen_shows_a_void_briefly_while_another_contest_plays(league, hana, contest):
    cast.step(contest)
    key = now_showing(league, "").key
    other = cast.step(cast.locked(league))
    void_contest(contest.pk, reason="Wrong mustard", by=hana)
    assert (key := now_showing(league, key).key) == f"void-{contest.pk}"
    later = timezone.now() + timedelta(seconds=10)
    with mock.patch("django.utils.timezone.now", return_value=later):
        assert now_showing(league, key).contest == other


def test_the_big_screen_cuts_a_podium_short_only_for_a_contest_that_is_playing(league, finished):
    key, later = now_showing(league, "").key, timezone.now() + timedelta(seconds=10)
    other = cast.locked(league)
    with mock.patch("django.utils.timezone.now", return_value=later):
        assert now_showing(league, key).contest == finished
    cast.step(other)
    with mock.patch("django.utils.timezone.now", return_value=finished.ended_at):
        assert now_showing(league, key).contest == finished
    with mock.patch("django.utils.timezone.now", return_value=later):
        assert now_showing(league, key).contest == other


@pytest.mark.parametrize("has_season", [False, True])
def test_the_big_screen_keeps_the_last_result_until_it_is_void(
    watcher, league, hana, finished, has_season
):
    def screen():
        return watcher.get(f"{league.get_absolute_url()}screen/").text

    if has_season:
        cast.season(league)
    Contest.objects.finished().update(ended_at=timezone.now() - timedelta(hours=1))
    key = now_showing(league, "").key
    rows = [f">{entry.total_text}</td>" for entry in finished.field]
    assert [row for row in rows if row not in screen()] == []
    void_contest(finished.pk, reason="Wrong mustard", by=hana)
    assert now_showing(league, key).key != key
    assert finished.name not in screen()


def test_a_frame_gives_the_time_in_its_leagues_zone_with_no_request_to_say_so(league, contest):
    Contest.objects.update(starts_at="2030-01-01T12:00Z")
    for zone, time in (("Asia/Tokyo", "9:00 p.m. JST"), ("UTC", "12:00 p.m. UTC")):
        type(league).objects.update(time_zone=zone)
        assert f"&gt;Tue 1 Jan 2030, {time}&lt;" in frame(Contest.objects.get()).html


def test_a_replay_that_was_voided_leads_to_its_contest_and_is_not_swapped(watcher, hana, finished):
    void_contest(finished.pk, reason="Wrong mustard", by=hana)
    answer = watcher.get(f"/contests/{finished.pk}/replay/", headers=cast.HTMX)
    assert (answer["HX-Redirect"], answer.text) == (finished.get_absolute_url(), "")
