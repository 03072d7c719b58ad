import pytest

from contests.seasons.stables import draft, managers, queues
from contests.seasons.stables.models import Queue
from roster.leagues import members
from tests import cast
from tests.contests.seasons.drafting.rooms import (
    free,
    manager_up,
    page,
    press,
    queue,
    sign,
    signed,
)


def test_each_change_to_a_queue_can_be_sent_twice(member, season):
    a, b, c = free(season)[:3]
    for form, order in [
        ({"add": a}, [a]),
        ({"add": b}, [a, b]),
        ({"add": c}, [a, b, c]),
        ({"put": f"{c}-{b}"}, [a, c, b]),
        ({"put": f"{b}-{a}"}, [b, a, c]),
        ({"drop": a}, [b, c]),
        ({"put": f"{a}-{b}"}, [b, c]),
    ]:
        for _ in range(2):
            member.post(f"{season.get_absolute_url()}draft/queue/", form)
        assert Queue.objects.get().eaters == order


@pytest.mark.parametrize("form", [{}, {"add": "x"}, {"put": "7"}, {"drop": "1-2"}])
def test_a_damaged_change_is_a_bad_request(member, season, form):
    assert member.post(f"{season.get_absolute_url()}draft/queue/", form).status_code == 400
    assert not Queue.objects.exists()


def test_only_a_free_eater_of_the_season_can_be_queued(member, league, under_way):
    outsider = league.eaters.exclude(seasons=under_way).first().pk
    for eater in (sign(under_way), outsider):
        assert "not free" in press(member, under_way, "queue", add=eater)
    assert not Queue.objects.exists()


def test_a_queue_changes_nobody_elses_room_not_even_its_key(host, watcher, member, max_, season):
    def rooms():
        return [cast.without_tokens(page(client, season)) for client in (host, watcher, member)]

    *others, own = rooms()
    queue(season, max_, free(season)[:2])
    queues.set_at_once(season, max_, at_once=True)
    *after, own_after = rooms()
    assert after == others
    assert own_after != own


def test_a_queue_can_sign_as_the_turn_comes_and_waits_once_it_is_empty(under_way, calls):
    season = under_way
    _, second, third = (stable.manager.user for stable in season.stables.all())
    a, b, c = free(season)[:3]
    for user, eaters in (second, [a, b]), (third, [b, c]):
        queue(season, user, eaters)
        queues.set_at_once(season, user, at_once=True)
    sign(season, a)
    assert (signed(season), manager_up(season)) == ([a, b, c], third)
    assert [stable.manager.user for stable, *_ in calls] == [third]
    assert set(season.signings.values_list("how", flat=True)) == {"manager"}


def test_finishing_the_draft_follows_the_queues(max_, season):
    queue(season, max_, wanted := free(season)[-2:])
    draft.finish(season)
    assert list(season.signings.filter(eater__in=wanted).values_list("stable__manager__user")) == [
        (max_.pk,),
        (max_.pk,),
    ]


def test_a_host_who_removes_a_manager_and_takes_the_stable_gets_no_queue(
    league, hana, max_, season
):
    stable = season.stables.get(manager__user=max_)
    queue(season, max_, free(season)[:2])
    managers.step_down(season, season.stables.get(manager__user=hana).pk, hana)
    members.remove(league, stable.manager_id, hana)
    managers.take_over(season, stable.pk, hana)
    assert queues.queue_of(stable).eaters == []
