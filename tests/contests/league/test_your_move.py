from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from contests.seasons.models import Fixture
from contests.seasons.picks.backing import back
from contests.seasons.stables import draft, entries, managers
from contests.seasons.stables.models import Draft
from roster.leagues.founding import DEMO, found_league
from roster.models import Membership, Role
from tests import cast
from tests.contests.seasons.market import dealing
from tests.contests.spoilers.watching import is_veiled, played_live

DAY = timedelta(days=1)


def with_stables(league, people, first_in=3 * DAY, *, drafted=True, **options):
    rules = Draft(eaters_each=2, starts_each=2, trade_deadline=2)
    first = timezone.now() + first_in
    season = cast.season(
        league, ["Hot Dogs"] * 3, first=first, draft=rules, starts_itself=True, **options
    )
    for each in people:
        managers.name_stable(season, f"{each.username}’s", each)
    if drafted:
        draft.finish(season)
    return league.seasons.get(pk=season.pk)


def stable(season, user):
    return season.stables.get(manager__user=user)


def actions(user):
    return [reminder.action for reminder in cast.reminders_of(user)]


@pytest.fixture
def season(league, hana, max_):
    return with_stables(league, [hana, max_])


def test_moves_in_every_league_come_soonest_first_on_both_pages(
    season, league, other_league, hana, max_, member, watcher
):
    Membership.objects.create(league=other_league, user=max_, role=Role.MEMBER)
    elsewhere = cast.season(other_league, first=timezone.now() + 5 * DAY)
    cast.lock(pickable := cast.contests_of(elsewhere)[0])
    dealing.offer(stable(season, hana), stable(season, max_))
    first, second, *_ = season.fixtures.in_order()
    assert [(r.action, r.league, r.deadline.at) for r in cast.reminders_of(max_)] == [
        ("Enter an eater", league, first.entries_close_at),
        ("Pick a winner", other_league, pickable.starts_at),
        ("Answer", league, second.entries_close_at),
    ]
    for url in ("/", league.get_absolute_url(), other_league.get_absolute_url()):
        page = member.get(url).text
        assert (
            page.index("Enter an eater") < page.index("Pick a winner") < page.index("offered you")
        )
        assert "Your move" not in watcher.get(url).text
    for reminder in cast.reminders_of(max_):
        assert f'id="{reminder.url.partition("#")[2]}"' in member.get(reminder.url).text


def test_a_move_goes_once_it_is_made(season, max_):
    first, second, *_ = season.fixtures.in_order()
    mine = stable(season, max_)
    entries.enter(season, mine.pk, max_, {first.pk: dealing.held(mine)[0]})
    assert actions(max_) == []
    cast.lock(first.contest)
    assert actions(max_) == ["Pick a winner", "Enter an eater"]
    back(first, max_, 0)
    (left,) = cast.reminders_of(max_)
    assert left.text == f"Max’s has no entry yet for {second.contest.name}."


def test_a_weekly_visitor_hears_of_every_contest_that_closes_meanwhile(league, hana, max_):
    season = with_stables(league, [hana, max_], DAY / 2)
    first, second, *_ = season.fixtures.in_order()
    assert cast.reminders_of(max_)[0].text.endswith(", or for 1 more this week.")
    mine = stable(season, max_)
    entries.enter(season, mine.pk, max_, {first.pk: dealing.held(mine)[0]})
    assert [r.deadline.at for r in cast.reminders_of(max_)] == [second.entries_close_at]


def test_someone_who_makes_picks_is_told_when_the_next_open(league, ada, max_):
    season = cast.season(league, first=timezone.now() + DAY / 2, starts_itself=True)
    first, second, *_ = season.fixtures.in_order()
    cast.lock(first.contest)
    back(first, max_, 0)
    cast.step(first.contest, "end")
    second.refresh_from_db()
    (told,) = cast.reminders_of(max_)
    assert (told.deadline, told.is_move) == (("They open", second.entries_close_at), False)
    assert actions(ada) == []


def test_an_off_season_is_news_until_play_resumes_and_names_ones_own_losses(
    season, league, ada, max_, member
):
    held = league.eaters.filter(pk__in=dealing.held(stable(season, max_)))
    cast.simulate(season)
    held.filter(pk=held[0].pk).update(retired=True)
    following = with_stables(league, [], drafted=False, name="Next")
    Draft.objects.filter(season=following).update(keeps=1)
    *_, news = cast.reminders_of(max_)
    retired = [eater.name for eater in held.filter(retired=True)]
    assert retired
    assert [eater.name for eater in held if eater.name in news.text] == retired
    assert actions(max_) == ["Choose", "Read the report"]
    assert "The off-season" in member.get(news.url).text
    assert cast.reminders_of(ada)[-1].text == "The off-season has changed the eaters’ cards."
    draft.finish(following)
    dealing.play_next(following)
    assert "Read the report" not in actions(max_)


def test_a_missed_contest_keeps_nobody_from_their_move(season, hana, max_, member):
    played_live(cast.lock(cast.contests_of(season)[0]))
    dealing.offer(stable(season, hana), stable(season, max_))
    assert actions(max_) == ["Enter an eater", "Answer"]
    assert is_veiled(member, season.get_absolute_url())
    assert not any(is_veiled(member, reminder.url) for reminder in cast.reminders_of(max_))
    claim = dealing.url(season, f"claims/?eater={dealing.free(season)[0]}")
    page = member.get(claim).text
    assert ("Make the claim" in page, "your turn is number" in page) == (True, False)
    member.post("/spoilers/", {"switch": "off"})
    assert "your turn is number" in member.get(claim).text


def test_the_draft_waits_for_one_manager_and_is_news_to_the_rest(league, hana, max_):
    season = with_stables(league, [hana, max_], drafted=False)
    draft.start(season)
    up = Draft.objects.get().up.manager.user
    (other,) = {hana, max_} - {up}
    assert [(r.text, r.is_move) for r in cast.reminders_of(up) + cast.reminders_of(other)] == [
        ("You are up in the draft!", True),
        (f"{up.username}’s is up in the draft. You run {other.username}’s.", False),
    ]


def test_a_hosts_chores_come_first_and_an_archived_league_has_none(season, league, hana, max_):
    cast.step(cast.locked(league))
    assert (actions(hana), actions(max_)) == (["Carry on", "Enter an eater"], ["Enter an eater"])
    league.archived = True
    league.save()
    assert actions(hana) == []


def test_a_missed_result_is_not_given_away_by_who_cannot_sit_the_final(league, host):
    season = cast.season(league, ["Ribs"])
    first, final = cast.contests_of(season)
    cast.step(cast.lock(first))
    winner = cast.step(first, "end").entries.filter(place=1).first().eater
    league.eaters.filter(pk=winner.pk).update(retired=True)
    Fixture.objects.filter(pk=final.pk).update(start_error=f"{winner.name} has retired.")
    for url in ("/", league.get_absolute_url()):
        page = host.get(url).text
        assert (f"{final.name} could not start." in page, winner.name in page) == (True, False)
    host.post("/spoilers/", {"switch": "off"})
    shown = host.get(league.get_absolute_url()).text
    assert f"would miss the final. {winner.name}" in shown
    assert f"could not start. {winner.name}" in shown


def test_more_leagues_cost_no_more_queries(hana, max_):
    counts = []
    for name in ("One", "Two", "Three"):
        league = found_league(name, hana)
        Membership.objects.create(league=league, user=max_, role=Role.MEMBER)
        season = with_stables(league, [hana, max_])
        with_stables(league, [max_], drafted=False, name="Next")
        mine, (first, second, *_) = stable(season, hana), cast.contests_of(season)
        cast.lock(first)
        entries.enter(season, mine.pk, hana, {second.pk: (gone := dealing.held(mine)[0])})
        dealing.offer(stable(season, max_), mine)
        league.eaters.filter(pk=gone).update(retired=True)
        cast.step(cast.locked(league))
        with CaptureQueriesContext(connection) as queries:
            found = actions(hana)
        counts.append(len(queries))
    for action in ("Carry on", "Pick a winner", "Choose again", "Claim another", "Answer"):
        assert found.count(action) == 3
    assert counts[0] == counts[2] <= 15


def test_a_managers_stable_is_one_tap_from_any_page(season, league, max_, member, admin):
    link = f'href="{stable(season, max_).get_absolute_url()}">My stable'
    for url in (f"/leagues/{league.slug}/rules/", cast.contests_of(season)[0].get_absolute_url()):
        assert link in member.get(url).text
        assert "My stable" not in admin.get(url).text
    cast.simulate(season)
    assert link in member.get(league.get_absolute_url()).text
    following = with_stables(league, [max_], drafted=False, name="Next")
    assert f'{following.pk}/draft/">My stable' in member.get(league.get_absolute_url()).text


def test_nobody_is_urged_to_take_a_stable_in_the_demo(league, hana, max_):
    season = with_stables(league, [max_])
    season.draft.sitting_out.clear()
    assert "Take it" in actions(hana)
    league.slug = DEMO
    league.save()
    assert "Take it" not in actions(hana)
