from collections import Counter

from contests.seasons import planning
from contests.seasons.next_season import NextSeason
from contests.seasons.stables import draft, managers
from roster.leagues import members
from tests import cast
from tests.contests.seasons.drafting.rooms import home, join, manager_up, page, press, sign, state


def managers_of(season):
    return sorted(stable.manager_name for stable in season.stables.all())


def decline(season, user):
    managers.step_down(season, season.stables.get(manager__user=user).pk, user)


def test_every_member_has_a_stable_unasked_and_can_rename_it(member, league, max_, season):
    robin = join(league, "Robin")
    assert managers_of(season) == ["Ada", "Hana", "Max", "Robin"]
    assert len({stable.colour for stable in season.stables.all()}) == 4
    assert f"You run {season.stables.last().name} in Spring" in home(robin, league)
    press(member, season, "name", name="Maximum")
    assert season.stables.get(manager__user=max_).name == "Maximum"


def test_a_member_of_a_stored_season_gets_a_stable_as_its_draft_starts(league, season):
    cast.member(league, "Robin", "member")
    draft.start(season)
    assert "Robin" in managers_of(season)


def test_someone_who_declines_stays_out_next_season_too_until_they_ask(
    member, league, max_, season
):
    decline(season, max_)
    assert "stable" not in " ".join(each.text for each in cast.reminders_of(max_))
    cast.simulate(season)
    following = NextSeason(season).start(None)
    assert managers_of(season) == managers_of(following) == ["Ada", "Hana"]
    for _ in range(2):
        assert "You run" in press(member, following, "join")
    assert managers_of(following) == ["Ada", "Hana", "Max"]


def test_with_no_seat_a_member_is_told_why_and_gets_the_next(
    host, league, hana, ada, max_, make_season
):
    season, why = make_season(field_size=2), "needs a seat in every contest, and all 2 are taken"
    assert why in home(max_, league)
    assert why in press(cast.signed_in(max_), season, "join")
    join(league, "Robin")
    assert "Waiting for a seat: Max, Robin." in page(host, season)
    decline(season, ada)
    assert managers_of(season) == ["Hana", "Max"]
    season.field_size = 3
    planning.change_season(season, list(season.eaters.all()), hana)
    assert managers_of(season) == ["Hana", "Max", "Robin"]


def test_a_member_comes_before_autopilot_for_a_seat(league, ada, season):
    managers.name_stable(season, "Tin", None)
    robin = join(league, "Robin")
    assert season.stables.get(name="Tin").manager.user == robin
    join(league, "Sam")
    members.leave(league, ada)
    assert managers_of(season) == ["Hana", "Max", "Robin", "Sam"]


def test_a_latecomer_catches_up_after_the_turn_in_progress(league, under_way):
    season = under_way
    for _ in range(4):
        sign(season)
    first, second, _ = (stable.manager.user for stable in season.stables.all())
    before = state(season)
    robin = join(league, "Robin")
    assert (state(season).turn, state(season).due_at) == (before.turn, before.due_at)
    for user in (second, robin, robin, first):
        assert manager_up(season) == user
        sign(season)
    assert state(season).phase == "done"


def test_after_the_draft_a_newcomer_has_a_stable_for_one_press_while_there_is_a_seat(
    league, under_way
):
    season, (played, following) = under_way, cast.contests_of(under_way)
    draft.finish(season)
    cast.step(cast.lock(played), "end")
    robin, sam = join(league, "Robin"), join(league, "Sam")
    assert "Spring has a stable waiting for you" in home(robin, league)
    for _ in range(2):
        press(cast.signed_in(robin), season, "join")
    assert list(Counter(season.holdings.values_list("stable")).values()) == [2] * 4
    assert "all 4 are taken" in page(cast.signed_in(sam), season)
    assert "all 4 are taken" in home(sam, league)
    assert robin in {entry.manager for entry in cast.lock(following).field}


def test_stepping_down_wins_nobody_a_second_stable(member, league, max_, under_way):
    stable = under_way.stables.get(manager__user=max_)
    draft.finish(under_way)
    decline(under_way, max_)
    managers.take_over(under_way, stable.pk, join(league, "Robin"))
    assert "can run no other" in press(member, under_way, "join")
    assert under_way.stables.count() == 3
