from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone
from django.utils.html import escape
from icalendar import Calendar

from charts.editor import editing
from contests.models import Contest, Draw, Entry
from contests.seasons.actions import void_contest
from contests.seasons.finals import finalists
from contests.seasons.models import Season
from contests.seasons.stables.models import Draft
from contests.seasons.standings import standings
from roster.eaters.editing import save_eater
from roster.models import Eater
from tests import cast


@pytest.fixture
def season(league):
    return cast.season(league)


@pytest.fixture
def form(league):
    return {
        "name": "Autumn",
        "foods": [cast.food(league, name).key for name in ("Hot Dogs", "Ribs")],
        "date": "2097-10-31",
        "time": "20:00",
        "every": "week",
        "field_size": 8,
        "final_size": 4,
        "eater_count": 12,
        "points": "5-3-1",
    }


def url(season, rest=""):
    return season.get_absolute_url() + rest


def played(season, count=1):
    for fixture in season.fixtures.unplayed().in_order()[:count]:
        contest = cast.step(cast.lock(fixture.contest), "end")
    return contest


def champion_ids(season):
    return [each.eater_id for each in season.champions.all()]


def test_one_form_sent_twice_makes_one_season_with_its_fields(host, league, form):
    for _ in range(2):
        host.post(f"/leagues/{league.slug}/seasons/new/", form)
    season = Season.objects.get()
    assert [(c.food_name, len(c.field)) for c in cast.contests_of(season)] == [
        ("Hot Dogs", 8),
        ("Ribs", 8),
    ]


def test_a_form_edited_after_going_back_is_not_taken_for_a_double_click(host, league, form):
    for name in ("Autumn", "Winter"):
        host.post(f"/leagues/{league.slug}/seasons/new/", form | {"name": name})
    assert Season.objects.count() == 2


def test_eight_pm_stays_eight_pm_across_a_clock_change(host, stranger, league, form):
    league.time_zone = "America/New_York"
    league.save()
    page = host.post(f"/leagues/{league.slug}/seasons/new/", form, follow=True).text
    assert "Thu 31 Oct 2097, 8:00 p.m. EDT" in page
    assert "Thu 7 Nov 2097, 8:00 p.m. EST" in page
    feed = stranger.get(f"/leagues/{league.slug}/calendar.ics", {"watch": league.watch_token})
    assert sorted(event.start for event in Calendar.from_ical(feed.content).events) == [
        datetime(2097, 11, 1, 0, tzinfo=UTC),
        datetime(2097, 11, 8, 1, tzinfo=UTC),
    ]


def test_a_season_that_starts_itself_cannot_start_in_the_past(host, league, form):
    form |= {"date": "2001-01-01", "starts_itself": "on"}
    assert "has passed" in host.post(f"/leagues/{league.slug}/seasons/new/", form).text
    assert not Season.objects.exists()


def test_a_season_with_stables_that_starts_itself_must_leave_time_to_draft(host, league, form):
    soon = timezone.now() + timedelta(minutes=12)
    form |= {"date": soon.date(), "time": f"{soon:%H:%M}", "starts_itself": "on", "stables": "on"}
    assert "The draft ends" in host.post(f"/leagues/{league.slug}/seasons/new/", form).text
    assert not Season.objects.exists()


def test_a_new_contest_is_offered_the_next_slot(host, league):
    season = cast.season(league, final=None)
    offered = host.get(url(season, "add/")).context["form"].initial["date"]
    assert offered == cast.contests_of(season)[2].date + timedelta(weeks=1)


def test_fields_left_alone_give_equal_starts(league):
    season = cast.season(league, ["Hot Dogs"] * 5, final=None)
    starts_each = Counter(Entry.objects.values_list("eater", flat=True))
    assert set(starts_each) == set(season.eaters.values_list("pk", flat=True))
    assert set(starts_each.values()) == {3, 4}


def test_a_hand_picked_field_is_kept_and_shown_to_all(host, watcher, league):
    season = cast.season(league, final=None)
    contest = cast.contests_of(season)[0]
    seats = [entry.eater_id for entry in contest.field][:3]
    form = {"do": "save", "date": "2099-01-01", "time": "09:30"}
    form |= {"food": contest.food_id, "seat": seats, "hand_picked": "on", "name": "Mine"}
    host.post(f"/contests/{contest.pk}/edit/", form)
    locked = cast.lock(contest)
    assert [entry.eater_id for entry in locked.field] == seats
    assert locked.starts_at == datetime(2099, 1, 1, 9, 30, tzinfo=UTC)
    assert "<del>left to the season</del>" in watcher.get(url(season)).text


def test_a_contest_can_be_added_and_cancelled(host, league, season):
    form = {
        "do": "save",
        "date": league.today() + timedelta(days=3),
        "time": "09:30",
    }
    for _ in range(2):
        host.post(url(season, "add/"), form | {"food": cast.food(league).key})
    added = Contest.objects.latest("pk")
    assert (season.fixtures.count(), len(added.field)) == (5, 10)
    host.post(f"/contests/{added.pk}/cancel/")
    assert season.fixtures.count() == 4


def test_a_season_without_a_final_can_add_one_and_only_one(host, league):
    season = cast.season(league, final=None)
    assert "Make it the final" in host.get(url(season, "add/")).text
    form = {"do": "save", "date": "2099-01-01", "time": "09:30", "is_final": "on"}
    form["food"] = cast.food(league).key
    early = {"date": league.today()}
    assert "The final comes last" in host.post(url(season, "add/"), form | early).text
    host.post(url(season, "add/"), form)
    again = host.post(url(season, "add/"), form | {"name": "Another"})
    assert "already has a final" in again.text
    final = season.fixtures.get(is_final=True).contest
    assert (final.name, final.eat_off) == ("Spring Final", True)
    assert Contest.objects.count() == 4


def test_a_void_is_made_up_to_the_eaters_who_lost_a_start(host, league):
    season = cast.season(league, ["Hot Dogs"] * 9, final=None)
    host.post(f"/contests/{played(season).pk}/void/", {"reason": "Rain"})
    counted = Entry.objects.exclude(contest__stage="void").values_list("eater", flat=True)
    assert set(Counter(counted).values()) == {5}


def test_a_contest_follows_its_food_until_the_lock(league, season):
    first, *_, final = cast.contests_of(season)
    cast.lock(first)
    with editing(league.box, None) as editor:
        editor.put_food(first.food, {"name": "Franks", "minutes": "12"}, None)
    shown = Contest.objects.filter(pk__in=[first.pk, final.pk]).order_by("pk")
    assert list(shown.values_list("food_name", "minutes")) == [("Hot Dogs", 10), ("Franks", 12)]


def test_an_eater_who_retires_is_replaced_at_the_lock(league, season):
    contest = cast.contests_of(season)[0]
    league.eaters.filter(pk=(gone := contest.field[0].eater_id)).update(retired=True)
    assert gone not in [entry.eater_id for entry in cast.lock(contest).field]


def test_the_final_waits_then_takes_the_top_eligible_eaters_and_names_the_champion(
    host, league, season
):
    final = cast.contests_of(season)[-1]
    assert "final waits" in host.post(f"/contests/{final.pk}/lock/", follow=True).text
    played(season, 3)
    before = [(row.key, row.points) for row in standings(season).rows]
    assert champion_ids(season) == []
    final = played(season)
    rated = set(league.eaters.rated_for(cast.food(league)).values_list("pk", flat=True))
    places = {row.key: row.place for row in standings(season).rows if row.key in rated}
    assert [places[e.eater_id] for e in final.field][::-1] == list(places.values())[:6]
    assert final.eat_off
    assert [(row.key, row.points) for row in standings(season).rows] == before
    winners = [entry for entry in final.field if entry.place == 1]
    assert champion_ids(season) == [entry.eater_id for entry in winners]
    assert winners[0].eater.titles.get().season == season
    assert (
        f"Champion of Spring: {escape(winners[0].name)}." in host.get(final.get_absolute_url()).text
    )


def test_without_a_final_the_leader_is_champion(league):
    season = cast.season(league, final=None)
    played(season, 3)
    assert champion_ids(season) == [row.key for row in standings(season).rows if row.place == 1]
    Eater.objects.update(name="Renamed")
    assert {str(each) for each in season.champions.all()} == {"Renamed"}


def test_lots_and_not_the_alphabet_part_level_eaters_for_the_final(season):
    final = season.fixtures.get(is_final=True)
    assert len({frozenset(finalists(final)) for _ in range(10)}) > 1


def test_a_void_corrects_the_standings_and_is_listed_beside_them(watcher, hana, season):
    contest = played(season)
    assert sum(row.points for row in standings(season).rows) == 39
    void_contest(contest.pk, reason="Wrong mustard", by=hana)
    assert sum(row.points for row in standings(season).rows) == 0
    assert "Wrong mustard" in watcher.get(url(season)).text


def test_a_rating_changed_in_mid_season_is_listed_beside_the_standings(
    watcher, league, ada, season
):
    eater = season.eaters.first()
    save_eater(league, eater.pk, eater.values(), {cast.food(league).key: "A-X"}, ada)
    assert "<ins>A-X</ins>" in watcher.get(url(season)).text


def test_the_downloads_agree_and_only_regular_contests_have_points(
    watcher, league, finished, season
):
    played(season, 4)
    results = cast.csv_rows(watcher.get(f"/leagues/{league.slug}/results.csv"))
    assert {(row["season"], row["contest"]) for row in results if not row["points"]} == {
        ("", finished.name),
        ("Spring", "Spring Final"),
    }
    for row in cast.csv_rows(watcher.get(f"/leagues/{league.slug}/standings.csv")):
        mine = [r for r in results if r["eater"] == row["eater"] and r["points"]]
        assert float(row["points"]) == pytest.approx(
            sum(float(r["points"]) for r in mine), abs=0.02
        )
        assert (int(row["contests"]), int(row["wins"])) == (
            len(mine),
            sum(r["place"] == "1" for r in mine),
        )


def test_a_season_can_be_deleted_only_before_anything_is_locked(host, league, season):
    cast.lock(cast.contests_of(season)[0])
    for each in (season, cast.season(league, name="Other")):
        host.post(url(each, "delete/"))
    assert list(Season.objects.all()) == [season]
    assert Contest.objects.count() == 4


def test_a_contest_played_early_is_dated_on_the_day_of_play(watcher, league, season):
    contest = played(season)
    (date,) = {
        row["date"] for row in cast.csv_rows(watcher.get(f"/contests/{contest.pk}/results.csv"))
    }
    assert date == str(league.today())
    assert contest.start == Draw.objects.earliest("number").at < contest.starts_at


def test_a_season_made_ahead_of_time_hides_neither_the_running_one_nor_its_reminders(league):
    running = cast.season(league, draft=Draft(eaters_each=2, starts_each=2))
    first = timezone.now() + timedelta(weeks=9)
    cast.season(league, name="Summer", first=first, draft=Draft(eaters_each=2, starts_each=2))
    assert league.seasons.current() == running
    newcomer = cast.signed_in(cast.member(league, "Robin", "member"))
    home = newcomer.get(league.get_absolute_url()).text
    assert "Spring has a stable waiting" in home
    assert "Summer has a stable waiting" in home


def test_a_season_left_unfinished_gives_way_once_the_next_is_played_in(league, season):
    played(season)
    following = cast.season(league, name="Summer")
    assert league.seasons.current() == season
    played(following)
    assert league.seasons.current() == following


def test_a_new_season_is_offered_a_start_after_the_running_one(host, league, season):
    offered = host.get(f"/leagues/{league.slug}/seasons/new/").context["form"].initial["date"]
    assert offered == cast.contests_of(season)[-1].date + timedelta(weeks=1)


def test_a_hand_picked_eater_who_drops_out_at_the_lock_is_named(watcher, league, season):
    contest = cast.contests_of(season)[0]
    season.fixtures.update(hand_picked=True)
    (gone := contest.field[0].eater).assign({"retired": "yes"}).save()
    cast.lock(contest)
    assert escape(f"{gone.name} has retired.") in watcher.get(contest.get_absolute_url()).text


def test_no_contest_can_be_added_once_the_final_is_locked(host, league, season):
    played(season, 3)
    cast.lock(cast.contests_of(season)[-1])
    form = {"do": "save", "date": league.today() + timedelta(days=3), "time": "09:30"}
    page = host.post(url(season, "add/"), form | {"food": cast.food(league).key}).text
    assert "final is locked, so no contest can be added" in page
    assert Contest.objects.count() == 4


def test_two_seasons_cannot_share_a_name(host, league, season, form):
    page = host.post(f"/leagues/{league.slug}/seasons/new/", form | {"name": "SPRING"}).text
    assert "already has a season with this name" in page
    assert Season.objects.count() == 1


def test_a_field_too_small_to_lock_names_who_dropped_out(host, season):
    contest = cast.contests_of(season)[0]
    contest.entries.filter(seat__gt=1).delete()
    season.fixtures.update(hand_picked=True)
    (gone := contest.field[0].eater).assign({"retired": "yes"}).save()
    page = host.post(f"/contests/{contest.pk}/lock/", follow=True).text
    assert escape(f"fewer than two eaters who can eat Hot Dogs. {gone.name} has retired.") in page


def test_the_last_season_stays_current_when_an_older_one_closes_again(league, season):
    cast.simulate(season)
    last = cast.season(league, name="Summer")
    cast.simulate(last)
    league.seasons.filter(pk=season.pk).update(closed_at=timezone.now())
    assert league.seasons.current() == last
