from datetime import timedelta

import pytest

from charts.pieces.faults import RuleError
from contests.seasons.stables import draft, draft_clock, managers, queues, undoing
from contests.seasons.stables.market import trades
from tests import cast
from tests.contests.seasons.drafting.rooms import (
    free,
    manager_up,
    page,
    press,
    queue,
    run_out,
    sign,
    signed,
    state,
)


def undo(host, season):
    return press(host, season, "undo", seen=state(season).turn)


def test_a_host_signs_what_a_friend_sent_and_everyone_sees_it(host, watcher, hana, under_way):
    season = under_way
    while manager_up(season) == hana:
        sign(season)
    draft_clock.set_paused(season, hana, paused=True)
    stable, eater = state(season).up, season.eaters.get(pk=free(season)[-1])
    form = {"seen": state(season).turn, "eater": eater.pk}
    press(host, season, "sign", **form)
    assert "had moved on" in press(host, season, "sign", **form)
    assert stable.holdings.get().eater == eater
    assert (state(season).is_paused, state(season).due_at) == (True, None)
    assert f"Hana signed <b>{eater.name} for {stable.name}" in page(watcher, season)
    assert f"{eater.name} <small>by a host" in page(watcher, season)


def test_undo_pressed_twice_takes_back_one_signing(wall, host, watcher, under_way):
    season = under_way
    first, _ = sign(season), sign(season)
    wall.wait(minutes=3)
    seen = state(season).turn
    press(host, season, "undo", seen=seen)
    assert "nothing was undone" in press(host, season, "undo", seen=seen)
    assert (signed(season), season.holdings.count()) == ([first], 1)
    assert state(season).up == season.stables.all()[1]
    assert state(season).due_at == wall.now + timedelta(minutes=5)
    assert page(watcher, season).count("Hana undid the signing of") == 1


def test_a_page_from_before_an_undo_neither_signs_nor_undoes(host, under_way):
    season = under_way
    sign(season)
    seen, second = state(season).turn, cast.signed_in(manager_up(season))
    undo(host, season)
    other = sign(season, free(season)[5])
    assert "had moved on" in press(host, season, "undo", seen=seen)
    assert "had moved on" in press(second, season, "sign", seen=seen)
    assert signed(season) == [other]


def test_undo_takes_back_what_autopilots_stables_signed_since(host, hana, ada, max_, season):
    for user in (hana, ada):
        managers.step_down(season, season.stables.get(manager__user=user).pk, user)
    for name in ("Tin", "Lead"):
        managers.name_stable(season, name, None)
    draft.start(season)
    assert "no signing to undo" in undo(host, season)
    befores = []
    for _ in range(2):
        befores.append(signed(season))
        sign(season)
    assert len(signed(season)) == 6
    for before in reversed(befores):
        undo(host, season)
        assert (signed(season), manager_up(season)) == (before, max_)


def test_an_undone_signing_from_a_queue_is_not_made_again_at_once(wall, host, hana, under_way):
    season, second = under_way, under_way.stables.all()[1].manager.user
    first, wanted = free(season)[:2]
    queue(season, second, [wanted])
    queues.set_at_once(season, second, at_once=True)
    sign(season, first)
    undo(host, season)
    draft_clock.tick()
    for paused in (True, False):
        draft_clock.set_paused(season, hana, paused=paused)
    assert (signed(season), manager_up(season)) == ([first], second)
    run_out(wall, season)
    assert signed(season) == [first, wanted]


def test_undoing_the_final_signing_reopens_the_draft_until_a_contest_locks(host, under_way):
    season, contest = under_way, cast.contests_of(under_way)[0]
    draft.finish(season)
    last, other = season.signings.last(), season.signings.all()[1]
    user = last.stable.manager.user
    offer = trades.propose(season, user, other.stable_id, [last.eater_id], [other.eater_id])
    undo(host, season)
    offer.refresh_from_db()
    assert (state(season).phase, manager_up(season), offer.status) == ("signing", user, "lapsed")
    with pytest.raises(RuleError, match="The draft is not over"):
        cast.lock(contest)
    sign(season)
    cast.lock(contest)
    assert "the draft stands" in undo(host, season)
    assert len(signed(season)) == 6


def test_a_signing_whose_eater_has_been_traded_stands(hana, under_way):
    draft.finish(season := under_way)
    last, other = season.signings.last(), season.signings.all()[1]
    user = last.stable.manager.user
    offer = trades.propose(season, user, other.stable_id, [last.eater_id], [other.eater_id])
    trades.accept(season, offer.pk, other.stable.manager.user)
    with pytest.raises(RuleError, match="has been traded"):
        undoing.undo(season, state(season).turn, hana)
    assert state(season).phase == "done"


@pytest.mark.parametrize("action", ["sign", "finish"])
def test_a_host_cannot_read_a_queue_by_forcing_a_signing_and_undoing_it(
    host, hana, under_way, action
):
    season = under_way
    while manager_up(season) == hana:
        sign(season)
    wanted = free(season)[-1]
    queue(season, manager_up(season), [wanted])
    press(host, season, action, seen=state(season).turn)
    while signed(season)[-1] != wanted:
        before = signed(season)
        undo(host, season)
        assert signed(season) != before
    assert 'id="undo"' not in page(host, season)
    assert "from a private queue, so that stands" in undo(host, season)
    assert signed(season)[-1] == wanted


def test_what_a_manager_signs_from_their_own_queue_can_be_undone(host, under_way):
    season, manager = under_way, manager_up(under_way)
    queue(season, manager, [wanted := free(season)[-1]])
    press(cast.signed_in(manager), season, "sign", seen=state(season).turn)
    assert signed(season) == [wanted]
    undo(host, season)
    assert signed(season) == []
