import pytest

from contests import seating
from contests.seasons.actions import void_contest
from contests.seasons.models import fixture_of
from contests.seasons.picks.backing import back
from tests import cast
from tests.contests.seasons.picks.picking import lock, panel, picked, post, shared_seats


def test_a_pick_can_be_made_changed_and_withdrawn_each_twice_over(first, member):
    for data, left in [({"seat": 0}, [0]), ({"seat": 3}, [3]), ({"withdraw": 1}, [])]:
        for _ in range(2):
            assert "HX-Trigger" not in post(member, first, **data)
            assert picked() == [(first.pk, seat) for seat in left]


def test_a_plain_form_picks_and_hears_of_a_refusal(first, member):
    url = f"/contests/{first.pk}/pick/"
    assert "Your pick is" in cast.body(member.post(url, {"seat": 1}, follow=True))
    assert "not in this contest" in cast.body(member.post(url, {"seat": 10}, follow=True))
    assert picked() == [(first.pk, 1)]


def test_there_is_no_pick_before_the_lock(season, member):
    refusal = post(member, season.fixtures.first(), seat=0)
    assert "when the field is locked" in refusal["HX-Trigger"]
    assert picked() == []


@pytest.mark.parametrize("data", [{"seat": 1}, {"withdraw": 1}])
@pytest.mark.parametrize("step", ["card", "end"])
def test_the_first_card_fixes_a_pick(first, member, step, data):
    post(member, first, seat=0)
    cast.step(first.contest, step)
    assert "Too late" in post(member, first, **data)["HX-Trigger"]
    assert picked() == [(first.pk, 0)]


def test_an_eater_is_backed_once_a_season_by_each_person(first, second, member, admin):
    here, there = shared_seats(first, second)
    post(member, first, seat=here)
    assert f"used in {first.contest.name}" in panel(member, second)
    assert "once a season" in post(member, second, seat=there)["HX-Trigger"]
    assert picked() == [(first.pk, here)]
    post(admin, second, seat=there)
    assert picked() == [(first.pk, here), (second.pk, there)]


def test_another_season_starts_afresh(league, first, max_):
    autumn = cast.season(league, ["Hot Dogs"], name="Autumn")
    seating.seat(cast.contests_of(autumn)[0], [entry.eater_id for entry in first.contest.field])
    later = lock(autumn, 0)
    for fixture, seat in zip((first, later), shared_seats(first, later), strict=True):
        back(fixture, max_, seat)
    assert len(picked()) == 2


@pytest.mark.parametrize("played", [False, True])
def test_a_void_returns_the_eater(first, second, member, hana, played):
    here, there = shared_seats(first, second)
    post(member, first, seat=here)
    if played:
        cast.step(first.contest, "end")
    void_contest(first.pk, reason="Rain", by=hana)
    post(member, second, seat=there)
    assert (second.pk, there) in picked()


def test_the_final_takes_picks(season, first, second, member):
    for fixture in (first, second):
        cast.step(fixture.contest, "end")
    final = lock(season, 2)
    post(member, final, seat=0)
    assert final.is_final
    assert picked() == [(final.pk, 0)]


def test_only_members_pick(first, watcher, outsider):
    assert "Back " not in panel(watcher, first)
    assert post(watcher, first, seat=0).status_code in {401, 403}
    assert post(outsider, first, seat=0).status_code == 404
    assert picked() == []


def test_an_exhibition_takes_no_picks(contest, member):
    assert fixture_of(contest) is None
    assert post(member, contest, seat=0).status_code == 404
    assert picked() == []


@pytest.mark.parametrize("seat", ["", "-1", "x", "\0", "10", "9" * 17, "9" * 40])
def test_a_seat_that_is_not_there_is_refused(first, member, seat):
    answer = post(member, first, seat=seat)
    assert answer.status_code == 400 or "not in this contest" in answer["HX-Trigger"]
    assert picked() == []


def test_the_home_page_asks_until_a_pick_is_made(league, first, member, watcher):
    def asks(client):
        return "Pick a winner" in cast.body(client.get(league.get_absolute_url()))

    assert asks(member)
    assert not asks(watcher)
    post(member, first, seat=0)
    assert not asks(member)
    post(member, first, withdraw=1)
    assert asks(member)
    cast.step(first.contest)
    assert not asks(member)


def test_the_home_page_does_not_ask_someone_who_has_used_the_whole_field(league, max_, member):
    season = cast.season(league, ["Hot Dogs"] * 3, field_size=2)
    eaters = list(season.eaters.values_list("pk", flat=True)[:2])
    for contest in cast.contests_of(season):
        seating.seat(contest, eaters)
    fixtures = [lock(season, number) for number in range(3)]
    back(fixtures[0], max_, 0)
    assert cast.body(member.get(league.get_absolute_url())).count("Pick a winner") == 2
    back(fixtures[1], max_, 1)
    assert "Pick a winner" not in cast.body(member.get(league.get_absolute_url()))
